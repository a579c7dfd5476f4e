import numpy as np
import pytest
from scipy.sparse import csr_array

from kb.taxonomy import topics
from kb.taxonomy.hierarchy import Ancestry
from kb.taxonomy.model import TopicEvidence
from kb.taxonomy.probability import build_hierarchy
from kb.taxonomy.topics import Texts, key_terms
from kb.taxonomy.tree import cut_through, cut_tree
from kb.util.sparse import incidence

#         6
#       4   5
#      0 1 2 3
PARENT = np.array([4, 4, 5, 5, 6, 6, -1])


def test_a_text_is_cut_into_equal_passages_and_an_empty_one_has_one():
    size = topics.PASSAGE_MENTIONS
    term = np.repeat([0, 1, 2, 0], [size, size, size, 5])
    passages = topics._cut(Texts(term, np.array([0, 3 * size, 3 * size, len(term)]), np.zeros(3)), 3)
    assert passages.text.tolist() == [0, 0, 0, 1, 2]
    assert passages.counts.toarray().tolist() == [*(size * np.eye(3)).tolist(), [0, 0, 0], [5, 0, 0]]


def test_a_cluster_that_only_opens_texts_counts_for_little():
    place = np.tile(np.arange(5), 100)
    cluster = np.where(place == 0, 0, 1 + np.arange(500) % 2)
    weights = topics._cluster_weights(csr_array(np.eye(3)[cluster]), place, np.full(500, 5))
    assert weights.tolist() == [pytest.approx(0, abs=0.01), 1, 1]


def test_key_terms_are_common_in_a_topic_and_rare_outside():
    # The units: one in every passage, one in all of the left half's, one in a few of those, one on the right.
    counts = csr_array(np.array([[10, 10, 2, 0], [10, 10, 0, 0], [10, 0, 0, 9], [10, 1, 0, 9]], float))
    evidence = TopicEvidence(np.ones(4), np.eye(4), np.full(4, 10.0), counts)
    found = key_terms(
        evidence, build_hierarchy(incidence([[0], [1], [2], [3]], 4), PARENT), np.zeros(4, bool)
    )
    assert (found[4].tolist(), found[5][0]) == ([1, 2], 3)
    assert 6 not in found


@pytest.mark.parametrize(
    ("count", "expected"), [(1, [6]), (2, [4, 5]), (3, [2, 3, 4]), (4, [0, 1, 2, 3]), (9, [0, 1, 2, 3])]
)
def test_a_cut_undoes_the_last_merges(count, expected):
    assert cut_tree(Ancestry(PARENT), np.arange(7), count).tolist() == expected


def test_a_cut_passes_over_a_node_with_too_many_children():
    tree = Ancestry(np.array([5, 5, 6, 6, 6, 7, 7, -1]))
    assert cut_tree(tree, np.arange(8), 3).tolist() == [0, 1, 6]


@pytest.mark.parametrize(
    ("cut", "node", "expected"),
    [([4, 5], 5, [4, 5]), ([6], 2, [2, 3, 4]), ([0, 1, 2, 3], 4, [2, 3, 4]), ([4, 5], 6, [6])],
)
def test_a_cut_is_moved_to_hold_a_node(cut, node, expected):
    assert cut_through(Ancestry(PARENT), np.array(cut), node).tolist() == expected
