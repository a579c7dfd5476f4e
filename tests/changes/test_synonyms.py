import pytest

from kb.concepts import learn
from kb.errors import InputError, NotFoundError
from kb.graph import concept_nodes
from tests import sample
from tests.concepts.samples import TABLE, write_wordnet

TEXT = "The bank repaid the loan. The boat reached the bank."
UNIT_SENSES = """
    MATCH (:NominalUnit {kb: $kb, name: 'bank'})-[:HAS_SENSE]->(s:Sense)-[:EXPRESSES]->(c:Concept)
    RETURN s.id AS sense, c.id AS concept ORDER BY s.rank"""
POTENTIALS = """
    MATCH (a:Concept {kb: $kb})-[pair:CO_OCCURS_WITH]->(b)
    RETURN a.id AS a, b.id AS b, pair.potential AS potential ORDER BY a, b"""


@pytest.fixture
def table(tmp_path):
    (tmp_path / "words.tsv").write_text(TABLE)
    return tmp_path / "words.tsv"


def test_the_graph_is_there_for_cypher_and_outlives_a_rebuild_without_the_file(base, table):
    base.load_synonyms(table, syntactic=True)
    senses, potentials, answer = base.cypher(UNIT_SENSES), base.cypher(POTENTIALS), base.disambiguate(TEXT)
    assert senses == [{"sense": concept.sense, "concept": concept.id} for concept in base.concepts("bank")]
    assert {"a": "judge#1", "b": "jury#1"} in [
        {"a": r["a"], "b": r["b"]} for r in potentials if r["potential"] > 0
    ]
    synonyms = "MATCH (:Sense {kb: $kb, name: 'judge'})-[:SYNONYM_OF]-(s) RETURN s.name AS name ORDER BY name"
    assert base.cypher(synonyms) == [{"name": "justice"}, {"name": "magistrate"}]

    table.unlink()
    assert base.rebuild().dictionary["syntactic"]
    assert (base.cypher(UNIT_SENSES), base.cypher(POTENTIALS), base.disambiguate(TEXT)) == (
        senses,
        potentials,
        answer,
    )


def test_loading_again_replaces_all_or_nothing(base, table, tmp_path):
    base.load_synonyms(table)
    table.write_text(TABLE + "broken line\n")
    with pytest.raises(InputError, match="line 14"):
        base.load_synonyms(table)
    assert base.concepts("judge")

    base.load_synonyms(write_wordnet(tmp_path))
    assert [row["sense"] for row in base.cypher(UNIT_SENSES)] == ["bank%1:02:00::", "bank%1:01:00::"]
    assert base.cypher("MATCH (sense:Sense {kb: $kb, name: 'judge'}) RETURN sense") == []
    with pytest.raises(NotFoundError):
        base.concepts("judge")


def test_a_dictionary_with_definitions_trains_the_mrf_only_when_asked(base, tmp_path):
    wordnet = write_wordnet(tmp_path)
    assert base.load_synonyms(wordnet).dictionary["potentials"] == 0
    assert [t.sense for t in base.disambiguate(TEXT) if t.lemma == "bank"] == [
        "bank%1:01:00::",
        "bank%1:02:00::",
    ]
    with pytest.raises(NotFoundError, match="mrf=True"):
        base.disambiguate(TEXT, method="paper")

    base.load_synonyms(wordnet, mrf=True)
    assert base.rebuild().dictionary["potentials"] > 0
    assert base.disambiguate(TEXT, method="paper")


def test_entries_without_a_node_still_answer(base, table, monkeypatch):
    monkeypatch.setattr(concept_nodes, "MAX_SENSE_NODES", 3)
    base.load_synonyms(table)
    assert base.cypher("MATCH (sense:Sense {kb: $kb}) RETURN count(sense) AS senses") == [{"senses": 3}]
    assert base.concepts("vessel")[0].members == ["boat", "vessel"]


def test_a_dictionary_that_shares_no_word_with_the_corpus(base, table):
    table.write_text("zebra\t1\tequid\n")
    assert base.load_synonyms(table).dictionary["occurrences"] == 0
    assert [token.lemma for token in base.disambiguate("The zebras ran.")] == ["zebra"]


def test_a_dictionary_whose_words_form_no_pair(base, tmp_path):
    (tmp_path / "synonyms.txt").write_text("striker, forward\n")
    assert base.load_synonyms(tmp_path / "synonyms.txt").dictionary["potentials"] == 0
    assert [token.concept for token in base.disambiguate("The forward met a striker.")] == ["striker#1"] * 2


def test_order_duplicates_and_workers_do_not_change_the_potentials(new_base, table, monkeypatch):
    monkeypatch.setattr(learn, "_OCCURRENCES_PER_BATCH", 150)
    monkeypatch.setattr(learn, "MAX_OCCURRENCES", 500)
    documents = sample.documents()
    copy = sample.Document("copy", documents[0].text)
    first, second = new_base(), new_base(workers=2)
    assert 500 <= first.build(documents, language="en", synonyms=table).dictionary["occurrences"] < 550
    second.build([copy, *reversed(documents)], language="en", synonyms=table)
    assert first.cypher(POTENTIALS) == second.cypher(POTENTIALS) != []
