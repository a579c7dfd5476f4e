import random

import pytest

from kb.errors import InputError
from kb.review.stable_ids import listing_of
from tests.review.tiny import LAND, LEARNED, MONEY, RIVER, ROOT, SEA, TRADE, WATER, members, review


def stored(*rows):
    return review(*rows)[1].stored


def by_id(result, values):
    return dict(zip(result.ids, values, strict=True))


def test_accepting_changes_nothing_else():
    result = stored(("loan", "accept"), (SEA, "accept"))
    assert listing_of(result) == listing_of(LEARNED)
    assert [result.taxonomy.units.names[unit] for unit in result.accepted_units] == ["loan"]
    assert [result.ids[node] for node in result.accepted_nodes] == [SEA]


def test_a_rejected_term_leaves_clusters_labels_and_neighbours():
    _, (result, _, stop_terms) = review(("bank", "reject"))
    assert members(result)[MONEY] == {"loan", "debt"}
    assert not any("bank" in label for label in result.taxonomy.labels)
    assert result.taxonomy.neighbors.nnz == LEARNED.taxonomy.neighbors.nnz - 2
    assert by_id(result, result.taxonomy.hierarchy.probability)[LAND] == pytest.approx(4 / 9)
    assert stop_terms == ["bank", "banks"]


def test_emptied_nodes_go_and_the_others_keep_id_and_label():
    result = stored((MONEY, "reject"), ("shop", "reject"), ("price", "reject"))
    assert result.ids == [RIVER, SEA, WATER, ROOT]
    assert result.taxonomy.labels[:3] == [LEARNED.taxonomy.labels[node] for node in (2, 3, 5)]
    assert "loan" in result.taxonomy.units.names


def test_a_merged_term_gives_its_target_its_forms_counts_and_senses():
    result = stored(("boat", "merge", "ship"), ("ship", "merge", "shop"))
    units = result.taxonomy.units
    shop = units.names.index("shop")
    assert {form.text for form in units.forms[shop] if form.kind == "merged"} == {
        "boat",
        "boats",
        "ship",
        "ships",
    }
    assert (shop, units.frequency[shop]) == (0, 70 + 30 + 20)
    assert members(result)[SEA] == {"shop", "wave"}


def test_a_moved_term_has_only_the_senses_named():
    result = stored(("bank", "move", f"{MONEY}, {TRADE}"))
    assert [id_ for id_, terms in members(result).items() if "bank" in terms] == [MONEY, TRADE]
    assert (result.taxonomy.poles.astype(int) - result.taxonomy.members.astype(bool).astype(int)).max() == 0


def test_labels_name_terms_clusters_and_topics():
    result = stored(("ship", "label", "Vessel"), (MONEY, "label", "Finance"), (WATER, "label", "Water"))
    labels = by_id(result, result.taxonomy.labels)
    assert (labels[MONEY], labels[WATER]) == ("Finance", "Water")
    assert "Vessel" in members(result)[SEA]
    assert "ship" not in labels[SEA]


def test_one_cluster_must_remain():
    with pytest.raises(InputError, match="no cluster at all"):
        review(*[(id_, "reject") for id_ in (MONEY, TRADE, RIVER, SEA)])


@pytest.mark.parametrize("seed", range(10))
def test_any_decisions_leave_probabilities_true_and_can_be_repeated_and_undone(seed):
    pick, names, clusters = random.Random(seed), LEARNED.taxonomy.units.names, LEARNED.ids[:4]
    standing = None
    for _ in range(12):
        term, other = pick.sample(names, 2)
        cluster = pick.choice(clusters)
        choices = [(term, "reject"), (term, "accept"), (term, "merge", other), (term, "move", cluster)]
        choices += [(term, "label", other.upper()), (term, "label", f"new {other}"), (cluster, "reject")]
        row = pick.choice(choices)
        try:
            standing, (result, _, _) = review(row, before=standing)
        except InputError:
            continue
        assert review(row, before=standing)[0] == standing
        under = [set() for _ in result.ids]
        for node, terms in enumerate(members(result).values()):
            while node >= 0:
                under[node] |= terms
                node = result.taxonomy.hierarchy.parent[node]
        shares = [len(terms) / max(map(len, under)) for terms in under]
        assert result.taxonomy.hierarchy.probability.tolist() == pytest.approx(shares)
        assert all(shares)
    undone, (result, _, _) = review(*[(id_, "undo") for id_ in names + clusters], before=standing)
    assert (undone.decisions, listing_of(result)) == ([], listing_of(LEARNED))
