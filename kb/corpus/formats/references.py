"""Exports of reference managers and literature databases: RIS, PubMed and Web of Science."""

import re
from collections import defaultdict
from collections.abc import Iterator

from kb import limits
from kb.corpus.files import BOM, TextFile, too_long
from kb.corpus.records import Records, reference_record
from kb.errors import InputError

_DASHED = re.compile(r"([A-Z][A-Z0-9 ]{3}| ?[A-Z][A-Z0-9] )-(?: |$)")  # RIS and PubMed.
_SPACED = re.compile(r"([A-Z][A-Z0-9])(?: |$)")  # Web of Science.
_OPENING = re.compile(r"\s*(?:TY  - |PMID- |FN .*\sVR 1)")
_TAGS = {
    "title": ("TI", "T1", "BTI"),
    "abstract": ("AB", "N2"),
    "year": ("PY", "Y1", "DP", "DA"),
    "journal": ("JT", "JF", "T2", "JO", "JA", "SO"),
    "doi": ("DO", "DI"),
    "pmid": ("PMID",),
}
_LIST_TAGS = {"authors": ("FAU", "AU", "A1"), "keywords": ("KW", "OT", "DE")}


def opens_tagged(head: str) -> bool:
    """Tell whether a text opens as one of the exports in which a tag opens each field."""
    return bool(_OPENING.match(head))


def tagged_records(text: TextFile) -> Records:
    """Yield each reference of such an export."""
    number = 0
    for number, tags in enumerate(_tagged_entries(text), 1):
        lists = {name: _first(tags, wanted) for name, wanted in _LIST_TAGS.items()}
        texts = {name: " ".join(_first(tags, wanted)) for name, wanted in _TAGS.items()}
        yield (
            f"{text.name}, record {number}",
            reference_record(**texts) | {k: v for k, v in lists.items() if v},
        )
    if not number and text.head.strip():
        raise InputError(f"{text.name} has no record that opens with TY, PMID or PT. Export it as RIS.")


def _first(tags: dict[str, list[str]], wanted: tuple[str, ...]) -> list[str]:
    return next((tags[tag] for tag in wanted if tag in tags), [])


def _tagged_entries(text: TextFile) -> Iterator[dict[str, list[str]]]:
    """Yield the values of each entry by tag. A line with no tag goes on with the value above it."""
    science = text.head.lstrip().startswith(("FN ", "PT J"))
    pattern, first_tags = (_SPACED, ("PT",)) if science else (_DASHED, ("TY", "PMID"))
    tags, values, length = defaultdict[str, list[str]](list), [""], 0
    for line in text.lines():
        line = line.removeprefix(BOM).rstrip()
        if (length := length + len(line)) > limits.DOCUMENT_CHARACTERS:
            raise too_long(f"A record of {text.name}")
        if not (match := pattern.match(line)):
            values[-1] = f"{values[-1]} {line.strip()}".strip()
            continue
        tag = match[1].strip()
        if tag in first_tags and tags and (tag in tags or "ER" in tags):
            yield tags
            tags, length = defaultdict(list), 0
        if tags or tag in first_tags:
            values = tags[tag]
            values.append(line[match.end() :].strip())
    if tags:
        yield tags
