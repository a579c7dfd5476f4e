import pytest

from kb.errors import InputError, NotFoundError
from tests import sample


def test_a_term_shows_its_own_topic(built):
    term = built.term("judge")
    assert set(term.senses[0].members) <= set(sample.TOPICS["court"])
    assert term.neighbors[0].term in sample.TOPICS["court"]
    assert [n.score for n in term.neighbors] == sorted((n.score for n in term.neighbors), reverse=True)
    texts = {each.id: each.text for each in sample.documents()}
    assert term.examples
    assert all("judge" in each.text and each.text in texts[each.document] for each in term.examples)


@pytest.mark.parametrize(("typed", "name"), [("Banks", "bank"), ("INTEREST  RATES", "interest rate")])
def test_a_word_is_looked_up_as_the_corpus_was(built, typed, name):
    assert built.term(typed).term == name


def test_every_name_finds_its_unit(built):
    names = [each.term for each in built.terms()]
    assert [built.term(name).term for name in names] == names
    assert [each.term for each in built.terms(3)] == names[:3]


def test_an_unknown_word_gets_suggestions(built):
    with pytest.raises(NotFoundError, match=r'"morgage" is not a term of .* Did you mean: mortgage'):
        built.term("morgage")


def test_the_tree_holds_every_cluster_depth_first(built):
    nodes = built.tree(depth=99)
    assert sum(bool(node.members) for node in nodes) == built.info().clusters
    ids = [node.id for node in nodes]
    assert all(ids.index(node.parent) < place for place, node in enumerate(nodes) if place)
    assert {node.level for node in built.tree(depth=1)} == {0, 1}
    assert built.tree(node=nodes[1].id, depth=1)[0] == nodes[1]


def test_the_way_to_a_word_ends_in_its_senses(built):
    way = built.tree("bank")
    assert way[0].parent is None
    assert {node.id for node in way if node.members} == {
        id_ for sense in built.term("bank").senses for id_ in sense.clusters
    }


def test_wrong_arguments_are_named(built):
    with pytest.raises(NotFoundError, match="no node"):
        built.tree(node="c0")
    with pytest.raises(InputError, match="at least 1"):
        built.terms(0)
    with pytest.raises(InputError, match="lin, resnik"):
        built.similarity("judge", "jury", "cosine")
