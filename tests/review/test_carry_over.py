from kb.review.apply import apply_decisions
from kb.review.carry_over import follow_names, keep_clusters
from kb.review.rows import rows_of
from tests.review.tiny import LEARNED, MONEY, SEA, learned, review


def kept(ids, clusters):
    taxonomy, places = keep_clusters(LEARNED, ids, learned(clusters).taxonomy)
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


def test_decisions_follow_a_new_spelling_but_not_into_another_term():
    standing, _ = review(("loan", "reject"), ("boat", "reject"), ("debt", "merge", "bank"))
    new = learned([["loans", "ship", "Bank", "debt"]], forms={"loans": "loan", "ship": "boat"})
    followed = follow_names(standing, LEARNED.taxonomy.units, new.taxonomy.units)
    assert [(each.id, each.value) for each in followed.decisions] == [
        ("loans", ""),
        ("boat", ""),
        ("debt", "Bank"),
    ]
    reasons = [each.lapsed for each in apply_decisions(new, followed.decisions).decisions]
    assert reasons == [None, '"boat" is now a form of "ship"', None]


def test_a_lapsed_decision_finds_its_term_when_that_returns_under_another_name():
    standing, _ = review(("loan", "accept"))
    without, again = learned([["ship"]]), learned([["loans", "ship"]], forms={"loans": "loan"})
    assert follow_names(standing, without.taxonomy.units, again.taxonomy.units).decisions[0].id == "loans"


def test_a_decision_does_not_follow_to_a_name_that_has_its_own():
    standing, _ = review(("loan", "reject"), ("debt", "accept"))
    without_debt, joined = learned([["loan", "ship"]]), learned([["debt", "ship"]], forms={"debt": "loan"})
    followed = follow_names(standing, without_debt.taxonomy.units, joined.taxonomy.units)
    reasons = [each.lapsed for each in apply_decisions(joined, followed.decisions).decisions]
    assert reasons == ['"loan" is now a form of "debt"', None]
