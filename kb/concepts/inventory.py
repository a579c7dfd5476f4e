"""The sense inventory: a dictionary's senses, numbered and grouped into concepts."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np
from scipy.sparse import csr_array

from kb.concepts.dictionary import ANY_PART, Dictionary, Entry, Synset
from kb.concepts.synonym_graph import assign_senses, dense_groups, transitive_closure
from kb.concepts.watset import split_lists
from kb.settings import Method
from kb.util.arrays import Bools, Ints, bounds_of, owners
from kb.util.sparse import present, tally


def have_capitals(texts: list[str]) -> Bools:
    return np.array([text != text.lower() for text in texts], bool)


@dataclass(frozen=True)
class Inventory:
    """Words are numbered in alphabetical order, and senses by word, then in the dictionary's order."""

    words: list[str]
    """Folded."""
    bounds: Ints
    """The senses of word i are `bounds[i]` to `bounds[i + 1]`."""
    spellings: list[str]
    """For each sense, its word as the dictionary writes it there."""
    ids: list[str]
    """For each sense, the dictionary's id."""
    parts: Ints
    """For each sense, the parts of speech that it can be."""
    concept: Ints
    members: Ints
    """The senses, concept by concept, the one that names its concept first."""
    links: Ints
    """Pairs of senses that are synonyms, one a row. They connect the senses of each concept."""
    related: csr_array
    """Concepts × concepts: true, both ways, where the dictionary links them without joining them."""
    listed: csr_array
    """Concepts × words: how many of the concept's entries list the word."""
    glosses: list[str]
    """For each concept, its definition and examples, which only WordNet has."""

    @property
    def concepts(self) -> int:
        return len(self.glosses)

    @cached_property
    def word(self) -> Ints:
        """For each sense, its word."""
        return owners(self.bounds)

    @cached_property
    def capital(self) -> Bools:
        """For each sense, whether its word is written with a capital."""
        return have_capitals(self.spellings)

    @cached_property
    def member_bounds(self) -> Ints:
        """The senses of concept i are `members[member_bounds[i] : member_bounds[i + 1]]`."""
        return bounds_of(np.bincount(self.concept, minlength=self.concepts))

    @cached_property
    def concept_ids(self) -> list[str]:
        """For each concept, its public id: its first member, and which of that word's senses is meant."""
        first = self.members[self.member_bounds[:-1]]
        places = first - self.bounds[self.word[first]] + 1
        return [f"{self.spellings[s]}#{n}" for s, n in zip(first.tolist(), places.tolist(), strict=True)]

    @cached_property
    def member_words(self) -> list[list[str]]:
        """For each concept, its distinct words."""
        spellings, bounds = [self.spellings[s] for s in self.members.tolist()], self.member_bounds.tolist()
        return [list(dict.fromkeys(spellings[bounds[c] : bounds[c + 1]])) for c in range(self.concepts)]


def form_concepts(dictionary: Dictionary, method: Method) -> Inventory:
    """Return the senses and concepts. Synsets are concepts already, under either method."""
    if dictionary.synsets:
        return _from_synsets(dictionary.synsets)
    return _from_entries(dictionary.entries, method)


def _from_synsets(synsets: list[Synset]) -> Inventory:
    members = [member for synset in synsets for member in synset.members]
    spellings = [member.word for member in members]
    words, numbers = _number_words(spellings)
    word = np.array([numbers[spelling] for spelling in spellings])
    bounds = bounds_of([len(synset.members) for synset in synsets])
    concept = owners(bounds)
    parts = np.array([synset.parts for synset in synsets])[concept]
    order = np.lexsort((np.array([member.order for member in members]), parts, word))
    place = np.argsort(order)
    star = np.column_stack([place, place[bounds[concept]]])
    source = owners(bounds_of([len(synset.related) for synset in synsets]))
    target = np.fromiter(chain.from_iterable(synset.related for synset in synsets), np.int32)
    return Inventory(
        words,
        bounds_of(np.bincount(word)),
        [spellings[sense] for sense in order.tolist()],
        [members[sense].id for sense in order.tolist()],
        parts[order],
        concept[order],
        place,
        star[star[:, 0] != star[:, 1]],
        _relation(source, target, len(synsets)),
        tally(word[:0], word[:0], (len(synsets), len(words))),
        [synset.gloss for synset in synsets],
    )


