from kb.review.stable_ids import continuations, continued_ids, continued_term_ids, listing_of
from tests.review.tiny import CLUSTERS, LAND, LEARNED, ROOT, WATER, learned


def test_a_continuation_holds_half_the_old_terms_and_does_not_swallow_them():
    old = [set("abcd"), set("efgh"), set("ij")]
    new = [set("ijklmnopq"), set("exyz"), set("abxy")]
    assert continuations(old, new) == {0: 2}


def test_a_split_or_a_fusion_passes_on_one_id():
    assert continuations([set("abcdef")], [set("abc"), set("cdef")]) == {0: 1}
    assert continuations([set("abc"), set("cdef")], [set("abcdef")]) == {1: 0}
    assert continuations([], [set("a")]) == {}


def test_clusters_and_topics_are_followed_wherever_they_now_stand():
    new = learned(CLUSTERS[::-1], generation=1)
    found = continued_ids(listing_of(LEARNED), listing_of(new), {})
    assert [found[id_] for id_ in new.ids] == [*LEARNED.ids[3::-1], WATER, LAND, ROOT]
    assert set(new.ids).isdisjoint(LEARNED.ids)


def test_a_term_keeps_its_id_under_a_new_spelling_but_does_not_give_it_to_another_term():
    new = learned([["loans", "ship", "Bank", "tide"]], forms={"loans": "loan", "ship": "boat"})
    ids = continued_term_ids(["boat", *LEARNED.term_ids], new.taxonomy.units)
    assert ids == ["loan", "ship", "bank", "tide"]
