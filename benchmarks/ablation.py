"""Texts read with parts of the base withheld, to show what each part adds to chains and their uses."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from kb import KnowledgeBase
from kb.chains.reading import UNKNOWN, Reading
from kb.language.tokens import Tag
from kb.settings import Method
from kb.text import Text, texts_of

_IDEOGRAPHS = 0x20000


def variants(
    base: KnowledgeBase, texts: Sequence[str], sentence_per_line: bool = False
) -> Iterator[tuple[str, list[Text]]]:
    """Yield the texts as `kb` reads them, then with less and less of the base."""
    read = list(base.read(texts, sentence_per_line=sentence_per_line))
    yield "kb", read
    for name, withhold in [
        ("kb, clusters for senses", _without_senses),
        ("kb, no senses or clusters", without_clusters),
        ("kb, no base", _without_base),
        ("kb, repetition only", _repetition_only),
    ]:
        yield name, [text for each in readings_of(read) for text in texts_of(withhold(each), Method.DEFAULT)]


def sentences_of(base: KnowledgeBase, texts: Sequence[str]) -> list[list[str]]:
    """Return each text's sentences, so that every system starts from the same ones."""
    readings = (batch.only(at) for batch in readings_of(base.read(texts)) for at in range(len(batch.texts)))
    return [
        [" ".join(each.text[start:end].split()) for start, end in each.tokens.sentence_spans.tolist()]
        for each in readings
    ]


def readings_of(texts: Iterable[Text]) -> list[Reading]:
    return [batch.reading for batch in dict.fromkeys(text._batch for text in texts)]


def _without_senses(reading: Reading) -> Reading:
    senses = replace(reading.excerpt.senses, bounds=np.zeros_like(reading.excerpt.senses.bounds))
    return replace(reading, excerpt=replace(reading.excerpt, senses=senses))


def without_clusters(reading: Reading) -> Reading:
    """Keep the units' frequencies and similarities."""
    clusters = replace(reading.excerpt.clusters, bounds=np.zeros_like(reading.excerpt.clusters.bounds))
    return _without_senses(replace(reading, excerpt=replace(reading.excerpt, clusters=clusters)))


def _without_base(reading: Reading) -> Reading:
    """Keep the units' spans. Terms still chain by their spelling, and names with names."""
    return replace(reading, rows=np.full_like(reading.rows, UNKNOWN))


def _repetition_only(reading: Reading) -> Reading:
    """Give each term a letter of its own for a name, and make it a common noun, so that no two chain."""
    terms = [chr(_IDEOGRAPHS + number % 2**15) for number in range(len(reading.rows))]
    tag = np.where(reading.tokens.tag == Tag.PROPN, Tag.NOUN, reading.tokens.tag)
    mentions, tokens = replace(reading.mentions, terms=terms), replace(reading.tokens, tag=tag)
    return replace(_without_base(reading), mentions=mentions, tokens=tokens)
