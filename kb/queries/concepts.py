"""A word's concepts."""

from collections.abc import Collection

from kb.concepts.dictionary import part_names
from kb.concepts.lexicon import Lexicon
from kb.concepts.records import Concept, concept_name
from kb.errors import NotFoundError, quoted
from kb.graph.decisions import unlabelled
from kb.graph.sense_model import read_concepts, read_lexicon
from kb.graph.snapshot import Snapshot
from kb.language.folding import fold


def word_concepts(snapshot: Snapshot, word: str) -> list[Concept]:
    """Return a word's concepts in the dictionary's order, or its lemma's if it has none."""
    lexicon = _entry(snapshot, unlabelled(snapshot, word))
    numbers = lexicon.senses["concept"].tolist()
    described = read_concepts(snapshot, numbers)
    concepts: dict[int, Concept] = {}
    for number, id_, sense, parts in zip(
        numbers, lexicon.concept_ids, lexicon.ids, lexicon.senses["parts"].tolist(), strict=True
    ):
        members, gloss = described[number]
        concepts.setdefault(number, Concept(id_, members, sense, part_names(parts), gloss))
    return list(concepts.values())


def concept_names(snapshot: Snapshot, numbers: Collection[int]) -> dict[int, str]:
    """Return a readable name for each of the numbers that `choose_concepts` gave."""
    return {
        number: concept_name(members) for number, (members, _) in read_concepts(snapshot, numbers).items()
    }


def _entry(snapshot: Snapshot, word: str) -> Lexicon:
    key = fold(word)
    if (lexicon := read_lexicon(snapshot, [key])).words:
        return lexicon
    from kb.terms.matching import lookup_keys

    spaced = fold(key.replace("_", " "))  # As WordNet's own tools write a multiword entry.
    for other in [spaced, *lookup_keys(spaced, snapshot.manifest.language)]:
        if (lexicon := read_lexicon(snapshot, [other])).words:
            return lexicon
    raise NotFoundError(f'{quoted(word)} is not in the dictionary of "{snapshot.manifest.name}".')
