import csv
import io

import networkx as nx
import pytest
import rdflib
import skosify
from rdflib.namespace import RDF, SKOS

from kb.errors import InputError
from kb.export.graphml import to_graphml
from kb.export.sheet import to_sheet
from kb.export.skos import to_skos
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
def skos(new_base):
    def run(*rows, of=LEARNED, **options):
        stored = review(store(new_base(), of), *rows)
        turtle = to_skos(stored, "my news", "en", **{"base_uri": BASE} | options)
        return rdflib.Graph().parse(data=turtle, format="turtle")

    return run


def uri(name):
    return rdflib.URIRef(BASE + name)


@pytest.mark.parametrize("options", [{}, {"accepted": True}, {"base_uri": None}])
def test_skosify_finds_nothing_to_mend(skos, options, caplog):
    graph = skos((ODD.ids[1], "reject"), (ODD.ids[0], "accept"), ("ship", "accept"), of=ODD, **options)
    before = set(graph)
    mended = skosify.skosify(graph, narrower=True, break_cycles=True, eliminate_redundancy=True)
    assert set(mended) == before
    assert [record.message for record in caplog.records if record.levelname == "WARNING"] == []
    assert set(AWKWARD) <= {str(label) for label in graph.objects(None, SKOS.prefLabel)}


def test_members_are_narrower_and_only_forms_are_alternative_labels(skos):
    graph = skos(("boat", "merge", "ship"), ("ship", "label", "Vessel"))
    assert set(graph.objects(uri(SEA), SKOS.narrower)) == {uri("term-ship"), uri("term-wave")}
    assert graph.value(uri("term-ship"), SKOS.prefLabel) == rdflib.Literal("Vessel", lang="en")
    assert set(map(str, graph.objects(uri("term-ship"), SKOS.altLabel))) == {"ship", "ships", "boat", "boats"}
    assert (uri(SEA), SKOS.altLabel, None) not in graph
    assert set(graph.objects(uri("scheme"), SKOS.hasTopConcept)) == {uri(LAND), uri(WATER)}
    assert set(graph.subjects(SKOS.inScheme, uri("scheme"))) == set(graph.subjects(RDF.type, SKOS.Concept))


def test_accepted_gives_accepted_clusters_with_members_and_accepted_terms_under_their_topic(skos):
    graph = skos((TRADE, "accept"), ("wave", "accept"), accepted=True)
    names = [TRADE, LAND, WATER, "term-shop", "term-price", "term-wave"]
    assert set(graph.subjects(RDF.type, SKOS.Concept)) == set(map(uri, names))
    assert graph.value(uri("term-wave"), SKOS.broader) == uri(WATER)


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
    return list(csv.DictReader(io.StringIO(to_sheet(stored, decisions, examples or {}).decode("utf-8-sig"))))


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
