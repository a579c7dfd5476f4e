import random
from itertools import combinations

import networkx as nx
import pytest

from kb.concepts.formats.read import read_dictionary
from kb.concepts.inventory import form_concepts
from kb.concepts.synonym_graph import LARGEST_CONCEPT
from kb.settings import Method
from tests.concepts.samples import thesaurus, write_wordnet


def concepts_of(word, dictionary, method=Method.DEFAULT):
    inventory = form_concepts(dictionary, method)
    row = inventory.words.index(word)
    concepts = inventory.concept[inventory.bounds[row] : inventory.bounds[row + 1]]
    return [set(inventory.member_words[concept]) for concept in concepts]


def mutual(*words):
    return [f"{word}: {' '.join(other for other in words if other != word)}" for word in words]


def literal_concepts(entries):
    """Section 3 of the paper, word for word."""
    graph = nx.empty_graph(entry.id for entry in entries)
    for sense in entries:
        for word in sense.synonyms:
            context = {sense.word, *sense.synonyms} - {word}
            overlaps = {
                other.id: len(context & set(other.synonyms)) for other in entries if other.word == word
            }
            if any(overlaps.values()):
                graph.add_edge(sense.id, max(overlaps, key=overlaps.get))
    return set(map(frozenset, nx.connected_components(graph)))


def random_thesaurus(seed):
    pick, words = random.Random(seed), "abcdefghijkl"
    heads = [*words, *pick.choices(words, k=12)]
    return thesaurus(
        *(f"{w}: {' '.join(pick.sample(words.replace(w, ''), pick.randint(0, 4)))}" for w in heads)
    )


@pytest.mark.parametrize("seed", range(20))
def test_the_papers_concepts_equal_a_literal_transcription(seed):
    dictionary = random_thesaurus(seed)
    inventory = form_concepts(dictionary, Method.PAPER)
    found = {
        frozenset(id_ for id_, its in zip(inventory.ids, inventory.concept, strict=True) if its == concept)
        for concept in range(inventory.concepts)
    }
    assert found == literal_concepts(dictionary.entries)


@pytest.mark.parametrize("seed", range(10))
def test_links_connect_each_concept_and_no_word_is_twice_in_one(seed):
    inventory = form_concepts(random_thesaurus(seed), Method.DEFAULT)
    graph = nx.empty_graph(len(inventory.ids))
    graph.add_edges_from(inventory.links.tolist())
    for senses in map(list, nx.connected_components(graph)):
        assert len(set(inventory.concept[senses])) == 1
        assert len(set(inventory.word[senses])) == len(senses)
    assert nx.number_connected_components(graph) == inventory.concepts


def test_an_undivided_list_is_split_by_default_only():
    dictionary = thesaurus(
        "avocat: défenseur juriste plaideur fruit poire",
        *mutual("avocat", "défenseur", "juriste", "plaideur")[1:],
        *mutual("avocat", "fruit", "poire")[1:],
    )
    assert concepts_of("avocat", dictionary) == [
        {"avocat", "défenseur", "juriste", "plaideur"},
        {"avocat", "fruit", "poire"},
    ]
    assert len(*concepts_of("avocat", dictionary, Method.PAPER)) == 6


def test_a_list_is_not_split_for_lack_of_evidence():
    dictionary = thesaurus("car: auto automobile motorcar machine")
    assert concepts_of("motorcar", dictionary) == [{"car", "auto", "automobile", "motorcar", "machine"}]


def test_a_chain_of_near_synonyms_is_cut():
    dictionary = thesaurus(*(f"w{n}: w{(n - 1) % 300} w{(n + 1) % 300}" for n in range(300)))
    assert len(*concepts_of("w0", dictionary, Method.PAPER)) == 300
    assert 2 <= len(*concepts_of("w0", dictionary)) <= 3


def test_no_concept_grows_past_the_limit():
    words = [f"w{n}" for n in range(LARGEST_CONCEPT + 30)]
    lines = [f"{word}: {' '.join(words[:n] + words[n + 2 :])}" for n, word in enumerate(words)]
    assert max(map(len, form_concepts(thesaurus(*lines), Method.DEFAULT).member_words)) <= LARGEST_CONCEPT


@pytest.mark.parametrize("method", Method)
def test_related_words_link_concepts_and_never_join_them(method):
    dictionary = thesaurus("hot: warm -cold", "warm: hot -cold", "cold: chilly -hot", "chilly: cold")
    assert concepts_of("hot", dictionary, method) == [{"hot", "warm"}]
    assert form_concepts(dictionary, method).related.toarray().tolist() == [[0, 1], [1, 0]]


def test_synsets_repeated_under_each_word_come_out_as_they_were():
    synsets = [("go", "move", "travel"), ("go", "move"), ("move", "touch", "affect"), ("go", "turn")]
    inventory = form_concepts(
        thesaurus(*(line for words in synsets for line in mutual(*words))), Method.DEFAULT
    )
    assert sorted(map(sorted, inventory.member_words)) == sorted(map(sorted, synsets))
    assert all(a != b for a, b in combinations(inventory.concept_ids, 2))


@pytest.mark.parametrize("method", Method)
def test_wordnets_senses_are_in_its_order_with_nouns_first(tmp_path, method):
    dictionary = read_dictionary(write_wordnet(tmp_path))
    assert concepts_of("bank", dictionary, method) == [{"bank"}, {"bank", "depository"}, {"bank"}]
