import random
from contextlib import suppress

import pytest

from kb.errors import InputError
from kb.graph.decisions import rejected_terms
from kb.graph.draft import change
from kb.graph.edits import forget_terms
from kb.review.stable_ids import listing_of
from tests.review.tiny import (
    LAND,
    LEARNED,
    MONEY,
    RIVER,
    ROOT,
    SEA,
    TRADE,
    WATER,
    contents,
    members,
    review,
    store,
)


def by_id(result, values):
    return dict(zip(result.ids, values, strict=True))


def parents(result):
    return {entry.id: entry.parent for entry in listing_of(result).outline}


def test_accepting_changes_nothing_else(tiny):
    result = review(tiny, ("loan", "accept"), (SEA, "accept"), (LAND, "accept"))
    assert listing_of(result) == listing_of(LEARNED)
    assert [result.taxonomy.units.names[unit] for unit in result.accepted_units] == ["loan"]
    assert {result.ids[node] for node in result.accepted_nodes} == {SEA, LAND}


def test_a_rejected_term_leaves_clusters_labels_and_neighbours(tiny):
    result = review(tiny, ("bank", "reject"))
    assert members(result)[MONEY] == {"loan", "debt"}
    assert not any("bank" in label for label in result.taxonomy.labels)
    assert result.taxonomy.neighbors.nnz == LEARNED.taxonomy.neighbors.nnz - 2
    assert by_id(result, result.taxonomy.hierarchy.probability)[LAND] == pytest.approx(4 / 9)
    assert tiny._ask(rejected_terms) == ("bank", "banks")


def test_emptied_nodes_go_and_the_others_keep_their_ids(tiny):
    result = review(tiny, (MONEY, "reject"), ("shop", "reject"), ("price", "reject"))
    assert result.ids == [RIVER, SEA, WATER, ROOT]
    assert result.taxonomy.labels[:3] == [LEARNED.taxonomy.labels[node] for node in (2, 3, 5)]
    assert "loan" in result.taxonomy.units.names


def test_a_merged_term_gives_its_target_its_forms_counts_and_senses(tiny):
    result = review(tiny, ("boat", "merge", "ship"), ("ship", "merge", "shop"))
    units = result.taxonomy.units
    shop = units.names.index("shop")
    merged = {form.text for form in units.forms[shop] if form.kind == "merged"}
    assert merged == {"boat", "boats", "ship", "ships"}
    assert units.frequency[shop] == 70 + 30 + 20
    assert members(result)[SEA] == {"shop", "wave"}


def test_a_moved_term_has_only_the_senses_named(tiny):
    result = review(tiny, ("bank", "move", f"{MONEY}, {TRADE}"))
    assert [id_ for id_, terms in members(result).items() if "bank" in terms] == [MONEY, TRADE]
    assert (result.taxonomy.poles.astype(int) - result.taxonomy.members.astype(bool).astype(int)).max() == 0


def test_labels_name_terms_clusters_and_topics(tiny):
    result = review(tiny, ("ship", "label", "Vessel"), (MONEY, "label", "Finance"), (WATER, "label", "Water"))
    labels = by_id(result, result.taxonomy.labels)
    assert (labels[MONEY], labels[WATER]) == ("Finance", "Water")
    assert "Vessel" in members(result)[SEA]
    assert "Vessel" in labels[SEA].split(", ")


def test_clusters_and_topics_merge_and_move(tiny):
    result = review(tiny, (TRADE, "merge", MONEY), (RIVER, "move", LAND))
    assert members(result)[MONEY] == {"bank", "loan", "debt", "shop", "price"}
    assert parents(result) == {MONEY: LAND, RIVER: LAND, SEA: WATER, LAND: ROOT, WATER: ROOT, ROOT: None}
    assert by_id(result, result.taxonomy.hierarchy.probability)[LAND] == pytest.approx(7 / 10)
    assert parents(review(tiny, (WATER, "merge", LAND)))[SEA] == LAND
    result = review(tiny, (WATER, "move", LAND))
    assert (by_id(result, result.taxonomy.hierarchy.depth)[SEA], result.taxonomy.hierarchy.height) == (3, 3)


