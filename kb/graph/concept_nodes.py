"""Senses and concepts as nodes, for people's own Cypher. Our queries read the packed tables."""

from collections.abc import Collection

import numpy as np
from scipy.sparse import csr_array, triu

from kb.concepts.dictionary import part_names
from kb.concepts.inventory import Inventory
from kb.concepts.records import concept_name
from kb.graph.draft import PartWriter, Properties
from kb.util.arrays import Ints, ranges

MAX_SENSE_NODES = 40_000
MAX_POTENTIAL_EDGES = 50_000

_MAX_MEMBERS = 200
_SYNONYMS_PER_SENSE = 4
_DECIMALS = 4


def senses_to_show(inventory: Inventory, frequency: Ints, units: Collection[str]) -> Ints:
    """Return the senses that become nodes: of the units, of the commonest other words, and of synonyms."""
    is_unit = np.array([word in units for word in inventory.words])
    words = np.lexsort((-frequency, ~is_unit))
    words = words[is_unit[words] | (frequency[words] > 0)]
    sizes = np.diff(inventory.bounds)[words]
    whole = np.cumsum(sizes) <= MAX_SENSE_NODES
    shown = np.zeros(len(inventory.ids), bool)
    shown[ranges(inventory.bounds[words[whole]], sizes[whole])] = True
    synonyms = np.flatnonzero(np.isin(inventory.concept, inventory.concept[shown]) & ~shown)
    shown[synonyms[: MAX_SENSE_NODES - shown.sum()]] = True
    return np.flatnonzero(shown)


class ConceptNodes:
    """Writes the nodes, and later the potentials among them."""

    def __init__(self, writer: PartWriter, inventory: Inventory, senses: Ints) -> None:
        self._writer, self._inventory, self._senses = writer, inventory, senses
        self._concepts: dict[int, str] = {}

    def write(self) -> None:
        writer, senses = self._writer, self._senses.tolist()
        expressed = self._inventory.concept[self._senses].tolist()
        concepts = sorted(set(expressed))
        self._concepts = dict(
            zip(concepts, writer.add_nodes(["Concept"], map(self._concept, concepts)), strict=True)
        )
        nodes = dict(zip(senses, writer.add_nodes(["Sense"], map(self._sense, senses)), strict=True))
        pairs = zip(senses, expressed, strict=True)
        writer.add_edges(
            "EXPRESSES", ((nodes[sense], self._concepts[concept], {}) for sense, concept in pairs)
        )
        writer.add_edges("SYNONYM_OF", ((nodes[a], nodes[b], {}) for a, b in self._links().tolist()))

    def write_potentials(self, pairs: csr_array) -> None:
        """Write one relationship a pair, the strongest first."""
        upper, nodes = triu(pairs).tocoo(), self._concepts
        present = np.flatnonzero(np.isin(upper.row, list(nodes)) & np.isin(upper.col, list(nodes)))
        kept = present[np.argsort(-upper.data[present], kind="stable")[:MAX_POTENTIAL_EDGES]]
        edges = zip(
            upper.row[kept].tolist(), upper.col[kept].tolist(), upper.data[kept].tolist(), strict=True
        )
        self._writer.add_edges(
            "CO_OCCURS_WITH", ((nodes[a], nodes[b], {"potential": round(v, _DECIMALS)}) for a, b, v in edges)
        )

    def _concept(self, number: int) -> Properties:
        inventory = self._inventory
        members = inventory.member_words[number]
        return {
            "id": inventory.concept_ids[number],
            "name": concept_name(members),
            "members": members[:_MAX_MEMBERS],
            "gloss": inventory.glosses[number] or None,
        }

    def _sense(self, number: int) -> Properties:
        inventory = self._inventory
        word = int(inventory.word[number])
        return {
            "id": inventory.ids[number],
            "name": inventory.spellings[number],
            "key": inventory.words[word],
            "rank": number - int(inventory.bounds[word]) + 1,
            "partsOfSpeech": part_names(int(inventory.parts[number])),
        }

    def _links(self) -> Ints:
        """Return the links among the nodes, of which each sense starts a few at most."""
        links = self._inventory.links
        links = links[np.isin(links, self._senses).all(axis=1)]
        links = links[np.argsort(links[:, 0], kind="stable")]
        earlier = np.arange(len(links)) - np.searchsorted(links[:, 0], links[:, 0])
        kept: Ints = links[earlier < _SYNONYMS_PER_SENSE]
        return kept
