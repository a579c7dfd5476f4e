"""A WordNet database folder, as the manual pages wndb(5WN) and senseidx(5WN) describe it."""

import re
from collections.abc import Iterator
from itertools import count
from operator import getitem
from pathlib import Path

from kb.concepts.dictionary import ADJECTIVE, ADVERB, NOUN, VERB, Member, Synset
from kb.concepts.formats.items import BadLineError, Place, checked_word
from kb.corpus.files import file_name, open_text
from kb.errors import InputError

SENSE_INDEX = "index.sense"
DATA_FILES = {"data.noun": NOUN, "data.verb": VERB, "data.adj": ADJECTIVE, "data.adv": ADVERB}

# Pointers name a part of speech by a letter, and sense keys by a digit. Satellites are adjectives.
_PARTS = dict(zip("nvars12345", [NOUN, VERB, ADJECTIVE, ADVERB, ADJECTIVE] * 2, strict=True))
_MARKER = re.compile(r"\((?:a|p|ip)\)$")  # Where an adjective can stand.

_Senses = dict[int, dict[str, tuple[str, int]]]
"""For each part of speech, by a synset's offset and a lemma: the sense key and the sense number."""
_Places = dict[int, dict[str, int]]
"""For each part of speech, by a synset's offset in that part's file: its place among all synsets."""


def read_wordnet(folder: Path, encoding: str | None) -> list[Synset]:
    """Return the synsets, whose members have their sense keys as ids. Tag counts are not read."""
    if not (folder / SENSE_INDEX).is_file():
        raise InputError(
            f"{file_name(folder)} has no {SENSE_INDEX}, which holds WordNet's sense keys. "
            "On Debian and Ubuntu it is in the package wordnet-sense-index."
        )
    senses, places = _read_index(folder / SENSE_INDEX, encoding)
    synsets: dict[int, Synset] = {}
    for name, part in DATA_FILES.items():
        if (folder / name).is_file():
            synsets.update(_read_synsets(folder / name, encoding, part, senses, places))
        if lacking := [offset for offset, place in places[part].items() if place not in synsets]:
            raise InputError(
                f"{file_name(folder / name)} lacks synset {lacking[0][:20]}, which {SENSE_INDEX} lists. "
                "Copy the whole folder again."
            )
    return [synsets[place] for place in range(len(synsets))]


def _read_index(path: Path, encoding: str | None) -> tuple[_Senses, _Places]:
    senses: _Senses = {part: {} for part in DATA_FILES.values()}
    offsets: dict[int, set[str]] = {part: set() for part in senses}
    with open_text(path, encoding) as file, (place := Place(file.name)).blamed():
        for line in place.follow(file.lines()):
            try:
                key, offset, order = line.split()[:3]
                lemma, _, rest = checked_word(key).rpartition("%")
                part = _PARTS[rest[:1]]
                senses[part][f"{offset} {lemma}"] = key, int(order[:6])
                offsets[part].add(offset)
            except (ValueError, KeyError):
                raise BadLineError(f"is not a sense key, an offset and a number: {line[:60]!r}.") from None
    numbers = count()
    return senses, {part: {offset: next(numbers) for offset in sorted(offsets[part])} for part in senses}


def _read_synsets(
    path: Path, encoding: str | None, part: int, senses: _Senses, places: _Places
) -> Iterator[tuple[int, Synset]]:
    own, pointed = senses[part], {letter: places[its_part] for letter, its_part in _PARTS.items()}
    with open_text(path, encoding) as file, (place := Place(file.name)).blamed():
        for line in place.follow(file.lines()):
            if line.startswith(" "):  # The licence.
                continue
            offset, words, letters, targets, gloss = _fields(line)
            members: dict[str, Member] = {}
            try:
                for written in words:
                    word = _MARKER.sub("", written) if ")" in written else written
                    key, order = own[f"{offset} {word.lower()}"]
                    members.setdefault(key, Member(checked_word(word.replace("_", " ")), key, order))
                related = sorted(set(map(getitem, map(pointed.__getitem__, letters), targets)))
                yield places[part][offset], Synset(list(members.values()), part, gloss, related)
            except KeyError:
                raise BadLineError(
                    f"has a word or a pointer that {SENSE_INDEX} lacks. Take both files from one WordNet."
                ) from None


def _fields(line: str) -> tuple[str, list[str], list[str], list[str], str]:
    """Return a data file line's offset, words, pointers' parts of speech and offsets, and gloss."""
    head, _, gloss = line.partition("|")
    fields = head.split()
    try:
        middle = 4 + 2 * int(fields[3], 16)
        end = middle + 1 + 4 * int(fields[middle])
        if 4 < middle < end <= len(fields):
            letters, targets = fields[middle + 3 : end : 4], fields[middle + 2 : end : 4]
            return fields[0], fields[4:middle:2], letters, targets, gloss.strip()
    except (ValueError, IndexError):
        pass
    raise BadLineError(f"is not a WordNet synset: {line[:60]!r}.")
