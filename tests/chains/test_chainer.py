import random
from itertools import combinations
from statistics import mean

import numpy as np
import pytest

from kb.chains.chainer import average_link
from kb.errors import InputError
from kb.settings import Measure
from tests.sample import ARTICLE, TOPICS, text_about

MIXED = " ".join(text_about(topic, seed=99, sentences=4) for topic in TOPICS)


def read(base, text, **options):
    return next(base.read([text], **options))


def term_sets(chains):
    return {frozenset(member.term for member in chain.members) for chain in chains}


def test_chains_keep_to_one_topic_and_hold_most_terms(built):
    chains = term_sets(built.chains(ARTICLE))
    assert all(terms <= set(TOPICS["court"]) or terms <= set(TOPICS["football"]) for terms in chains)
    assert sum(map(len, chains)) >= 12


@pytest.mark.parametrize("method", ["default", "paper"])
def test_chains_come_strongest_first_with_their_mentions(built, method):
    chains = built.chains(MIXED, method=method)
    assert [chain.score for chain in chains] == sorted((chain.score for chain in chains), reverse=True)
    for chain in chains:
        assert 0 <= chain.cohesion <= 1
        assert chain.label.startswith(chain.members[0].term)
        for member in chain.members:
            assert {MIXED[start:end] for start, end in member.mentions} == {member.term}
            assert member.cluster in {
                id_ for sense in built.term(member.term).senses for id_ in sense.clusters
            }


def test_the_default_does_not_depend_on_the_order_of_the_text(built):
    unambiguous = " ".join(text_about(topic, seed=99, sentences=8) for topic in ("court", "football"))
    lines = unambiguous.replace(". ", ".\n").split("\n")
    expected = [(chain.label, chain.score) for chain in built.chains("\n".join(lines))]
    for seed in range(5):
        random.Random(seed).shuffle(lines)
        assert [(chain.label, chain.score) for chain in built.chains("\n".join(lines))] == expected


def test_a_word_with_two_senses_is_in_two_chains(built):
    money = "The bank repaid the loan and the mortgage. The lender insured the debt with the bank."
    river = "The boat crossed the river near the bank. The flood washed the bank and the bridge."
    text = f"{money} {river}"
    found = {
        tuple(start < len(money) for start, _ in member.mentions): {other.term for other in chain.members}
        for chain in built.chains(text)
        for member in chain.members
        if member.term == "bank"
    }
    assert found.keys() == {(True, True), (False, False)}
    assert {"bank"} < found[True, True] <= set(TOPICS["money"])
    assert {"bank"} < found[False, False] <= set(TOPICS["river"])


def test_a_word_in_two_meanings_that_the_base_lacks_is_in_two_chains(built):
    court = "The judge and the jury saw the cell. The lawyer met the witness in the cell."
    football = "The striker and the referee left the cell. The goalkeeper met the coach in the cell."

    def uses(text):
        members = (member for chain in built.chains(text) for member in chain.members)
        return sorted([start < len(court) for start, _ in m.mentions] for m in members if m.term == "cell")

    assert uses(f"{court} {football}") == [[False, False], [True, True]]
    assert uses(f"{court} {court}") == [[True, True, False, False]]


def test_a_member_has_a_cluster_of_its_own_sense(built):
    text = " ".join(text_about(topic, seed=99, sentences=20) for topic in ("money", "river"))
    senses = built.term("bank").senses
    sense_at = {unit.start: unit.sense for unit in built.units(text, senses=True)}
    members = [member for chain in built.chains(text) for member in chain.members if member.term == "bank"]
    assert len(members) == 2
    for member in members:
        [sense] = {sense_at[start] for start, _ in member.mentions}
        assert member.cluster in senses[sense].clusters


@pytest.mark.parametrize("method", ["default", "paper"])
def test_a_repeated_word_that_the_base_lacks_still_chains(built, method):
    text = "The volcano woke. A dentist saw the volcano."
    [chain] = built.chains(text, method=method)
    assert [(m.term, m.cluster, m.mentions) for m in chain.members] == [
        ("volcano", None, [(4, 11), (36, 43)])
    ]


def test_unknown_words_chain_by_their_spelling(built):
    text = "The volcano erupted. They feared the volcanologist and the volcano. A dentist slept."
    assert term_sets(built.chains(text)) == {frozenset({"volcano", "volcanologist"})}


@pytest.mark.parametrize("method", ["default", "paper"])
def test_a_higher_constant_gives_smaller_chains(built, method):
    text = read(built, MIXED, method=method)
    loose, tight = (mean(len(chain.members) for chain in text.chains(constant=c)) for c in (0.01, 40))
    assert tight < loose


def test_the_papers_score_is_the_cohesion(built_by_paper):
    chains = built_by_paper.chains(MIXED)
    assert [chain.score for chain in chains] == [chain.cohesion for chain in chains]
    assert {member.term for chain in chains for member in chain.members} == {
        unit.term for unit in built_by_paper.units(MIXED)
    }


@pytest.mark.parametrize("measure", [each for each in Measure if each != Measure.DISTRIBUTIONAL])
def test_the_papers_chainer_keeps_topics_apart_under_every_measure(built, measure):
    chains = term_sets(read(built, ARTICLE, method="paper").chains(measure=measure))
    pairs = [pair for terms in chains for pair in combinations(terms, 2)]
    assert pairs
    assert all((a in TOPICS["court"]) == (b in TOPICS["court"]) for a, b in pairs)


@pytest.mark.parametrize(
    "options",
    [{"constant": 0}, {"constant": float("nan")}, {"measure": "distributional"}, {"measure": "wup"}],
    ids=str,
)
def test_a_setting_that_cannot_chain_is_refused(built, options):
    with pytest.raises(InputError):
        read(built, ARTICLE).chains(**options)


def literal_link(table, threshold, limit):
    groups = [[item] for item in range(len(table))]
    while True:
        pairs = [(a, b) for a, b in combinations(groups, 2) if len(a) + len(b) <= limit]
        best = max(pairs, key=lambda pair: table[np.ix_(*pair)].mean(), default=None)
        if best is None or table[np.ix_(*best)].mean() <= threshold:
            return [next(min(group) for group in groups if item in group) for item in range(len(table))]
        groups = [group for group in groups if group not in best] + [best[0] + best[1]]


@pytest.mark.parametrize(("threshold", "limit"), [(0, 99), (1, 99), (0, 4), (-99, 5)])
def test_merging_in_rounds_equals_merging_the_best_pair_each_time(threshold, limit):
    points = np.random.default_rng(0).normal(size=(10, 18, 4))
    tables, thresholds = points @ points.mT, threshold + np.arange(10) / 10
    expected = [literal_link(*each, limit) for each in zip(tables, thresholds, strict=True)]
    assert [average_link(*each, limit).tolist() for each in zip(tables, thresholds, strict=True)] == expected


def test_equal_similarities_fill_groups_up_to_the_limit():
    sizes = np.bincount(average_link(np.ones((10, 10)), 0.5, 4))
    assert sorted(sizes[sizes > 0]) == [2, 4, 4]
