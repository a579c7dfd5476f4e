"""From a thesaurus that a taxonomist has to the same one, extended."""

import csv

import pytest
import rdflib
from rdflib.namespace import SKOS

from kb import Document, Edit
from kb.errors import InputError
from tests import sample

OURS = rdflib.Namespace("https://example.org/t/")
TURTLE = """
@prefix : <https://example.org/t/> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
:scheme a skos:ConceptScheme .
:law a skos:Concept ; skos:prefLabel "Legal people"@en, "Gens de loi"@fr ; skos:inScheme :scheme ;
    skos:narrower :judge, :lawyer .
:judge a skos:Concept ; skos:prefLabel "Judges"@en, "Juges"@fr ;
    skos:scopeNote "Not \\"referees\\".\\nAt all."@en .
:lawyer a skos:Concept ; skos:prefLabel "Attorneys"@en ; skos:altLabel "Lawyers"@en-GB ; skos:related :judge .
:river a skos:Concept ; skos:prefLabel "Rivers (water)"@en .
:stream a skos:Concept ; skos:prefLabel "Streams"@en ; skos:broader :river .
:rule a skos:Concept ; skos:prefLabel "Checks and balances"@en ; skos:exactMatch <http://other.example/1> .
:comet a skos:Concept ; skos:prefLabel "Comets"@en .
"""
THESAURUS = rdflib.Graph().parse(data=TURTLE, format="turtle")


def exported(base, path, **options):
    base.export(path, "skos", base_uri="urn:new:", **options)
    return rdflib.Graph().parse(path, format="turtle")


def test_a_thesaurus_is_found_extended_and_given_back_whole(new_base, tmp_path, kb):
    base, new = new_base(), rdflib.Namespace("urn:new:term-")
    base.build([*sample.documents(), Document("once", "The trial needs checks and balances.")], language="en")
    (tmp_path / "own.rdf").write_text(THESAURUS.serialize(format="xml"), encoding="utf-8")
    (done,) = kb("import", tmp_path / "own.rdf", "--kb", base.name, "--workers", 1, "--format", "jsonl").rows
    assert (done["concepts"], done["found"], done["unused"]) == (7, 5, 2)
    assert base.term("checks and balances").frequency == 1
    assert "checks and balances" in [unit.term for unit in base.units("We want checks and balances.")]
    is_a = "MATCH (a {kb: $kb})-[:IS_A {origin: 'thesaurus'}]->(b) RETURN a.name AS a, b.name AS b"
    assert base.cypher(is_a) == [{"a": "stream", "b": "river"}]

    base.export(sheet := tmp_path / "sheet.csv", "csv")
    rows = {row["id"]: row for row in csv.DictReader(sheet.open(encoding="utf-8-sig"))}
    assert (rows["prosecutor"]["task"], rows["prosecutor"]["proposed"]) == ("new term", "Legal people")
    assert {id_ for id_, row in rows.items() if row["task"] == "unused concept"} == {
        str(OURS.law),
        str(OURS.comet),
    }
    assert next(iter(rows.values()))["proposal"]
    rows["prosecutor"]["decision"] = "Agree"
    with sheet.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([rows["judge"].keys(), *(row.values() for row in rows.values())])
    base.review(sheet)
    base.decide([Edit("referee", "merge", str(OURS.judge)), Edit("judge", "accept")])
    assert "prosecutor" not in [each.id for each in base.proposals()]

    base.rebuild()
    base.dump(tmp_path / "base.kb")
    copy = new_base()
    copy.restore(tmp_path / "base.kb")
    assert not any(finding.violations for finding in copy.check())
    graph = exported(copy, tmp_path / "accepted.ttl", accepted=True)
    assert set(THESAURUS) <= set(graph)
    assert {(s, p, o) for s, p, o in graph - THESAURUS if s != new.prosecutor} == {
        (OURS.law, SKOS.narrower, new.prosecutor),
        (OURS.judge, SKOS.altLabel, rdflib.Literal("referee", lang="en")),
    }
    assert graph.value(new.prosecutor, SKOS.inScheme) == OURS.scheme

    copy.decide([Edit("stream", "not-broader", "Rivers (water)")])
    assert set(THESAURUS - exported(copy, tmp_path / "all.ttl")) == {(OURS.stream, SKOS.broader, OURS.river)}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("id,label\n1,river\n", "not SKOS in Turtle"),
        ("<?xml version='1.0'?><rdf:RDF", "not SKOS in RDF/XML"),
        ("<urn:a> <urn:b> <urn:c> .", "has no skos:Concept"),
        (TURTLE.replace("@en", "@de"), 'has a label in "en"'),
    ],
)
def test_what_is_no_thesaurus_for_these_documents_is_refused(built, tmp_path, content, message):
    (tmp_path / "bad.ttl").write_text(content)
    before = built.info()
    with pytest.raises(InputError, match=message):
        built.import_thesaurus(tmp_path / "bad.ttl")
    assert built.info() == before
