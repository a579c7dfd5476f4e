"""WordNet's nouns and MeSH, as judges of is-a links."""

import gzip
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

WORDNET = Path("/usr/share/wordnet")


class Resource:
    """The senses of some words, and each sense's parents."""

    def __init__(self, senses: dict[str, list[str]], parents: dict[str, list[str]]) -> None:
        self._senses, self._parents = senses, parents
        self._ancestors: dict[str, set[str]] = {}

    def judge(self, narrower: str, broader: str) -> bool | None:
        """Tell whether a sense of one word is above a sense of the other, or None if either is unknown."""
        low, high = self._senses.get(narrower.lower()), self._senses.get(broader.lower())
        if not low or not high:
            return None
        return any(not self._above(sense).isdisjoint(high) for sense in low)

    def _above(self, sense: str) -> set[str]:
        if sense not in self._ancestors:
            found = self._ancestors[sense] = set()
            pending = [sense]
            for each in pending:
                new = set(self._parents.get(each, ())) - found
                found |= new
                pending += new
        return self._ancestors[sense]


def wordnet() -> Resource:
    """Return the nouns, with their hypernyms and the classes of instances."""
    senses, parents = defaultdict(list), {}
    for line in (WORDNET / "data.noun").read_text("utf-8").splitlines():
        if not line.startswith(" "):
            offset, _, _, count, *rest = line.partition(" | ")[0].split()
            words, pointers = rest[: 2 * int(count, 16) : 2], rest[2 * int(count, 16) + 1 :]
            for word in words:
                senses[word.lower().replace("_", " ")].append(offset)
            parents[offset] = [
                end for kind, end in zip(pointers[::4], pointers[1::4], strict=True) if kind[0] == "@"
            ]
    return Resource(senses, parents)


def mesh(data: Path) -> Resource:
    """Return the headings. One in the plural is also known by its singular."""
    parents = defaultdict(list)
    with gzip.open(data / "isa" / "mesh.tsv.gz", "rt", encoding="utf-8") as lines:
        for line in list(lines)[1:]:
            narrower, broader, _ = line.split("\t")
            parents[narrower].append(broader)
    senses = defaultdict(list)
    for heading in {*parents, *(each for own in parents.values() for each in own)}:
        singulars = heading.removesuffix("s"), heading.removesuffix("es"), heading.removesuffix("ies") + "y"
        for word in {heading, *singulars}:
            senses[word].append(heading)
    return Resource(senses, parents)


def verdicts(links: Iterable[tuple[str, str]], resources: Sequence[Resource]) -> list[bool]:
    """Return, for the links whose terms one resource knows, whether any resource confirms each."""
    judged = ({resource.judge(*link) for resource in resources} - {None} for link in links)
    return [True in each for each in judged if each]