def test_members_split_off_as_a_cluster_and_a_form_as_a_term(tiny):
    result = review(tiny, (SEA, "split", "boats; ship"), ("shore", "split", "shores"))
    (new,) = set(result.ids) - set(LEARNED.ids)
    assert (members(result)[SEA], members(result)[new], parents(result)[new]) == (
        {"wave"},
        {"boat", "ship"},
        WATER,
    )
    assert by_id(result, result.taxonomy.labels)[new] == "ship, boat"
    units = result.taxonomy.units
    frequency = dict(zip(units.names, units.frequency, strict=True))
    assert (frequency["shore"], frequency["shores"]) == (40 - 2, 2)


def test_an_added_term_can_be_placed_and_defined_and_be_broader(tiny):
    rows = [("vessel", "add, move", SEA), ("ship", "broader", "Vessel"), ("vessel", "define", "It floats.")]
    assert "vessel" in members(review(tiny, *rows, ("yacht", "add", "boat")))[SEA]
    query = "MATCH (a {kb: $kb})-[r:IS_A]->(b) RETURN [a.id, b.id, r.origin] AS link ORDER BY link"
    assert [row["link"] for row in tiny.cypher(query)] == [
        ["ship", "vessel", "review"],
        ["yacht", "boat", "review"],
    ]
    review(tiny, ("yacht", "not broader", "boat"), ("vessel", "merge", "boat"))
    assert [row["link"] for row in tiny.cypher(query)] == [["ship", "boat", "review"]]


def test_one_cluster_must_remain(tiny):
    with pytest.raises(InputError, match="no cluster at all"):
        review(tiny, *[(id_, "reject") for id_ in (MONEY, TRADE, RIVER, SEA)])


def test_a_forgotten_term_is_nowhere_even_after_undoing(new_base):
    base = store(new_base())
    review(base, ("debt", "merge", "loan"), (MONEY, "label", "Finance"), ("loan", "broader", "bank"))
    with change(base._graph, base.name) as draft:
        forget_terms(draft, ["bank"], ["debts"])
    assert [each.decision for each in base.decisions() if each.lapsed] == ["broader"]
    review(base, ("debt", "undo"), (MONEY, "undo"), ("loan", "undo"))
    assert [node for node in contents(base) if "bank" in node or "debts" in node] == []
    assert not any(finding.violations for finding in base.check())


@pytest.mark.parametrize("seed", range(3))
def test_decisions_one_by_one_give_what_a_build_makes_of_them_all(tiny, new_base, seed):
    pick, names = random.Random(seed), [*LEARNED.term_ids, "new"]
    for _ in range(30):
        term, other = pick.sample(names, 2)
        cluster, second = pick.sample(LEARNED.ids[:4], 2)
        node, topic = pick.choice(LEARNED.ids), pick.choice(LEARNED.ids[4:])
        choices = [(term, "reject"), (term, "accept"), (term, "merge", other), (term, "move", cluster)]
        choices += [(term, "label", other.upper()), (term, "label", f"new {other}"), (term, "undo")]
        choices += [(cluster, "reject"), (cluster, "merge", second), (node, "move", topic), (node, "undo")]
        choices += [(node, "merge", topic), (cluster, "split", term), (term, "split", term + "s")]
        with suppress(InputError):
            review(tiny, pick.choice([*choices, ("new", "add"), (term, "broader", other)]))
    assert contents(store(new_base(), decisions=tiny.decisions())) == contents(tiny)


def test_a_cycle_of_broader_terms_is_refused(tiny):
    review(tiny, ("ship", "broader", "boat"), ("boat", "broader", "wave"))
    with pytest.raises(InputError, match="cycle of broader terms: wave → ship → boat → wave"):
        review(tiny, ("wave", "broader", "ship"))
