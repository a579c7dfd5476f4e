"""No statement reads more of a shared database than its own base.

A small base lives its whole life twice, with PROFILE before every statement: first alone, and then beside a
base of ten times its size, which has all its words and every kind of node. The two share no document id: a
seek by id does meet the documents and chains that other bases have under that id.
"""

import re
from collections import defaultdict
from contextlib import suppress
from uuid import uuid4

import neo4j
import pytest

from kb import Document, Edit
from kb.errors import NotFoundError
from kb.graph.damage import raise_if_damaged
from kb.graph.links import has_links
from kb.graph.snapshot import read_manifest
from kb.graph.statements import FOLDER, statement
from kb.queries.cypher import recipes
from tests import sample

NAMES = sorted(path.relative_to(FOLDER).with_suffix("").as_posix() for path in FOLDER.rglob("*.cypher"))
# The rest make, list or await indexes, and read no node. Migrations and replacing a blob are tested apart.
ON_NODES = [
    name for name in NAMES if not re.match(r"schema/|migrations/|packed/delete|store/\w+_indexes", name)
]
# There is one of these for a base, or for a part being written.
BOOKKEEPING = re.compile(r":(KbBase|KbLeftover)\b")
NEW_PLAN = 1.2
"""How much more the same work may cost when new statistics have changed its plan."""
THESAURUS = """@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
<urn:a> a skos:Concept ; skos:prefLabel "river" . <urn:b> skos:prefLabel "stream" ; skos:broader <urn:a> ."""
RUN = f"Run{uuid4().hex}"


def documents(base, prefixes):
    """Return a set of documents for each prefix, which goes before their nouns."""
    return [
        Document(f"{base.name}/{prefix}{each.id}", re.sub(r"(?<=[Tt]he )(?=\w)", prefix, each.text))
        for prefix in prefixes
        for each in sample.documents(4)
    ]


def furnish(base, own, folder):
    """Give a base every kind of node and relationship."""
    label = base.name.replace("-", "_")
    (folder / "synonyms.txt").write_text("bank, lender\nbank, shore\nloan, mortgage\nriver, stream\n")
    (folder / "sheet.csv").write_text("id,decision,value\nprosecutor,merge,lawyer\n")
    rows = [{"id": each.id, "text": each.text} for each in own]
    base.cypher(f"UNWIND $rows AS row CREATE (n:{RUN}:{label}) SET n = row", {"rows": rows}, write=True)
    query = f"MATCH (n:{label}) RETURN n AS node, n.text AS text, n.id AS id"
    base.build(from_cypher=query, language="en", synonyms=folder / "synonyms.txt")
    (folder / "own.ttl").write_text(THESAURUS)
    base.import_thesaurus(folder / "own.ttl")
    base.link()
    base.cypher(f"MATCH (n:{label})-[:MENTIONS]->(unit) CREATE (n)-[:LIKES]->(unit)", write=True)
    texts = base.read(each.text for each in own)
    base.save_chains({each.id: text.chains() for each, text in zip(own, texts, strict=True)})
    base.review(folder / "sheet.csv")


def live(base, folder):
    own = documents(base, [""])
    furnish(base, own, folder)
    cluster = base.term("striker").senses[0]
    edits = [
        Edit("jury", "label", "Panel"),
        Edit("juror", "add", "judge"),
        Edit("boat", "move", cluster.cluster),
    ]
    base.decide(edits + [Edit(term, "reject") for term in cluster.label.split(", ")])
    base.decide([Edit("juror", "undo"), Edit("boat", "undo"), Edit(cluster.cluster, "reject")])
    base.export(folder / f"{base.name}.ttl", "skos")
    base.term("judge")
    base.terms()
    base.relations()
    base.relations(under="judge")
    base.tree("bank")
    base.similarity("judge", "jury")
    with suppress(NotFoundError):
        base.term("juge")
    base.search("river flood")
    base.search_many(["loan"], snippets=False)
    base.topics()
    base.documents(top=3)
    base.check()
    base.bases()
    words = {"word": "bank", "a": "judge", "b": "jury", "words": ["judge", "boat", "jury"]}
    for name in recipes():
        base.cypher(name, words | {"id": base.tree()[0].id, "document": own[0].id, "node": own[0].id})
    base.remove(own[0].id)
    (folder / "note.txt").write_text(own[0].text)
    base.add(folder / "note.txt")
    base.add((folder / "note.txt").replace(folder / "moved.txt"), update=True)
    base.link(terms=0, topics=0)
    # With no link to stop at, the search for one has its full cost, whatever the order of the nodes.
    assert not has_links(base._graph, read_manifest(base._graph, base.name))
    base.link(terms=3)
    manifest = read_manifest(base._graph, base.name)
    assert has_links(base._graph, manifest)
    raise_if_damaged(base._graph, manifest, KeyError())
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("kb.graph.draft._DOCUMENTS_A_COMMIT", 1)
        base.rebuild()
    base.dump(folder / f"{base.name}.kb")
    base.drop()


def profile(work):
    """Return, for each statement that the work runs, the operators of each of its runs."""
    names, runs = {statement(name): name for name in ON_NODES}, defaultdict(list)

    def profiling(run):
        def profiled(self, text, parameters):
            if text not in names:
                return run(self, text, parameters)
            result = run(self, f"PROFILE\n{text}", parameters)
            rows, steps = list(result), [result.consume().profile]
            for step in steps:
                steps += step.get("children", [])
            runs[names[text]].append(steps)
            return rows

        return profiled

    with pytest.MonkeyPatch.context() as patch:
        for kind in (neo4j.Session, neo4j.Transaction):
            patch.setattr(kind, "run", profiling(kind.run))
        work()
    return runs


def hits(steps):
    return sum(step.get("dbHits", 0) for step in steps)


@pytest.fixture(scope="module")
def profiles(lasting_base, tmp_path_factory):
    folder, large = tmp_path_factory.mktemp("statements"), lasting_base()
    try:
        alone = profile(lambda: live(lasting_base(), folder))
        furnish(large, documents(large, ["", *(f"{letter}o" for letter in "bdfgklmpr")]), folder)
        return alone, profile(lambda: live(lasting_base(), folder))
    finally:
        large.cypher(f"MATCH (n:{RUN}) DETACH DELETE n", write=True)


@pytest.mark.parametrize("name", ON_NODES)
def test_a_statement_is_used_scans_nothing_and_costs_no_more_beside_a_large_base(profiles, name):
    alone, beside = (runs[name] for runs in profiles)
    assert alone
    steps = [step for run in alone + beside for step in run]
    scans = [step["args"]["Details"] for step in steps if "Scan" in step["operatorType"]]
    assert [scan for scan in scans if not BOOKKEEPING.search(scan)] == []
    if not scans:
        assert max(map(hits, beside)) <= max(map(hits, alone)) * NEW_PLAN + 1


def test_every_statement_is_commented():
    assert [name for name in NAMES if not statement(name).startswith("// ")] == []
