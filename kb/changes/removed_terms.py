"""Delete the terms and forms that only removed documents held."""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import chain, combinations, islice

import numpy as np
import regex

from kb.errors import InputError
from kb.graph.decisions import read_review
from kb.graph.digest import read_digest
from kb.graph.documents import fetch_in_order, fetch_passages
from kb.graph.draft import Draft
from kb.graph.edits import forget_terms
from kb.graph.search_index import Index, profiles_part
from kb.graph.snapshot import Snapshot
from kb.graph.stored_tagger import analyzer_of
from kb.graph.taxonomy_reader import TAXONOMY, find_units
from kb.language.folding import fold
from kb.progress import Progress
from kb.queries.texts import read_texts
from kb.search.inverted_index import Matches, Pattern
from kb.search.query import words_of
from kb.search.records import Over
from kb.search.terms import as_function_word
from kb.util.batches import chunks, text_batches

_SPELLINGS_A_LOOKUP = 1_000
_MOST_SENTENCES_A_FETCH = 64

Stems = frozenset[int]
"""The index terms of a spelling."""


def forget_removed_terms(draft: Draft, progress: Progress) -> None:
    """Edit the taxonomy for the documents that the draft erases.

    Call this last: the edit locks terms until the draft is published, so nothing else can link to them.
    """
    if draft.live is None or not draft.erased:
        return
    numbers = sorted(chain.from_iterable(draft.erased.values()))
    terms, forms = _removed_terms(Snapshot(draft.graph, draft.live), draft.snapshot(), numbers)
    if terms or forms:
        try:
            forget_terms(draft, terms, forms)
        except InputError:  # A taxonomy cannot be empty.
            progress.note(
                "No document that is left has any of the base's terms. To delete them, run `drop()`."
            )


def _removed_terms(before: Snapshot, after: Snapshot, numbers: Iterable[int]) -> tuple[list[str], list[str]]:
    """Return the terms, and the forms of other terms, that went with these documents.

    A term goes if no document has any of its spellings now, or if its name went and no spelling that is
    left has the same stems.
    """
    units = _spellings_by_term(before, (each.content for _, each in fetch_in_order(before, numbers)))
    stems = _stems(before, sorted({spelling for own in units.values() for spelling in own}))
    held = _held(after, stems)
    # Checking both states keeps a spelling that the index cannot find, such as a reviewer's label.
    lost = _held(before, {spelling: own for spelling, own in stems.items() if spelling not in held})
    terms, forms = [], []
    for name, spellings in units.items():
        left = {stems[spelling] for spelling in spellings & held}
        if spellings & lost and (not left or (name in lost and stems[name] not in left)):
            terms.append(name)
        else:
            forms += sorted(spellings & lost)
    return terms, forms


def _spellings_by_term(snapshot: Snapshot, texts: Iterable[str]) -> dict[str, set[str]]:
    """Return the name and forms of each term that the texts mention, also inside a longer term.

    A term that a decision hides or renames counts as it was learned, since undoing would bring that back.
    """
    keys: set[str] = set()
    learned, decided = read_review(snapshot).spellings, dict[str, set[str]]()
    for batch in text_batches(texts):
        text = fold(" ".join(batch)) if learned else ""
        decided |= {own[0]: set(own) for own in learned.values() if any(fold(each) in text for each in own)}
        for words in map(str.split, set(map(fold, read_texts(snapshot, batch).mentions.terms))):
            keys.update(" ".join(words[start:end]) for start, end in combinations(range(len(words) + 1), 2))
    names = {fold(unit.name) for unit in find_units(snapshot, read_digest(snapshot).likely(keys)).values()}
    rows = snapshot.read("taxonomy/read_forms", part=snapshot.manifest.part(TAXONOMY).id, keys=sorted(names))
    return {name: {name, *forms} for name, forms in rows[0][0]} | decided


def _stems(snapshot: Snapshot, spellings: Sequence[str]) -> dict[str, Stems]:
    words = (
        words_of(analyzer_of(snapshot).analyze(spellings), snapshot.manifest.language) if spellings else []
    )
    return {
        each: frozenset(word.term for word in own if word.is_content)
        for each, own in zip(spellings, words, strict=True)
    }


def _held(snapshot: Snapshot, stems: dict[str, Stems]) -> set[str]:
    """Return the spellings that some document has. The index finds sentences, and their text decides."""
    part = profiles_part(snapshot.manifest, Over.WORDS)
    assert part is not None
    index, held = Index(snapshot, Over.WORDS, part), set[str]()
    for spellings in chunks((each for each in stems if stems[each]), _SPELLINGS_A_LOOKUP):
        found = index.match(_pattern(stem) for each in spellings for stem in stems[each])
        unread = {each: _shared_sentences(found, stems[each]) for each in spellings}
        size = 1
        while asked := [
            (each, span) for each in unread if each not in held for span in islice(unread[each], size)
        ]:
            passages = fetch_passages(snapshot, [span for _, span in asked])
            held.update(each for (each, _), p in zip(asked, passages, strict=True) if _spells(p.text, each))
            size = min(4 * size, _MOST_SENTENCES_A_FETCH)
    return held


def _pattern(stem: int) -> Pattern:
    return (((stem, as_function_word(stem)),),)


def _shared_sentences(found: Matches, stems: Stems) -> Iterator[tuple[int, int, int]]:
    """Yield the document number, start and end of each sentence in which all the stems occur."""
    collection, counts = found.collection, found.in_sentences
    each = [counts.unit[slice(*counts.bounds[at : at + 2])] for at in found.places(map(_pattern, stems))]
    for sentence in reduce(np.intersect1d, each):
        yield collection.span(collection.originals[collection.text_of_sentence[sentence]], sentence, sentence)


def _spells(sentence: str, spelling: str) -> bool:
    """Tell whether a sentence has a spelling. In a script with case, it must not be part of a longer word."""
    return bool(regex.search(rf"(?<!\p{{Ll}}){regex.escape(fold(spelling))}(?!\p{{Ll}})", fold(sentence)))
