"""Read treebanks in CoNLL-U (https://universaldependencies.org/format.html)."""

import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from kb.corpus.files import open_text
from kb.errors import InputError

UNIVERSAL_TAGS = frozenset({
    "ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM",
    "PART", "PRON", "PROPN", "PUNCT", "SCONJ", "SYM", "VERB", "X",
})  # fmt: skip
_COLUMNS = 10
_WORD_NUMBER = re.compile(r"[0-9]{1,9}([-.][0-9]{1,9})?")


class Word(NamedTuple):
    """A syntactic word. The parts of a fused form, such as French "du", all have that form's span."""

    start: int
    end: int
    lemma: str
    tag: str
    head: int
    """The place in the sentence of the word that governs it, or -1."""
    relation: str


class Sentence(NamedTuple):
    """A sentence as it was written, and its words."""

    text: str
    words: list[Word]


def read_conllu(path: Path) -> Iterator[Sentence]:
    """Yield the sentences of a file, which may be compressed."""
    rows: list[list[str]] = []
    with open_text(path) as file:
        for number, line in enumerate(chain(file.lines(), [""]), 1):
            if line.strip() and not line.startswith("#"):
                rows.append(_columns(line, f"{file.name}, line {number}"))
            elif rows and not line.strip():
                yield _sentence([row for row in rows if "." not in row[0]])
                rows = []


def _columns(line: str, place: str) -> list[str]:
    columns = line.rstrip("\r\n").split("\t")
    if len(columns) != _COLUMNS:
        raise InputError(
            f"{place}: CoNLL-U has {_COLUMNS} tab-separated columns, and this has {len(columns)}."
        )
    identifier, form, _, tag, *_ = columns
    if not form.strip():
        raise InputError(f"{place}: the word in column 2 is empty.")
    if not _WORD_NUMBER.fullmatch(identifier):
        raise InputError(f'{place}: "{identifier}" is not a word number.')
    if identifier.isdecimal() and tag not in UNIVERSAL_TAGS:
        raise InputError(f'{place}: "{tag}" in column 4 is not a universal tag, such as NOUN or VERB.')
    return columns


def _sentence(rows: list[list[str]]) -> Sentence:
    text, words, place = "", [], 0
    while place < len(rows):
        identifier, form, *_, notes = rows[place]
        first, fused, last = identifier.partition("-")
        place += bool(fused)
        parts = rows[place : place + max(int(last or first) - int(first), 0) + 1]
        place += len(parts)
        spelled_out = "".join(part[1] for part in parts) == form
        start = len(text)
        for _, part, lemma, tag, _, _, head, relation, _, _ in parts:
            end = start + len(part if spelled_out else form)
            words.append(Word(start, end, lemma, tag, int(head) - 1 if head.isdecimal() else -1, relation))
            start = end if spelled_out else start
        text += form if "SpaceAfter=No" in notes.split("|") else f"{form} "
    return Sentence(text.rstrip(), words)
