import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

from kb import paths
from kb.export.rules import choose_rules
from kb.export.solr import to_solr
from kb.progress import SILENT
from kb.server.jars import fetch, pinned_jars
from kb.terms.vocabulary import Form
from tests.review.tiny import AWKWARD, CLUSTERS, LEARNED, learned, review, store


def lines(units):
    return [line for line in to_solr(choose_rules(units, "en")).decode().splitlines() if line[:1] not in "#"]


def with_forms(**forms):
    units = LEARNED.taxonomy.units
    return replace(
        units, forms=[own + forms.get(name, []) for name, own in zip(units.names, units.forms, strict=True)]
    )


def test_inflections_and_neighbours_make_no_rules():
    assert to_solr(choose_rules(LEARNED.taxonomy.units, "en")) == b""


def test_rules_come_by_their_ground_and_then_by_their_support():
    units = with_forms(
        bank=[Form("BK", 9, "acronym")],
        loan=[Form("LNS", 1, "acronym")],
        shop=[Form("shoppe", 4, "spelling")],
        ship=[Form("vessel", 1, "merged")],
    )
    assert lines(units) == [
        "ship, ships, vessel",
        "shop, shops, shoppe",
        "loan, loans, LNS",
        "bank, banks => bank, banks, BK",
    ]


def test_another_degree_is_another_term():
    forms = [Form("high cost", 5), Form("higher costs", 3), Form("high-costs", 2, "spelling")]
    units = learned([["high cost"], ["debt"]]).taxonomy.units
    assert lines(replace(units, forms=[forms, []])) == ["high cost, high-costs"]


def test_two_word_orders_make_a_rule_if_they_are_used_alike():
    clusters = [["gene expression", "expression of gene", "house of cards"], ["cards house"]]
    assert lines(learned(clusters).taxonomy.units) == ["gene expression, expression of gene"]


def test_a_merge_is_a_rule_and_a_rejected_term_gives_none(new_base):
    stored = replace(
        LEARNED, taxonomy=replace(LEARNED.taxonomy, units=with_forms(loan=[Form("LNS", 1, "acronym")]))
    )
    reviewed = review(store(new_base(), stored), ("boat", "merge", "ship"), ("loan", "reject"))
    assert lines(reviewed.taxonomy.units) == ["ship, ships, boat, boats"]


def test_lucene_reads_every_term_as_text(tmp_path):
    units = learned([[*AWKWARD, "++", "½", "pulmonary embolism"], *CLUSTERS[1:]]).taxonomy.units
    forms = [[Form(name, 2), Form(f"other{n}", 1, "merged")] for n, name in enumerate(units.names)]
    forms[len(AWKWARD) + 2] = [Form("pulmonary embolism", 2), Form("PE", 1, "acronym")]
    (tmp_path / "synonyms.txt").write_bytes(to_solr(choose_rules(replace(units, forms=forms), "en")))

    jars = fetch(pinned_jars(), paths.cache(), SILENT)
    queries = [*AWKWARD, "pulmonary embolism", "PE"]
    command = [sys.executable, Path(__file__).with_name("lucene.py"), jars, tmp_path / "synonyms.txt"]
    done = subprocess.run(command, input=json.dumps(queries), capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    found = json.loads(done.stdout)
    for number, term in enumerate(AWKWARD):
        assert found["whitespace"][term] == sorted([term, f"other{number}"])
        assert f"other{number}" in found["standard"][term]
    assert found["standard"]["pulmonary embolism"] == ["embolism", "pe", "pulmonary"]
    assert found["standard"]["PE"] == ["pe"]
