"""Learn a corpus's nominal units, and rewrite the corpus over them."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from kb.errors import InputError
from kb.language.grammar import grammar_of
from kb.language.tokens import Tag, Tokens
from kb.progress import SILENT, Progress
from kb.settings import Settings
from kb.terms.acronyms import find_acronyms
from kb.terms.deduplication import Fingerprints, fingerprints, first_occurrences
from kb.terms.items import Part, Segmenter
from kb.terms.long_forms import LongForms
from kb.terms.naming import Spelling
from kb.terms.patterns import Role, compound_pattern, roles_of
from kb.terms.selection import choose_units, minimum_frequency, name_units, nominal_items, number_words
from kb.terms.senta import Nominals, count_sequences, find_compounds, select_compounds
from kb.terms.spelling_conventions import learn_respellings
from kb.terms.spellings import Spellings
from kb.terms.stream import join_streams, shard_stream
from kb.terms.term_lists import Terms, resolve
from kb.terms.usage import Usage
from kb.terms.variants import Variants
from kb.terms.vocabulary import Stream, Vocabulary
from kb.terms.wordlist import Wordlist, list_words
from kb.util.arrays import Bools, Ints
from kb.util.workers import SERIAL, Workers


def learn_vocabulary(
    shards: Sequence[Tokens],
    language: str,
    settings: Settings,
    workers: Workers = SERIAL,
    progress: Progress = SILENT,
) -> tuple[Vocabulary, Stream]:
    """Return the units of a corpus and its stream. Neither depends on order or sharding."""
    if not any(len(tokens.tag) for tokens in shards):
        raise _nothing_left(shards, language)
    grammar = grammar_of(language)
    with progress.stage("Finding terms", 4) as advance:
        prints, roles = zip(*workers.map(partial(_survey, language=language), shards), strict=True)
        order, counted = first_occurrences(prints)
        sizes = (
            np.diff(tokens.sentence_bounds)[new].sum() for tokens, new in zip(shards, counted, strict=True)
        )
        minimum = minimum_frequency(int(sum(sizes)))
        wordlist = list_words(shards, counted, language)
        keep, stop = (
            resolve(terms, wordlist, language) for terms in (settings.keep_terms, settings.stop_terms)
        )
        usage = Usage(shards, counted, wordlist)
        respellings = learn_respellings(usage, language)
        acronyms = LongForms(find_acronyms(usage, language, respellings, minimum), wordlist, stop)
        long_forms = acronyms.compounds
        advance(1)

        nominals = partial(_nominals, shards, roles, counted, wordlist, compound_pattern(grammar))
        compounds = select_compounds(workers.map(count_sequences, nominals()), max(minimum, 2))
        compounds = np.setdiff1d(
            compounds, np.concatenate([each.hashes for each in (keep.compounds, stop.compounds, long_forms)])
        )
        advance(1)

        parts, first_wished = [], len(compounds) + len(long_forms.hashes)
        found = workers.map(partial(find_compounds, compounds=compounds), nominals())
        for tokens, forms, new, spans in zip(shards, wordlist.shard_forms, counted, found, strict=True):
            words = tokens.form, wordlist.hashes[forms], tokens.sentence_bounds
            spans += [(runs, len(compounds) + place) for runs, place in long_forms.find(*words)]
            spans.sort(key=lambda each: -each[0].size)
            wished = [(runs, first_wished + place) for runs, place in keep.compounds.find(*words)]
            parts.append(Part(tokens, forms, new, wished + spans))
        segmenter, kept = _settle(parts, wordlist, keep, len(compounds), first_wished, max(minimum, 2))
        advance(1)

        links = acronyms.items(keep, segmenter.first_compound + len(compounds))
        variants = Variants(language, respellings, links)
        spellings = Spellings(parts, segmenter, wordlist, grammar)
        written = _candidates(spellings, variants, wordlist, list(kept), stop, minimum)
        units = choose_units(variants.join(name_units(written, kept, wordlist.lemmas, grammar)), minimum)
        if not units:
            raise _nothing_left(shards, language, minimum)
        vocabulary, word = number_words(units, spellings.frequency, wordlist.lemmas, minimum)
        streams = [shard_stream(part.tokens, word.take(segmenter.items(part)[0])) for part in parts]
        advance(1)
        return vocabulary, join_streams(streams, order)


def _survey(tokens: Tokens, language: str) -> tuple[Fingerprints, Ints]:
    return fingerprints(tokens), roles_of(tokens, grammar_of(language))


def _nominals(
    shards: Sequence[Tokens],
    roles: Sequence[Ints],
    counted: Sequence[Bools],
    wordlist: Wordlist,
    pattern: str,
) -> Iterator[Nominals]:
    for tokens, role, new, forms in zip(shards, roles, counted, wordlist.shard_forms, strict=True):
        left_out = np.repeat(~new, np.diff(tokens.sentence_bounds))
        left_out |= wordlist.idle[forms].take(tokens.form) & (role < Role.LINK)
        role = np.where(left_out, np.int8(Role.NONE), role)
        yield Nominals(tokens.form, wordlist.hashes[forms], role, tokens.sentence_bounds, pattern)


def _settle(
    parts: Sequence[Part], wordlist: Wordlist, keep: Terms, learned: int, first_wished: int, minimum: int
) -> tuple[Segmenter, dict[int, str]]:
    """Return a segmenter for the compounds that survive their overlaps, and the must-have items.

    A compound that mostly stands inside longer ones is too rare on its own, and gives its words back.
    So does one that leaves a must-have noun no occurrence of its own.
    """
    segmenter = Segmenter(wordlist, keep.nouns, first_wished + len(keep.compounds.hashes))
    frequency = segmenter.count(parts)
    segmenter.allowed[:learned] = frequency[segmenter.first_compound :][:learned] >= minimum
    segmenter.release(parts, keep.nouns[frequency[keep.nouns] == 0])
    segmenter.allowed[first_wished:] = True
    items = [*keep.nouns.tolist(), *range(segmenter.first_compound + first_wished, segmenter.item_count)]
    return segmenter, dict(zip(items, keep.typed, strict=True))


def _candidates(
    spellings: Spellings, variants: Variants, wordlist: Wordlist, kept: list[int], stop: Terms, minimum: int
) -> dict[int, list[Spelling]]:
    """Return the spellings of the items that may be units, alone or with their variants."""
    wanted = nominal_items(spellings.frequency, wordlist, minimum)
    wanted[kept] = True
    wanted[stop.nouns] = False
    common = spellings.by_item(wanted)
    recurring = nominal_items(spellings.frequency, wordlist, max(minimum // 2, 1))
    rare = variants.rare(recurring, wordlist.lemmas, common.values()) & ~wanted
    rare[stop.nouns] = False
    return common | spellings.by_item(rare)


def _nothing_left(shards: Sequence[Tokens], language: str, minimum: int = 1) -> InputError:
    texts = sum(len(tokens.text_bounds) - 1 for tokens in shards)
    words = sum(int((tokens.tag != Tag.PUNCT).sum()) for tokens in shards)
    nouns = sum(int((tokens.tag <= Tag.PROPN).sum()) for tokens in shards)
    counts = f"documents: {texts:,}, words: {words:,}, nouns: {nouns:,}, terms: 0"
    if not words:
        return InputError(f"Tokenising found no words ({counts}). Give documents that hold text.")
    if not nouns:
        return InputError(
            f'Tagging found no nouns ({counts}). Give more text, or --language if not "{language}".'
        )
    rare = f", or occurs fewer than {minimum} times" if minimum > 1 else ""
    return InputError(
        f"Choosing terms left none ({counts}): every noun is a stop term, a title, a date or a quantity"
        f"{rare}. Give more text, or fewer stop terms."
    )
