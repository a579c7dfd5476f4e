"""Join the rewritten shards of a corpus into one stream."""

from collections.abc import Sequence

import numpy as np

from kb.language.tokens import Tag, Tokens
from kb.terms.vocabulary import Stream
from kb.util.arrays import Ints, bounds_of, ranges, run_sums


def shard_stream(tokens: Tokens, word: Ints) -> Stream:
    """Return the stream of a shard, given each token's word in the vocabulary, or -1."""
    token = np.flatnonzero(word >= 0)
    sizes = np.diff(np.searchsorted(token, tokens.sentence_bounds))
    text_starts = tokens.token_bounds
    words_before = np.zeros(len(word) + 1, np.int32)
    np.cumsum(tokens.tag != Tag.PUNCT, out=words_before[1:])
    text_offset = np.repeat(words_before[text_starts[:-1]], np.diff(np.searchsorted(token, text_starts)))
    return Stream(
        word[token],
        words_before[token] - text_offset,
        bounds_of(sizes[sizes > 0]),
        tokens.sentence_spans[sizes > 0],
        bounds_of(run_sums(sizes > 0, tokens.text_bounds)),
        np.diff(words_before[text_starts]),
        np.arange(len(text_starts) - 1),
    )


def join_streams(shards: Sequence[Stream], order: Ints) -> Stream:
    """Return the texts of all the shards in this order, without those of which nothing is left."""
    sentences = np.concatenate([np.diff(shard.text_bounds) for shard in shards])
    words = np.concatenate([np.diff(shard.sentence_bounds[shard.text_bounds]) for shard in shards])
    first_sentence, first_word = np.empty_like(sentences), np.empty_like(words)
    first_sentence[order], first_word[order] = bounds_of(sentences[order])[:-1], bounds_of(words[order])[:-1]

    word, position = np.empty(words.sum(), np.int32), np.empty(words.sum(), np.int32)
    sizes, spans = np.empty(sentences.sum(), np.int32), np.empty((sentences.sum(), 2), np.int32)
    text_starts = bounds_of([len(shard.text_length) for shard in shards])
    for shard, first in zip(shards, text_starts, strict=False):
        own = slice(first, first + len(shard.text_length))
        places = ranges(first_word[own], words[own])
        word[places], position[places] = shard.word, shard.position
        places = ranges(first_sentence[own], sentences[own])
        sizes[places], spans[places] = np.diff(shard.sentence_bounds), shard.sentence_spans

    order = order[sentences[order] > 0]
    lengths = np.concatenate([shard.text_length for shard in shards])
    return Stream(word, position, bounds_of(sizes), spans, bounds_of(sentences[order]), lengths[order], order)
