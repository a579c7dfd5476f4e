import random

import networkx as nx
import pytest

from kb.relations.reduction import reduce_links


@pytest.mark.parametrize("seed", range(30))
def test_what_is_kept_is_acyclic_and_its_own_transitive_reduction(seed):
    pick = random.Random(seed)
    links = [(*pick.sample(range(12), 2), pick.uniform(0.5, 1)) for _ in range(40)]
    links.sort(key=lambda link: -link[2])
    graph = nx.DiGraph(list(reduce_links(links)))
    assert nx.is_directed_acyclic_graph(graph)
    assert set(nx.transitive_reduction(graph).edges) == set(graph.edges) <= {link[:2] for link in links}
    assert nx.has_path(graph, *links[0][:2])


def test_a_cycle_loses_its_least_sure_link():
    assert reduce_links([(0, 1, 0.9), (1, 2, 0.8), (2, 0, 0.7)]) == {(0, 1), (1, 2)}


def test_a_doubtful_link_between_general_terms_does_not_replace_sure_ones():
    sure = [(kind, parent, 0.9) for kind in (0, 1) for parent in (8, 9)]
    assert reduce_links([*sure, (8, 9, 0.52)]) == {link[:2] for link in sure}
    assert reduce_links([*sure, (8, 9, 0.8)]) == {(0, 8), (1, 8), (8, 9)}
