"""Learn a corpus's nominal units, and rewrite the corpus over them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from kb.errors import InputError
from kb.language.tokens import Tag, Tokens
from kb.progress import SILENT, Progress
from kb.settings import Settings
from kb.terms.acronyms import find_acronyms
from kb.terms.corpus import Corpus
from kb.terms.homographs import case_homographs, unambiguous
from kb.terms.keyness import keyness
from kb.terms.patterns import Role, compound_pattern
from kb.terms.segmentation import Segmentation
from kb.terms.selection import Unit, choose_units, name_units, nominal_items, number_words, specialised_words
from kb.terms.senta import Nominals, count_sequences, find_compounds, select_compounds
from kb.terms.spans import PhraseMatcher
from kb.terms.spelling_conventions import learn_respellings
from kb.terms.term_lists import TermList, resolve
from kb.terms.variants import Variants
from kb.terms.vocabulary import Stream, Vocabulary
from kb.util.arrays import Ints, bounds_of, ranges, run_sums
from kb.util.workers import SERIAL, Workers

Definitions = list[tuple[int, tuple[int, ...]]]
"""Pairs of an acronym's lemma and the forms of one of its long forms."""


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
    with progress.stage("Finding terms", 4) as advance:
        corpus = Corpus(shards, language, workers)
        keep, stop = resolve(settings.keep_terms, corpus), resolve(settings.stop_terms, corpus)
        respellings = learn_respellings(corpus)
        acronyms = _without_stop_terms(find_acronyms(corpus, respellings), corpus, stop)
        advance(1)
        segmentation = _segment(corpus, _long_forms(acronyms, corpus), keep, stop, workers)
        advance(2)
        homographs = case_homographs(corpus, segmentation, keep.nouns)
        segmentation.leave_out(homographs)
        defined = unambiguous(_acronym_items(acronyms, corpus, segmentation), segmentation)
        units = _units(corpus, segmentation, Variants(language, respellings, defined), keep, stop)
        if not units:
            raise _nothing_left(shards, language, corpus.minimum)
        contexts, word = number_words(units, segmentation.frequency, corpus)
        vocabulary = _vocabulary(units, contexts, homographs, corpus)
        stream = _stream(segmentation, word, corpus)
        advance(1)
        return vocabulary, stream


def _long_forms(acronyms: Definitions, corpus: Corpus) -> PhraseMatcher:
    return PhraseMatcher([corpus.wordlist.hashes[list(words)] for _, words in acronyms])


def _without_stop_terms(
    acronyms: dict[int, list[tuple[int, ...]]], corpus: Corpus, stop: TermList
) -> Definitions:
    pairs = [(noun, words) for noun, forms in acronyms.items() if noun not in stop.nouns for words in forms]
    stopped = np.isin(_long_forms(pairs, corpus).hashes, stop.compounds.hashes)
    return [pairs[place] for place in np.flatnonzero(~stopped)]


def _acronym_items(acronyms: Definitions, corpus: Corpus, segmentation: Segmentation) -> dict[int, list[int]]:
    items, compounds = defaultdict(list), segmentation.items_of(_long_forms(acronyms, corpus).hashes)
    for (acronym, words), compound in zip(acronyms, compounds.tolist(), strict=True):
        items[acronym].append(compound if len(words) > 1 else int(corpus.wordlist.noun[words[0]]))
    return items


def _segment(
    corpus: Corpus, long_forms: PhraseMatcher, keep: TermList, stop: TermList, workers: Workers
) -> Segmentation:
    """Learn the compounds with SENTA, and find them in the corpus beside the long forms and the keep list."""
    wordlist, pattern = corpus.wordlist, compound_pattern(corpus.grammar)

    def nominals() -> Iterator[Nominals]:
        for tokens, counted, forms, _, role in corpus:
            excluded = wordlist.excluded[forms].take(tokens.form) & (role < Role.LINK)
            after_number = np.roll(tokens.tag == Tag.NUM, 1)
            excluded |= after_number & (tokens.end - tokens.start == 1) & (role < Role.LINK)  # 5 M NaCl
            usable = np.where(excluded | tokens.by_token(~counted), np.int8(Role.NONE), role)
            yield Nominals(tokens.form, wordlist.hashes[forms], usable, tokens.sentence_bounds, pattern)

    learned = select_compounds(workers.map(count_sequences, nominals()), max(corpus.minimum, 2))
    given = np.concatenate([keep.compounds.hashes, stop.compounds.hashes, long_forms.hashes])
    learned = np.setdiff1d(learned, given)
    spans = workers.map(partial(find_compounds, compounds=learned), nominals())
    return Segmentation(corpus, learned, spans, long_forms, keep)


