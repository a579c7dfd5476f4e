import csv
import io
from dataclasses import replace

import networkx as nx
import pytest
import rdflib
import skosify
from rdflib.namespace import RDF, SKOS

from kb.errors import InputError
from kb.export.graphml import to_graphml
from kb.export.sheet import to_sheet
from kb.review.proposals import Contents
from kb.review.rows import matrix_of
from tests.review.tiny import (
    AWKWARD,
    CLUSTERS,
    LAND,
    LEARNED,
    MONEY,
    SEA,
    TRADE,
    WATER,
    learned,
    review,
    store,
)

BASE = "https://example.org/v/"
ODD = learned([AWKWARD, *CLUSTERS[1:]])


@pytest.fixture
def skos(new_base, tmp_path):
    def run(*rows, of=LEARNED, learned_links=(), **options):
        base = store(new_base(), of)
        base.cypher(
            """UNWIND $links AS link MATCH (a:NominalUnit {kb: $kb, id: link[0]})
            MATCH (b:NominalUnit {kb: $kb, id: link[1]})
            CREATE (a)-[:IS_A {score: 0.7, origin: 'pattern'}]->(b)""",
            {"links": [list(link) for link in learned_links]},
            write=True,
        )
        review(base, *rows)
        base.export(path := tmp_path / f"{base.name}.ttl", "skos", **{"base_uri": BASE} | options)
        return rdflib.Graph().parse(path)

    return run


def links(graph, predicate):
    return {
        tuple(str(end).removeprefix(BASE + "term-") for end in pair)
        for pair in graph.subject_objects(predicate)
    }


def uri(name):
    return rdflib.URIRef(BASE + name)


@pytest.mark.parametrize("options", [{}, {"accepted": True}, {"base_uri": None}])
def test_skosify_finds_nothing_to_mend(skos, options, caplog):
    rows = [(ODD.ids[1], "reject"), (ODD.ids[0], "accept"), ("ship", "broader", "boat")]
    rows += [(term, "accept") for term in AWKWARD]
    graph = skos(*rows, of=ODD, learned_links=[("boat", "wave"), ("ship", "wave")], **options)
    before = set(graph)
    mended = skosify.skosify(graph, narrower=True, break_cycles=True, eliminate_redundancy=True)
    assert set(mended) == before
    assert [record.message for record in caplog.records if record.levelname == "WARNING"] == []
    assert set(AWKWARD) <= {str(label) for label in graph.objects(None, SKOS.prefLabel)}


def test_clusters_are_collections_and_only_forms_are_alternative_labels(skos):
    graph = skos(("boat", "merge", "ship"), ("ship", "label", "Vessel"))
    assert set(graph.objects(uri(SEA), SKOS.member)) == {uri("term-ship"), uri("term-wave")}
    assert set(graph.objects(uri(LAND), SKOS.member)) == {uri(MONEY), uri(TRADE)}
    assert graph.value(uri(WATER), RDF.type) == SKOS.Collection
    assert graph.value(uri("term-ship"), SKOS.prefLabel) == rdflib.Literal("Vessel", lang="en")
    assert set(map(str, graph.objects(uri("term-ship"), SKOS.altLabel))) == {"ship", "ships", "boat", "boats"}
    assert links(graph, SKOS.broader) == set()
    assert set(graph.subjects(SKOS.inScheme, uri("scheme"))) == set(graph.subjects(RDF.type, SKOS.Concept))


def test_broader_is_is_a_or_the_reviewer_s_word_and_related_is_never_along_it(skos):
    mutual = matrix_of([{unit ^ 1: 0.9} for unit in range(len(LEARNED.term_ids))], len(LEARNED.term_ids))
    paired = replace(LEARNED, taxonomy=replace(LEARNED.taxonomy, neighbors=mutual))
    rows = ("wave", "not-broader", "river"), ("debt", "broader", "bank"), ("debt", "define", "What is owed.")
    graph = skos(*rows, of=paired, learned_links=[("loan", "debt"), ("wave", "river")])
    assert links(graph, SKOS.broader) == {("loan", "debt"), ("debt", "bank")}
    assert {("debt", "shop"), ("shop", "debt")} < links(graph, SKOS.related)
    assert ("loan", "bank") not in links(graph, SKOS.related)
    assert links(graph, SKOS.definition) == {("debt", "What is owed.")}


def test_accepted_gives_only_what_was_accepted(skos):
    rows = (TRADE, "accept"), ("shop", "accept"), ("loan", "accept"), ("ship", "broader", "boat")
    graph = skos(*rows, learned_links=[("loan", "shop")], accepted=True)
    terms = {uri(f"term-{name}") for name in ("shop", "loan", "ship", "boat")}
    assert set(graph.subjects(RDF.type, SKOS.Concept)) == terms
    assert links(graph, SKOS.member) == {(BASE + TRADE, "shop")}
    assert links(graph, SKOS.broader) == {("ship", "boat")}


@pytest.mark.parametrize(
    ("options", "message"),
    [({"accepted": True}, "Nothing is accepted"), ({"base_uri": "my words"}, "absolute")],
)
def test_skos_refusals(skos, options, message):
    with pytest.raises(InputError, match=message):
        skos(**options)


def test_networkx_reads_the_graphml():
    graph = nx.read_graphml(io.BytesIO(to_graphml(ODD)))
    assert {graph.nodes[term]["label"] for term in graph.predecessors(ODD.ids[0])} == set(AWKWARD)
    assert nx.is_tree(graph.subgraph(ODD.ids))
    assert graph.edges["term:C++", "term:TCP/IP"] == {"type": "SIMILAR_TO", "score": 0.9}


def sheet(stored, decisions=(), examples=None):
    return list(
        csv.DictReader(
            io.StringIO(to_sheet(Contents(stored, "en", decisions), examples or {}).decode("utf-8-sig"))
        )
    )


def test_no_cell_is_a_formula_and_every_id_is_read_back(new_base):
    rows = sheet(ODD, examples={0: "=HYPERLINK()"})
    assert not any(cell.startswith(tuple("=+-@")) for row in rows for cell in row.values())
    assert {(row["decision"], row["value"]) for row in rows} == {("", "")}
    base = store(new_base(), ODD)
    review(base, *[(row["id"], "accept") for row in rows if row["kind"] != "topic"])
    assert {each.id for each in base.decisions()} == {*ODD.taxonomy.units.names, *ODD.ids[:4]}


def test_the_sheet_shows_earlier_decisions_and_what_they_removed(new_base):
    rows = [("boat", "merge", "ship"), ("ship", "accept, label", "Vessel"), (MONEY, "reject")]
    base = store(new_base())
    stored, decisions = review(base, *rows), base.decisions()
    status = [(row["id"], row["status"]) for row in sheet(stored, decisions) if row["status"]]
    assert status == [("Vessel", "accepted, labelled"), ("boat", "merged into ship"), (MONEY, "rejected")]
