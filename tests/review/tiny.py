"""A taxonomy that one can check by eye: ((money, trade), (river, sea)), with "bank" on both sides."""

import numpy as np

from kb import Edit
from kb.graph.draft import change
from kb.graph.edits import replay
from kb.graph.taxonomy_loader import load_taxonomy
from kb.graph.taxonomy_writer import stage_taxonomy
from kb.review.records import Review
from kb.review.rows import matrix_of
from kb.review.stable_ids import fresh_ids, listing_of
from kb.review.stored import StoredTaxonomy
from kb.taxonomy.model import Taxonomy, Units
from kb.taxonomy.tree import describe_tree
from kb.terms.vocabulary import Form

CLUSTERS = [["bank", "loan", "debt"], ["shop", "price"], ["bank", "river", "shore"], ["ship", "boat", "wave"]]
AWKWARD = r"""C++ TCP/IP say"x" a,b <script> =1+1 #tag a\b AT&T x=>y données z\ `x` a.""".split()  # noqa: SIM905
"""Terms with the characters that some export format must escape."""


def learned(clusters=CLUSTERS, generation=0, forms=None):
    """Four clusters, or any number in a chain. Each term has a plural, and the outline is the whole tree."""
    names = list(dict.fromkeys(name for cluster in clusters for name in cluster))
    size, count = len(names), len(clusters)
    vectors = np.array([[name in cluster for cluster in clusters] for name in names], np.float32)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    frequency = np.arange(size, 0, -1) * 10
    forms = [[Form(name, 5), Form((forms or {}).get(name, name + "s"), 2)] for name in names]
    units = Units(
        names,
        forms,
        frequency,
        frequency // 10,
        np.ones(size),
        np.ones(size),
        *[vectors] * 3,
        np.zeros(size, bool),
    )
    members = matrix_of([{names.index(name): 0.5 for name in cluster} for cluster in clusters], size)
    chain = [*([count] * 2), *range(count + 1, 2 * count - 1), *range(count + 1, 2 * count - 1), -1]
    parent = np.array([4, 4, 5, 5, 6, 6, -1] if count == 4 else chain if count > 1 else [-1])
    tree = describe_tree(members, parent, units)._replace(outline=parent)
    neighbors = matrix_of([{(unit + 1) % size: 0.9} for unit in range(size)], size)
    taxonomy = Taxonomy(units, 20, neighbors, members.astype(bool), members, *tree, None)
    return StoredTaxonomy(taxonomy, fresh_ids(taxonomy, generation), names, [[] for _ in names])


LEARNED = learned()
MONEY, TRADE, RIVER, SEA, LAND, WATER, ROOT = LEARNED.ids


def store(base, taxonomy=LEARNED, decisions=()):
    """Make the taxonomy the base's, and apply standing decisions to it as a build does."""
    with change(base._graph, base.name, create=True) as draft:
        draft.manifest.language = "en"
        stage_taxonomy(draft, taxonomy)
        replay(draft, Review(list(decisions)))
    return base


def review(base, *rows):
    """Apply rows given as (id, decision, value), and return the taxonomy that results."""
    base.decide([Edit(*row) for row in rows])
    return base._ask(load_taxonomy)


def contents(base):
    """Every node and relationship of the taxonomy, but for what differs between two copies."""
    nodes = base.cypher(
        """MATCH (base:KbBase {name: $kb}) MATCH (n:KbNode {part: base.taxonomy}) WHERE NOT n:KbBlock
        RETURN labels(n) AS labels, properties(n) AS node,
          [(n)-[r]->(m) | [type(r), coalesce(m.id, m.number), properties(r)]] AS links"""
    )
    unstable = {"part", "kb", "learned"}
    return sorted(
        str(
            (
                sorted(row["labels"]),
                sorted((k, v) for k, v in row["node"].items() if k not in unstable and not _is_made(k, row)),
                "learned" in row["node"],
                sorted((kind, str(end), sorted(values.items())) for kind, end, values in row["links"]),
            )
        )
        for row in nodes
    )


def _is_made(name, row):
    """Numbers are handed out in the order in which things are made."""
    return name == "number" and row["node"]["number"] >= len(LEARNED.term_ids)


def members(stored):
    return {entry.id: set(entry.members) for entry in listing_of(stored).outline if entry.members}
