"""Make every sentence count once, and put texts in an order that follows from their content."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from kb.language.shapes import Shape, shapes_of
from kb.language.tokens import Tokens
from kb.util.arrays import Bools, Ints, bounds_of, ranges, run_sums
from kb.util.numbering import Hashes, hash_words, mix


class Fingerprints(NamedTuple):
    """The hashes of a shard's sentences and texts."""

    sentences: Hashes
    """Of the words alone, so that a footer is the same whatever its page number, date or quoting marks."""
    texts: Hashes
    """Of the tokens as they are written, and their places."""
    text_bounds: Ints


def fingerprints(tokens: Tokens) -> Fingerprints:
    """Return the hashes of a shard."""
    is_word = (shapes_of(tokens.forms) <= Shape.UNCASED).take(tokens.form)
    spellings = hash_words(tokens.forms).take(tokens.form)
    bounds = bounds_of(run_sums(is_word, tokens.sentence_bounds))
    place = np.arange(bounds[-1]) - np.repeat(bounds[:-1], np.diff(bounds))
    sentences = run_sums(mix(spellings[is_word], place), bounds, np.uint64)
    texts = run_sums(mix(spellings, tokens.start), tokens.token_bounds, np.uint64)
    return Fingerprints(sentences.view(np.uint64), texts.view(np.uint64), tokens.text_bounds)


def first_occurrences(shards: Sequence[Fingerprints]) -> tuple[Ints, list[Bools]]:
    """Return the order of all texts, and for each shard the sentences that are new in that order."""
    order = np.argsort(np.concatenate([shard.texts for shard in shards]), kind="stable")
    sizes = np.concatenate([np.diff(shard.text_bounds) for shard in shards])
    sentence = ranges(bounds_of(sizes)[order], sizes[order])
    _, first = np.unique(np.concatenate([shard.sentences for shard in shards])[sentence], return_index=True)
    new = np.zeros(len(sentence), bool)
    new[sentence[first]] = True
    return order, np.split(new, bounds_of([len(shard.sentences) for shard in shards])[1:-1])