def _units(
    corpus: Corpus, segmentation: Segmentation, variants: Variants, keep: TermList, stop: TermList
) -> list[Unit]:
    """Return the items that are frequent enough, alone or with their variants, as named units."""
    wordlist, minimum = corpus.wordlist, corpus.minimum
    items = [*keep.nouns.tolist(), *segmentation.items_of(keep.compounds.hashes).tolist()]
    kept = dict(zip(items, keep.typed, strict=True))
    specialised = specialised_words(segmentation.frequency, corpus)
    common = nominal_items(segmentation.frequency, wordlist, minimum) | specialised
    common[items] = True
    recurring = nominal_items(segmentation.frequency, wordlist, max(minimum // 2, 1))
    common[stop.nouns] = recurring[stop.nouns] = False
    spellings = segmentation.spellings(common)
    rare = variants.rare(
        recurring, wordlist.lemmas, (each.text for own in spellings.values() for each in own)
    )
    rare[stop.nouns] = False
    spellings |= segmentation.spellings(rare & ~common)
    return choose_units(variants.join(name_units(spellings, kept, corpus)), specialised, corpus)


def _vocabulary(units: list[Unit], contexts: list[str], homographs: Ints, corpus: Corpus) -> Vocabulary:
    names, frequency = [unit.name for unit in units], np.array([unit.frequency for unit in units])
    unit_of, apart = (
        {item: number for number, unit in enumerate(units) for item in unit.items},
        defaultdict(list),
    )
    for form in sorted(homographs.tolist(), key=corpus.wordlist.forms.__getitem__):
        if (unit := unit_of.get(int(corpus.wordlist.noun[form]))) is not None:
            apart[unit].append(corpus.wordlist.forms[form])
    return Vocabulary(
        names=names,
        forms=[unit.forms for unit in units],
        frequency=frequency,
        is_name=np.array([unit.is_name for unit in units]),
        keyness=keyness(names, frequency, int(corpus.frequency.sum()), corpus.language),
        contexts=contexts,
        homographs=dict(apart),
    )


def _stream(segmentation: Segmentation, word_of_item: Ints, corpus: Corpus) -> Stream:
    """Return the corpus over the vocabulary, without the sentences and texts of which nothing is left."""
    shards = []
    for (tokens, *_), item, compounds in segmentation.shards():
        word, size = word_of_item.take(item), np.ones(len(item), np.int16)
        for spans in compounds:
            size[spans.start] = spans.size
        token, text_starts = np.flatnonzero(word >= 0), tokens.token_bounds
        words_before = np.cumulative_sum(tokens.tag != Tag.PUNCT, dtype=np.int32, include_initial=True)
        text_offset = np.repeat(words_before[text_starts[:-1]], np.diff(token.searchsorted(text_starts)))
        by_word = word[token], words_before[token] - text_offset, size[token]
        by_sentence = np.diff(token.searchsorted(tokens.sentence_bounds)), tokens.sentence_spans
        by_text = np.diff(tokens.text_bounds), np.diff(words_before[text_starts])
        shards.append((*by_word, *by_sentence, *by_text))
    word, position, size, sizes, places, text_sizes, lengths = map(np.concatenate, zip(*shards, strict=True))

    input_bounds = bounds_of(text_sizes)
    filled = run_sums(sizes > 0, input_bounds)
    order = corpus.order[filled[corpus.order] > 0]
    sentence = ranges(input_bounds[order], text_sizes[order])
    sentence = sentence[sizes[sentence] > 0]
    place = ranges(bounds_of(sizes)[sentence], sizes[sentence])
    number = np.full(len(sizes), -1, np.int32)
    number[sentence] = np.arange(len(sentence))
    original = number[corpus.originals]
    return Stream(
        word=word[place],
        position=position[place],
        sentence_bounds=bounds_of(sizes[sentence]),
        sentence_spans=places[sentence],
        text_bounds=bounds_of(filled[order]),
        text_length=lengths[order],
        text_source=order,
        size=size[place],
        input_sentences=original[original >= 0],
        input_bounds=bounds_of(run_sums(original >= 0, input_bounds)),
    )


def _nothing_left(shards: Sequence[Tokens], language: str, minimum: int = 1) -> InputError:
    texts = sum(len(tokens.text_bounds) - 1 for tokens in shards)
    words = sum(int((tokens.tag != Tag.PUNCT).sum()) for tokens in shards)
    nouns = sum(int((tokens.tag <= Tag.PROPN).sum()) for tokens in shards)
    counts = f"documents: {texts:,}, words: {words:,}, nouns: {nouns:,}, terms: 0"
    if not words:
        return InputError(f"Tokenising found no words ({counts}). Give documents that hold text.")
    if not nouns:
        return InputError(
            f'Tagging found no nouns ({counts}). Give more text, or `language=XX` if not "{language}".'
        )
    rare = f", or occurs fewer than {minimum} times" if minimum > 1 else ""
    return InputError(
        f"Choosing terms left none ({counts}): every noun is a stop term, a title, a date or a quantity"
        f"{rare}. Give more text, or fewer stop terms."
    )
