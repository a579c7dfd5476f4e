"""The packed data of a base's dictionary.

The part "dictionary" holds it as it was given, and outlives every build. The part "senses" holds what was
learned: tables of all the words, multiword entries and concepts, and the pair potentials.
"""

import zlib
from collections.abc import Collection
from typing import TYPE_CHECKING

import numpy as np

from kb.concepts.dictionary import Dictionary
from kb.concepts.lexicon import Lexicon
from kb.errors import NotFoundError
from kb.graph.draft import Draft, PartWriter
from kb.graph.manifest import Part
from kb.graph.packed import pack, read_blobs, read_table, unpack, write_blob, write_table
from kb.graph.snapshot import Snapshot
from kb.util.garbage import collector_paused

if TYPE_CHECKING:
    from scipy.sparse import csr_array

    from kb.concepts.inventory import Inventory
    from kb.concepts.occurrences import PhraseTable

DICTIONARY = "dictionary"
SENSES = "senses"

_WORDS, _PHRASES, _CONCEPTS, _POTENTIALS = "words", "phrases", "concepts", "potentials"


def stage_dictionary(draft: Draft, dictionary: Dictionary, syntactic: bool, mrf: bool) -> None:
    writer = draft.replace_part(DICTIONARY, syntactic=syntactic, mrf=mrf)
    draft.in_background(lambda: write_blob(writer, DICTIONARY, zlib.compress(pack(dictionary.to_plain()), 1)))


@collector_paused()
def stored_dictionary(snapshot: Snapshot, part: Part) -> Dictionary:
    return Dictionary.from_plain(unpack(zlib.decompress(read_blobs(snapshot, [part], DICTIONARY)[0])))


def write_entries(writer: PartWriter, inventory: "Inventory", phrases: "PhraseTable") -> None:
    """Store the multiword entries, and each concept's members and gloss."""
    write_table(writer, _PHRASES, phrases)
    concepts = enumerate(zip(inventory.member_words, inventory.glosses, strict=True))
    write_table(writer, _CONCEPTS, {str(number): concept for number, concept in concepts})


def write_model(writer: PartWriter, lexicon: Lexicon, pairs: "csr_array") -> None:
    write_table(writer, _WORDS, lexicon.records())
    entries = pairs.tocoo()
    columns = entries.data.astype("<f4"), entries.row.astype("<i4"), entries.col.astype("<i4")
    write_blob(writer, _POTENTIALS, columns)


def senses_part(snapshot: Snapshot) -> Part:
    if part := snapshot.manifest.find(SENSES):
        return part
    raise no_dictionary(snapshot)


def no_dictionary(snapshot: Snapshot) -> NotFoundError:
    name = snapshot.manifest.name
    return NotFoundError(f'"{name}" has no dictionary. Load one with `load_synonyms(DICTIONARY)`.')


def read_lexicon(snapshot: Snapshot, words: Collection[str]) -> Lexicon:
    """Return the lexicon of those words that the dictionary has."""
    part = senses_part(snapshot)
    return Lexicon.of(read_table(snapshot, part, _WORDS, words), part.facts["words"])


def read_phrases(snapshot: Snapshot, words: Collection[str]) -> "PhraseTable":
    """Return the multiword entries that begin with these words."""
    return read_table(snapshot, senses_part(snapshot), _PHRASES, words)


def read_concepts(snapshot: Snapshot, numbers: Collection[int]) -> dict[int, tuple[list[str], str]]:
    """Return the members and the gloss of each concept."""
    found = read_table(snapshot, senses_part(snapshot), _CONCEPTS, [str(number) for number in numbers])
    return {int(number): (list(members), gloss) for number, (members, gloss) in found.items()}


def read_potentials(snapshot: Snapshot) -> "csr_array":
    """Return the pair potentials, concepts × concepts. They are few, and are read once."""
    from scipy.sparse import csr_array

    part = senses_part(snapshot)

    def load() -> csr_array:
        values, rows, columns = read_blobs(snapshot, [part], _POTENTIALS)[0]
        return csr_array((values, (rows, columns)), (part.facts["concepts"],) * 2, np.float32)

    return snapshot.cached(part, "pairs", load)
