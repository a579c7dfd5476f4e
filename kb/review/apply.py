"""The taxonomy that results from a learned one and a person's decisions."""

from collections.abc import Sequence
from dataclasses import fields, replace
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from kb.errors import InputError
from kb.review.plan import Plan
from kb.review.records import Decision, Verb
from kb.review.rows import Row, matrix_of, poles_within, rows_of
from kb.review.stored import StoredTaxonomy
from kb.taxonomy.hierarchy import NO_NODE
from kb.taxonomy.model import ContextVectors, Taxonomy, Units
from kb.taxonomy.tree import describe_tree
from kb.terms.vocabulary import Form, with_name
from kb.util.arrays import Bools, Ints


class Outcome(NamedTuple):
    stored: StoredTaxonomy
    decisions: list[Decision]
    """As given, with the reason for each that does not apply."""
    stop_terms: list[str]
    """Every spelling of the rejected terms, which texts must not bring back as unknown words."""


def apply_decisions(learned: StoredTaxonomy, decisions: Sequence[Decision]) -> Outcome:
    """Edit units and clusters, drop the nodes left empty, and derive P(C) again.

    The other nodes keep their ids and their places, and their labels unless something under them changed.
    """
    plan, old = Plan(learned, decisions), learned.taxonomy
    units, kept = _edit_units(old, plan)
    before = rows_of(old.members)
    after = _edit_members(before, plan)
    alive = _above(old, [bool(row) for row in after])
    if not alive.any():
        raise InputError("These decisions would leave no cluster at all, so none was applied.")
    touched = _above(
        old, [a != b or not plan.names.keys().isdisjoint(a) for a, b in zip(after, before, strict=True)]
    )

    unit_of = {unit: number for number, unit in enumerate(kept.tolist())}
    nodes = np.flatnonzero(alive)
    node_of = np.append(np.cumsum(alive) - 1, NO_NODE)  # The last place maps NO_NODE to itself.

    def renumbered(rows: list[Row]) -> list[Row]:
        pairs = zip(rows, alive, strict=False)
        return [{unit_of[u]: value for u, value in row.items() if u in unit_of} for row, on in pairs if on]

    rows = renumbered(after)
    members = matrix_of(rows, len(kept))
    tree = describe_tree(members, node_of[old.hierarchy.parent[nodes]], units)
    labels = [new if touched[n] else old.labels[n] for n, new in zip(nodes, tree.labels, strict=True)]
    for node, decision in [*plan.accepted_clusters.items(), *plan.labelled_nodes.items()]:
        if not alive[node]:
            plan.lapsed[decision] = f"{decision.id} has no terms left"
        elif decision.decision == Verb.LABEL:
            labels[node_of[node]] = decision.value

    taxonomy = replace(
        old,
        units=units,
        neighbors=_among(old.neighbors, kept),
        poles=poles_within(renumbered(rows_of(old.poles)), rows, len(kept)),
        members=members,
        hierarchy=tree.hierarchy,
        labels=labels,
        outline=node_of[old.outline[nodes]],
        mean_lin=tree.mean_lin,
        contexts=old.contexts
        and ContextVectors(_among(old.contexts.weights, kept), _among(old.contexts.scp, kept)),
    )
    stored = StoredTaxonomy(
        taxonomy,
        [learned.ids[node] for node in nodes],
        [learned.examples[unit] for unit in kept],
        frozenset(unit_of[unit] for unit in plan.accepted_units),
        frozenset(int(node_of[node]) for node in plan.accepted_clusters if alive[node]),
    )
    marked = [replace(decision, lapsed=plan.lapsed.get(decision)) for decision in decisions]
    return Outcome(stored, marked, _stop_terms(old.units, plan, decisions))


def _edit_units(taxonomy: Taxonomy, plan: Plan) -> tuple[Units, Ints]:
    """Return the units that remain, the most frequent first, and the number that each had.

    A merge adds counts and forms. The target keeps its own vectors, so its similarities stay true.
    """
    old = taxonomy.units
    names, forms = list(old.names), list(old.forms)
    frequency, documents = old.frequency.astype(np.int64), old.document_frequency.astype(np.int64)
    for unit, target in enumerate(plan.fate):
        if target is not None and target != unit:
            forms[target] = forms[target] + [form._replace(kind="merged") for form in _spellings(old, unit)]
            frequency[target] += frequency[unit]
            documents[target] = min(documents[target] + documents[unit], taxonomy.documents)
    for unit, name in plan.names.items():
        names[unit] = name
        forms[unit] = list(dict.fromkeys(forms[unit] + _spellings(old, unit)))
    edited = replace(old, names=names, forms=forms, frequency=frequency, document_frequency=documents)

    kept = np.array([unit for unit, target in enumerate(plan.fate) if target == unit], np.int64)
    kept = kept[np.argsort(-frequency[kept], kind="stable")]

    def take(column: Any) -> Any:
        return [column[unit] for unit in kept] if isinstance(column, list) else column[kept]

    return Units(*(take(getattr(edited, column.name)) for column in fields(Units))), kept


def _spellings(units: Units, unit: int) -> list[Form]:
    return with_name(units.names[unit], units.forms[unit])


def _edit_members(learned: list[Row], plan: Plan) -> list[Row]:
    """A merge's target gains the senses of both. A term that moves into a cluster is an average member."""
    edited: list[Row] = [{} for _ in learned]
    for cluster, row in enumerate(learned):
        if cluster not in plan.rejected_clusters:
            for unit, membership in row.items():
                if (target := plan.fate[unit]) is not None and target not in plan.moves:
                    edited[cluster][target] = max(membership, edited[cluster].get(target, membership))
    for unit, clusters in plan.moves.items():
        for cluster in clusters:
            edited[cluster][unit] = learned[cluster].get(unit, fmean(learned[cluster].values()))
    return edited


def _above(taxonomy: Taxonomy, marked: list[bool]) -> Bools:
    """Return, for each node, whether it is a marked cluster or has one under it."""
    marks = np.zeros(len(taxonomy.labels), np.int64)
    marks[: len(marked)] = marked
    return taxonomy.hierarchy.ancestry.totals(marks) > 0


def _among(matrix: csr_array, units: Ints) -> csr_array:
    return csr_array(matrix[units][:, units])


def _stop_terms(units: Units, plan: Plan, decisions: Sequence[Decision]) -> list[str]:
    gone = (unit for unit, target in enumerate(plan.fate) if target is None)
    named = {d.id for d in decisions if (d.kind, d.decision) == ("term", Verb.REJECT)}
    return sorted(named.union(form.text for unit in gone for form in _spellings(units, unit)))