@dataclass(frozen=True)
class _Senses:
    """Senses in the order of their words. The matrices are senses × words."""

    entry: Ints
    word: Ints
    parts: Ints
    synonyms: csr_array
    related: csr_array

    @property
    def bounds(self) -> Ints:
        return bounds_of(np.bincount(self.word, minlength=self.synonyms.shape[1]))

    @property
    def synsets(self) -> csr_array:
        """Each sense's synonyms and its own word."""
        return present(self.synonyms + tally(np.arange(len(self.word)), self.word, self.synonyms.shape))


def _from_entries(entries: list[Entry], method: Method) -> Inventory:
    listed = dict.fromkeys(chain.from_iterable(entry.synonyms for entry in entries))
    entries = entries + _bare_entries(entries, listed)
    words, numbers = _number_words([*listed, *(entry.word for entry in entries)])
    senses = _tabulate(entries, numbers, words)
    if method is Method.PAPER:
        found = assign_senses(senses.synonyms, senses.synsets, senses.synonyms, senses.bounds)
        links = np.column_stack([found.source, found.target])
        concept = transitive_closure(links, len(senses.word))
    else:
        senses = _split(senses)
        links, concept = _link_and_group(senses)
    spellings = [_spelling(entries[entry]) for entry in senses.entry.tolist()]
    ids = [entries[entry].id for entry in senses.entry.tolist()]
    written = {numbers[spelling]: spelling for spelling in reversed(listed)}
    return _assemble(senses, links, concept, words, spellings, ids, written)


def _bare_entries(entries: list[Entry], synonyms: Iterable[str]) -> list[Entry]:
    """Give an entry to each word that stands only as a related term, so that texts are searched for it."""
    known = {word.lower() for word in chain(synonyms, (entry.word for entry in entries))}
    related = {word.lower(): word for entry in entries for word in entry.related}
    return [Entry(word, f"{word}.1", ANY_PART, [], []) for key, word in related.items() if key not in known]


def _number_words(spellings: Iterable[str]) -> tuple[list[str], dict[str, int]]:
    """Return the folded words in order, and the number of each spelling's word."""
    folded = {spelling: spelling.lower() for spelling in spellings}
    words = sorted(set(folded.values()))
    numbers = {word: number for number, word in enumerate(words)}
    return words, numbers | {spelling: numbers[word] for spelling, word in folded.items()}


def _spelling(entry: Entry) -> str:
    """Some thesauri have headwords in lower case, and repeat them with their capitals among the synonyms."""
    return next((word for word in entry.synonyms if word.lower() == entry.word), entry.word)


def _tabulate(entries: list[Entry], numbers: dict[str, int], words: list[str]) -> _Senses:
    word = np.array([numbers[entry.word] for entry in entries])
    order = np.argsort(word, kind="stable")

    def matrix(lists: list[list[str]]) -> csr_array:
        row = owners(bounds_of([len(items) for items in lists]))
        column = np.array([numbers[item.lower()] for item in chain.from_iterable(lists)], int)
        kept = column != word[row]
        return present(tally(row[kept], column[kept], (len(entries), len(words))))[order]

    return _Senses(
        order,
        word[order],
        np.array([entry.parts for entry in entries])[order],
        matrix([entry.synonyms for entry in entries]),
        matrix([entry.related for entry in entries]),
    )


def _split(senses: _Senses) -> _Senses:
    """Return the senses with each undivided list split by Watset."""
    part, sense = split_lists(senses.synonyms, senses.word), owners(senses.synonyms.indptr)
    counts = np.ones(len(senses.word), np.int32)
    np.maximum.at(counts, sense, part + 1)
    bounds = bounds_of(counts)
    whole = owners(bounds)
    synonyms = tally(bounds[sense] + part, senses.synonyms.indices, (len(whole), senses.synonyms.shape[1]))
    return _Senses(
        senses.entry[whole], senses.word[whole], senses.parts[whole], synonyms, senses.related[whole]
    )


