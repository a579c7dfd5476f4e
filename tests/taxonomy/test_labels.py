import numpy as np

from kb.taxonomy.labels import EMPTY
from kb.taxonomy.tree import describe_tree
from kb.util.sparse import incidence, pattern
from tests.taxonomy.samples import random_tree, units_of


def labels_of(names, groups, vectors=None):
    vectors = np.ones((len(names), 1), np.float32) if vectors is None else np.float32(vectors)
    units = units_of(names, vectors, list(range(100, 100 - len(names), -1)))
    members = pattern(incidence(groups, len(names)))
    return describe_tree(members, random_tree(0, len(groups)), units).labels


def test_a_label_holds_one_form_of_a_word():
    names = ["game", "gamer", "gaming", "video game", "console", "Xbox", "Halo"]
    assert labels_of(names, [list(range(7))]) == ["game, console, Xbox"]


def test_siblings_begin_with_different_terms():
    labels = labels_of(["oil", "gas", "price", "barrel", "pipeline"], [[0, 1, 2, 3], [0, 1, 4]])
    assert labels[:2] == ["oil, gas, price", "gas, oil, pipeline"]


def test_the_root_is_named_after_its_largest_topics():
    labels = labels_of(["oil", "gas", "film"], [[2], [0, 1]], [[1, 0], [1, 0], [0, 1]])
    assert labels == ["film", "oil, gas", "oil, film"]


def test_equal_and_empty_clusters_have_different_labels():
    assert labels_of(["oil"], [[0], [0], []])[:3] == ["oil", "oil (2)", EMPTY]
