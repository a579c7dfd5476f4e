"""Read a whole corpus for patterns, shard by shard on the workers."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from kb.language.grammar import grammar_of
from kb.language.tokens import Tag, Tokens
from kb.relations.cues import Cue, Cues, cues_of
from kb.relations.patterns import Matches, find_matches, join, no_matches
from kb.relations.phrases import NO_TERM, Occurrences, Phrases, find_phrases
from kb.terms.vocabulary import Stream
from kb.util.arrays import Bools, Ints, ranges
from kb.util.workers import Workers


class Findings(NamedTuple):
    """What the noun phrases of a corpus show. Sentences are numbered as in its stream."""

    matches: Matches
    coordinated: Ints
    """Two terms that stand side by side in a list, and the sentence: a row for each time."""
    usage: Ints
    """For each term, how many phrases it heads: in all, before "of", after "the", and as a proper noun."""


class _Task(NamedTuple):
    """A shard, and the stream's occurrences of terms in it."""

    tokens: Tokens
    term: Ints
    text: Ints
    position: Ints
    size: Ints
    sentence: Ints


def read_corpus(
    shards: Sequence[Tokens], stream: Stream, is_label: Bools, language: str, workers: Workers
) -> Findings:
    """Return the findings, of which a language without patterns has none. A repeated sentence counts once."""
    matches = [no_matches()]
    coordinated: list[Ints] = [np.zeros((0, 3), np.int32)]
    usage = np.zeros((len(is_label), 4), np.int64)
    tasks = _tasks(shards, stream, len(is_label)) if cues_of(language) else ()
    for found in workers.map(partial(_read_shard, language, is_label), tasks):
        matches.append(found.matches)
        coordinated.append(found.coordinated)
        usage += found.usage
    return Findings(join(matches), np.concatenate(coordinated), usage)


def _tasks(shards: Sequence[Tokens], stream: Stream, terms: int) -> Iterator[_Task]:
    by_source, first_text = np.argsort(stream.text_source), 0
    sources = stream.text_source[by_source]
    for tokens in shards:
        end = first_text + len(tokens.text_bounds) - 1
        text = by_source[slice(*sources.searchsorted([first_text, end]))]
        sentences = stream.text_bounds[text + 1] - stream.text_bounds[text]
        sentence = ranges(stream.text_bounds[text], sentences)
        sizes = stream.sentence_bounds[sentence + 1] - stream.sentence_bounds[sentence]
        place = ranges(stream.sentence_bounds[sentence], sizes)
        own = (stream.text_source[text] - first_text).repeat(sentences).repeat(sizes)
        columns = stream.word[place], own, stream.position[place], stream.size[place], sentence.repeat(sizes)
        is_term = np.flatnonzero(columns[0] < terms)
        if len(is_term):
            yield _Task(tokens, *(column[is_term].astype(np.int32) for column in columns))
        first_text = end


def _read_shard(language: str, is_label: Bools, task: _Task) -> Findings:
    tokens, cues = task.tokens, cues_of(language)
    assert cues
    words = np.flatnonzero(tokens.tag != Tag.PUNCT)
    first = words[words.searchsorted(tokens.token_bounds)[task.text] + task.position]
    phrases = find_phrases(tokens, Occurrences(task.term, first, task.size), cues, grammar_of(language))
    matches = find_matches(tokens, phrases, cues, is_label)
    in_stream = task.sentence.take(first.searchsorted(tokens.sentence_bounds), mode="clip")
    listed = np.flatnonzero((phrases.cue[:-1] == Cue.LIST) & phrases.whole[:-1] & phrases.whole[1:])
    return Findings(
        matches._replace(sentence=in_stream[matches.sentence]),
        np.column_stack(
            [phrases.term[listed], phrases.term[listed + 1], in_stream[phrases.sentence[listed]]]
        ),
        _usage(tokens, phrases, cues, len(is_label)),
    )


def _usage(tokens: Tokens, phrases: Phrases, cues: Cues, terms: int) -> Ints:
    headed = phrases.term != NO_TERM
    is_proper = tokens.tag[phrases.token] == Tag.PROPN
    kinds = headed, cues.marks("of", phrases.after), cues.marks("the", phrases.before), is_proper
    counts = [np.bincount(phrases.term[headed & each], minlength=terms) for each in kinds]
    return np.column_stack(counts).astype(np.int32)
