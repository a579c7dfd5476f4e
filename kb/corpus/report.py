"""What one command read, and what it did not."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from kb.errors import counted, first_few

NAMES_OF_A_KIND = 20  # A folder may hold thousands of pictures.


@dataclass(frozen=True)
class Skipped:
    """A file, or a part of one, that was not read."""

    file: str
    reason: str
    """Where only a part was skipped, it names the part."""


@dataclass
class Reading:
    """What was read from the sources, what was skipped, and why."""

    documents: int = 0
    """How many have a title or text."""
    empty: int = 0
    """How many have neither, and are not stored."""
    files: dict[str, int] = field(default_factory=dict)
    """How many files of each suffix gave documents."""
    skipped: list[Skipped] = field(default_factory=list)

    def summary(self) -> str:
        """Return one line on what was read and skipped.

        >>> Reading(3, 1, {".pdf": 1, ".txt": 2}).summary()
        'Read 3 documents from 3 files (2 .txt, 1 .pdf). Skipped 1 empty document.'
        """
        ranked = sorted(self.files.items(), key=lambda item: (-item[1], item[0]))
        kinds = ", ".join(f"{count:,} {suffix or 'with no suffix'}" for suffix, count in ranked)
        files = f" from {counted(sum(self.files.values()), 'file')} ({kinds})" if kinds else ""
        losses = {"empty document": self.empty, "unread item": len(self.skipped)}
        skipped = " and ".join(counted(count, noun) for noun, count in losses.items() if count)
        return f"Read {counted(self.documents, 'document')}{files}." + (
            f" Skipped {skipped}." if skipped else ""
        )

    def notes(self) -> Iterator[str]:
        """Yield a line for each reason to skip."""
        files: dict[str, list[str]] = {}
        for each in self.skipped:
            files.setdefault(each.reason, []).append(each.file)
        for reason, names in files.items():
            named = "" if names[0] in reason else f" {first_few(names, NAMES_OF_A_KIND)}"
            yield f"Skipped{named}: {reason}"
