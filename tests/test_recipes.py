"""Each recipe against the answer that Python gives."""

import random
import re
from itertools import combinations_with_replacement

import pytest

from kb.graph.statements import FOLDER
from kb.queries.cypher import recipes
from tests import sample

WORDS = ["bank", "loan", "river", "judge", "jury", "goal", "interest rate"]
NOUNS = sorted({word for words in sample.TOPICS.values() for word in words})


@pytest.fixture(scope="module")
def enriched(lasting_base, tmp_path_factory):
    """A base with another form of a term, a dictionary and saved chains."""
    dictionary = tmp_path_factory.mktemp("recipes") / "synonyms.txt"
    dictionary.write_text("bank, lender\nbank, shore\nloan, mortgage\nriver, stream\nboat, vessel\n")
    base = lasting_base()
    plural = sample.Document("plural", "The boats crossed the river. The boats passed the bridge.")
    base.build([*sample.documents(), plural], language="en", synonyms=dictionary)
    base.save_chains({"article": base.chains(sample.ARTICLE)})
    base.save_chains({"7": base.chains(sample.text_about("court"))})
    return base


def columns(rows, *names):
    return [tuple(row[name] for name in names) for row in rows]


def test_top_and_children_walk_the_whole_outline(either):
    root, *nodes = either.tree(depth=100)
    top = either.cypher("top")
    assert columns(top, "id", "children") == [(n.id, n.children) for n in nodes if n.parent == root.id]
    for above in [root, *nodes]:
        rows = either.cypher("children", {"id": above.id})
        below = [(n.id, n.label, n.probability, n.members) for n in nodes if n.parent == above.id]
        assert columns(rows, "id", "label", "probability", "members") == below


@pytest.mark.parametrize("word", WORDS)
def test_senses_neighbors_paths_and_poles(either, word):
    term, asked = either.term(word), {"word": word.upper()}
    fields = "cluster", "label", "membership", "members", "clusters", "share"
    senses = [tuple(getattr(sense, field) for field in fields) for sense in term.senses]
    assert columns(either.cypher("senses", asked), *fields) == senses
    assert either.cypher("neighbors", asked) == [vars(neighbor) for neighbor in term.neighbors]

    ways = {None: []}
    for node in either.tree(word):
        ways[node.id] = [*ways[node.parent], node.label]
    clusters = {node.id: node.members for node in either.tree(word) if node.members}
    assert dict(columns(either.cypher("path", asked), "cluster", "path")) == {
        id_: ways[id_] for id_ in clusters
    }

    poles = either.cypher("poles", asked)
    assert len(poles) == len(clusters)
    for row in poles:
        assert row["pole"]
        assert sorted(row["pole"] + row["joined"]) == sorted(clusters[row["cluster"]])


def test_a_form_finds_its_term_and_an_unknown_word_nothing(enriched):
    assert enriched.cypher("senses", {"word": "Boats"}) == enriched.cypher("senses", {"word": "boat"}) != []
    assert enriched.cypher("senses", {"word": "' OR true //"}) == []
    assert enriched.cypher("senses", {"word": 747}) == []


def test_polysemous(either):
    terms = [either.term(ranked.term) for ranked in either.terms()]
    expected = {term.term: [sense.label for sense in term.senses] for term in terms if len(term.senses) > 1}
    assert dict(columns(either.cypher("polysemous"), "term", "senses")) == expected


def test_lin_and_ancestor(either):
    for a, b in combinations_with_replacement(WORDS, 2):
        pair = either.similarity(a, b)
        (row,) = either.cypher("lin", {"a": a, "b": b})
        assert row == {
            "score": pytest.approx(pair.score),
            "ancestor": pair.ancestor.label,
            "aSense": pair.a_sense.label,
            "bSense": pair.b_sense.label,
        }
        lowest = either.cypher("ancestor", {"a": a, "b": b})[0]
        assert lowest["probability"] == either.similarity(a, b, "resnik").ancestor.probability


@pytest.mark.parametrize("constant", [0.5, 1.5, 7.0])
def test_chains_in_cypher_are_the_papers(either, constant):
    recipe = recipes()["chains"].cypher.replace("7.0 AS constant", f"{constant} AS constant")
    for seed in range(8):
        words = random.Random(seed).sample(NOUNS, 14)
        (text,) = either.read([" ".join(f"They saw the {word}." for word in words)], method="paper")
        expected = [
            sorted((m.term, m.cluster) for m in chain.members) for chain in text.chains(constant=constant)
        ]
        rows = either.cypher(recipe, {"words": [*words, "zzz", words[0]]})
        assert sorted(sorted(zip(row["words"], row["clusters"], strict=True)) for row in rows) == sorted(
            expected
        )
    assert either.cypher("chains", {"words": []}) == []


def test_saved_chains(enriched):
    saved = enriched.saved_chains()
    for document in ("article", 7):
        rows = enriched.cypher("saved_chains", {"document": document})
        expected = [(c.label, c.score, [m.term for m in c.members]) for c in saved[str(document)]]
        assert columns(rows, "label", "score", "terms") == expected
    holding = {
        (document, chain.label, len(member.mentions))
        for document, chains in saved.items()
        for chain in chains
        for member in chain.members
        if member.term == "witness"
    }
    assert holding
    assert (
        set(columns(enriched.cypher("chains_with", {"word": "witness"}), "document", "label", "mentions"))
        == holding
    )


def test_concepts_with_their_potentials(enriched):
    rows = enriched.cypher("concepts", {"word": "Bank"})
    assert columns(rows, "id", "members") == [(each.id, each.members) for each in enriched.concepts("bank")]
    potentials = [[other["potential"] for other in row["potentials"]] for row in rows]
    assert any(potentials)
    assert potentials == [sorted(own, reverse=True) for own in potentials]


def test_drawings_hold_the_top_of_the_tree_and_a_words_senses(built, graph):
    def drawn(name):
        rows = graph.query(recipes()[name].cypher, {"kb": built.name, "word": "bank"})
        return {node.get("id", node["name"]) for row in rows for path in row for node in path.nodes}

    assert (
        {node.id for node in built.tree(depth=1)} <= drawn("draw_top") <= {node.id for node in built.tree()}
    )
    assert {"bank", *(node.id for node in built.tree("bank"))} <= drawn("draw_word")


@pytest.mark.parametrize("recipe", recipes().values(), ids=recipes())
def test_a_recipe_is_described(recipe):
    assert re.fullmatch(r"[A-Z].*\.", recipe.summary)
    assert f"`{recipe.name}`" in (FOLDER.parent / "docs" / "graph.md").read_text(encoding="utf-8")
