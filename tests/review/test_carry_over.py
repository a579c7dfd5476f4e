from kb.review.carry_over import keep_clusters
from kb.review.rows import rows_of
from kb.review.stable_ids import listing_of
from tests.review.tiny import LEARNED, MONEY, SEA, learned


def kept(ids, clusters):
    old = [entry for entry in listing_of(LEARNED).outline if entry.id in ids]
    taxonomy, places = keep_clusters(old, learned(clusters).taxonomy)
    terms = [{taxonomy.units.names[unit] for unit in row} for row in rows_of(taxonomy.members)]
    return terms, places, taxonomy.hierarchy.parent


def test_an_accepted_cluster_takes_no_new_members_and_those_stand_beside_it():
    terms, places, parent = kept({SEA}, [["ship", "boat", "wave", "tide", "bank"], ["bank", "loan"]])
    assert terms == [{"ship", "boat", "wave"}, {"bank", "loan"}, {"tide"}]
    assert places == {0: SEA}
    assert parent[0] == parent[2] != parent[1]


def test_an_accepted_cluster_that_nothing_continues_stays_beside_its_like():
    others = [f"word {number}" for number in range(9)]
    terms, places, parent = kept({MONEY}, [["ship", "boat"], ["loan", "debt", *others]])
    assert (terms[2], places) == ({"loan", "debt"}, {2: MONEY})
    assert parent[1] == parent[2] != parent[0]


def test_the_only_cluster_can_get_a_sibling():
    terms, _, parent = kept({SEA}, [["ship", "boat", "tide"]])
    assert (terms, parent.tolist()) == ([{"ship", "boat"}, {"tide"}], [2, 2, -1])


def test_a_cluster_with_no_term_left_goes():
    assert kept({SEA}, [["bank", "loan"]])[1] == {}