def _link_and_group(senses: _Senses) -> tuple[Ints, Ints]:
    """Return the links and each sense's concept. A link's strength is the Jaccard index of its synsets."""
    synsets = senses.synsets
    found = assign_senses(senses.synonyms, synsets, synsets, senses.bounds, senses.parts)
    sizes = np.diff(synsets.indptr)
    strength = found.overlap / (sizes[found.source] + sizes[found.target] - found.overlap)
    links = np.column_stack([found.source, found.target])
    duplicates = _duplicates(senses, synsets)
    # Both synsets hold the listed word whatever they mean. That is enough only if it has one sense.
    sure = (found.overlap > 1) | (np.diff(senses.bounds)[senses.word[found.target]] == 1)
    return links, dense_groups(links[sure], strength[sure], duplicates, senses.word)


def _duplicates(senses: _Senses, synsets: csr_array) -> Ints:
    """Return a group for each sense, shared by senses that repeat one synset, each under its own word."""
    groups: dict[tuple[object, ...], int] = {}
    seen: Counter[tuple[object, ...]] = Counter()
    own, others = (np.split(matrix.indices, matrix.indptr[1:-1]) for matrix in (synsets, senses.related))
    numbers = []
    for word, parts, synset, related in zip(
        senses.word.tolist(), senses.parts.tolist(), own, others, strict=True
    ):
        key = parts, synset.tobytes(), related.tobytes()
        seen[word, key] += 1
        numbers.append(groups.setdefault((key, seen[word, key]), len(groups)))
    return np.array(numbers)


def _assemble(
    senses: _Senses,
    links: Ints,
    concept: Ints,
    words: list[str],
    spellings: list[str],
    ids: list[str],
    written: dict[int, str],
) -> Inventory:
    """Return the inventory, in which a synonym with no entry joins each concept that lists it."""
    count, concepts = len(senses.word), int(concept.max()) + 1
    lister, entryless = _without_entry(senses, concept)
    others = assign_senses(senses.related, senses.related, senses.synsets, senses.bounds)
    relations = concept[np.vstack([links, np.column_stack([others.source, others.target])])]
    listed = tally(concept, np.arange(count), (concepts, count)) @ (senses.synonyms + senses.related)

    links = links[concept[links[:, 0]] == concept[links[:, 1]]]
    links = np.vstack([links, np.column_stack([lister, count + np.arange(len(lister))])])
    word = np.concatenate([senses.word, entryless])
    concept = np.concatenate([concept, concept[lister]])
    spellings = spellings + [written[number] for number in entryless.tolist()]
    ids = ids + [ids[sense] for sense in lister.tolist()]
    order = np.argsort(word, kind="stable")
    place = np.argsort(order)
    # The best linked sense names its concept.
    members = np.lexsort((-np.bincount(links.ravel(), minlength=len(word)), concept))
    return Inventory(
        words,
        bounds_of(np.bincount(word, minlength=len(words))),
        [spellings[sense] for sense in order.tolist()],
        [ids[sense] for sense in order.tolist()],
        np.concatenate([senses.parts, senses.parts[lister]])[order],
        concept[order],
        place[members],
        np.unique(np.sort(place[links]), axis=0),
        _relation(relations[:, 0], relations[:, 1], concepts),
        listed,
        [""] * concepts,
    )


def _without_entry(senses: _Senses, concept: Ints) -> tuple[Ints, Ints]:
    """Return the senses that list a synonym with no entry of its own, one a concept, and those synonyms."""
    items = np.flatnonzero(np.diff(senses.bounds)[senses.synonyms.indices] == 0)
    lister, word = owners(senses.synonyms.indptr)[items], senses.synonyms.indices[items]
    first = np.unique(word.astype(np.int64) * len(concept) + concept[lister], return_index=True)[1]
    return lister[first], word[first]


def _relation(source: Ints, target: Ints, concepts: int) -> csr_array:
    apart = source != target
    one_way = tally(source[apart], target[apart], (concepts, concepts))
    return present(one_way + one_way.T)
