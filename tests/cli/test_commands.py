"""The contract that scripts rely on: options, JSON fields, streams and exit statuses."""

import gzip
import json

import pytest

from kb.cli.per_document import _LEAST_TASK_CHARACTERS
from tests import sample

JSONL = ("--format", "jsonl")
COPIES = 2 * _LEAST_TASK_CHARACTERS // len(sample.ARTICLE) + 2
"""Of the article, for a stream that is shared among workers."""


@pytest.fixture(scope="module")
def run(kb, built):
    return lambda *arguments, **options: kb(*arguments, KB_NAME=built.name, **options)


@pytest.fixture(scope="module")
def texts(tmp_path_factory):
    path = tmp_path_factory.mktemp("texts") / "texts.jsonl.gz"
    records = [{"_id": "b", "text": "😀 " + sample.ARTICLE, "title": "Two topics"}, {"_id": "a", "text": ""}]
    path.write_bytes(gzip.compress("\n".join(map(json.dumps, records)).encode()))
    return path


def test_a_base_from_build_to_drop(kb, new_base, tmp_path):
    name = new_base().name
    for document in sample.documents(5):
        (tmp_path / f"{document.id.replace('/', ' ')}.txt").write_text(document.text)
    assert "20 documents in en" in kb("--kb", name, "build", tmp_path).stdout
    assert "--replace" in kb("build", tmp_path, "--kb", name, status=1).stderr
    assert {"name": name, "documents": 20, "language": "en"}.items() <= next(
        row for row in kb("list", *JSONL).rows if row["name"] == name
    ).items()
    kb("add", "-", "--kb", name, stdin='{"id": "new", "text": "The zeppelin crossed the river."}\n')
    assert "1 added" in kb("info", "--kb", name).stdout
    kb("chains", "-", "--save", "--kb", name, stdin=sample.ARTICLE)
    kb("drop", name, status=1, stdin="n\n")
    (info,) = kb("info", "--kb", name, *JSONL).rows
    assert min(info["units"], info["clusters"], info["saved_chains"]) > 0
    kb("drop", name, "--yes")
    assert kb("info", "--kb", name, status=1).stderr.startswith(f'error: There is no base "{name}".')


def test_term(run):
    (term,) = run("term", "Judges", *JSONL).rows
    assert term["term"] == "judge"
    assert {"cluster", "label", "members"} <= term["senses"][0].keys()
    assert {"term", "score"} <= term["neighbors"][0].keys()
    assert "Senses" in run("term", "judge").stdout


def test_the_tree_is_drawn(run, built):
    lines = run("tree", "--depth", 1).stdout.splitlines()
    assert [line[:2] for line in lines[1:]] == ["├─"] * (built.tree()[0].children - 1) + ["└─"]


def test_pairs_skip_the_header_and_answer_every_row(run, built):
    done = run(
        "similarity", "--pairs", "-", *JSONL, stdin="word1\tword2\tscore\njudge\tjury\t9\njudge\tzzz\t1\n"
    )
    assert done.rows == [
        {"a": "judge", "b": "jury", "score": built.similarity("judge", "jury").score},
        {"a": "judge", "b": "zzz", "score": None},
    ]
    assert "both under" in run("similarity", "judge", "boat").stdout


@pytest.mark.parametrize(
    ("command", "key", "fields"),
    [
        ("units", "units", {"term", "start", "end"}),
        ("chains", "chains", {"label", "score", "cohesion", "members"}),
        ("summarize", "sentences", {"text", "start", "end"}),
        ("keyphrases", "keyphrases", {"text", "score"}),
        ("segment", "segments", {"start", "end", "label"}),
    ],
)
def test_one_object_for_each_document_in_order(run, texts, command, key, fields):
    full, empty = run(command, texts, *JSONL).rows
    assert (full["id"], empty) == ("b", {"id": "a", key: []})
    assert fields <= full[key][0].keys()
    assert f"No {key}." in run(command, texts).stdout


@pytest.fixture
def stream(tmp_path):
    records = (json.dumps({"id": f"text {n}", "text": f"{sample.ARTICLE} {n}"}) for n in range(COPIES))
    (path := tmp_path / "long.jsonl").write_text("\n".join(records))
    return path


@pytest.mark.parametrize("output", ["text", "jsonl"])
def test_a_long_stream_is_answered_on_two_cores_as_on_one(run, stream, output):
    one, two = (run("chains", stream, "--format", output, LOKY_MAX_CPU_COUNT=n).stdout for n in "12")
    assert one == two
    assert one.count("text ") == COPIES


def test_the_chains_of_a_long_stream_are_all_saved(kb, new_base, stream):
    base = new_base()
    base.build(sample.documents(5), language="en")
    rows = kb("chains", stream, "--save", "--kb", base.name, *JSONL, LOKY_MAX_CPU_COUNT="2").rows
    assert [row["id"] for row in rows] == [f"text {n}" for n in range(COPIES)]
    linked = "MATCH (c:LexicalChain {kb: $kb})-[:HAS_MEMBER]->() RETURN count(DISTINCT c.document) AS texts"
    assert base.cypher(linked) == [{"texts": COPIES}]
    assert base.info().saved_chains == sum(len(row["chains"]) for row in rows)


def test_offsets_are_code_points_of_the_text(run, texts):
    chains = run("chains", texts, *JSONL).rows[0]["chains"]
    found = [
        (m["term"], f"😀 {sample.ARTICLE}"[a:b])
        for c in chains
        for m in c["members"]
        for a, b in m["mentions"]
    ]
    assert ("judge", "judge") in found
    assert all(term == mention for term, mention in found)


def test_units_with_senses(run, texts):
    full, _ = run("units", texts, "--senses", *JSONL).rows
    assert {unit["sense"] for unit in full["units"] if unit["term"] == "judge"} == {0}


def test_senses_need_a_base(kb):
    assert "from a base" in kb("units", "-", "--senses", "--language", "en", stdin="A bank.", status=2).stderr


def test_units_with_a_language_need_no_server(kb):
    done = kb("units", "-", "--language", "fr", stdin="L'économie a grandi.", NEO4J_URI="none", LC_ALL="C")
    assert done.stdout == "économie\n"


def test_search_feeds_trec_eval(kb, base, tmp_path):
    (tmp_path / "my notes.txt").write_text("The zeppelin crossed the river. \x1b[2J")
    (tmp_path / "queries.jsonl").write_text(
        '{"_id": "q 1", "text": "zeppelin"}\n{"_id": "2", "text": "zzz"}\n'
    )
    base.add(tmp_path / "my notes.txt")
    done = kb(
        "search", "--queries", tmp_path / "queries.jsonl", "--top", 1, "--format", "trec", KB_NAME=base.name
    )
    query, q0, document, rank, score, _ = done.stdout.split()
    assert (query, q0, document.rpartition("/")[2], rank) == ("q%201", "Q0", "my%20notes.txt", "1")
    assert float(score) > 0
    assert '"zzz"' in done.stderr
    assert "\x1b" not in kb("search", "zeppelin", KB_NAME=base.name).stdout


def test_dictionary_commands(kb, base, tmp_path):
    (tmp_path / "synonyms.txt").write_text("lawyer, attorney\nbank, lender\nbank, shore\n")
    assert "kb synonyms" in kb("concepts", "bank", KB_NAME=base.name, status=1).stderr
    kb("synonyms", tmp_path / "synonyms.txt", KB_NAME=base.name)
    (found,) = kb("concepts", "lawyer", *JSONL, KB_NAME=base.name).rows
    assert [set(concept["members"]) for concept in found["concepts"]] == [{"lawyer", "attorney"}]
    (row,) = kb(
        "disambiguate", "-", "--no-sense-order", *JSONL, stdin="The lawyer slept.", KB_NAME=base.name
    ).rows
    assert {"start": 4, "end": 10, "concept": found["concepts"][0]["id"]}.items() <= row["tokens"][0].items()


def test_a_build_reads_its_documents_and_its_dictionary_in_the_given_encoding(kb, new_base, tmp_path):
    name = new_base().name
    (tmp_path / "text.txt").write_text(f"The café served the judge. {sample.ARTICLE}", encoding="cp1252")
    (tmp_path / "rules.txt").write_text("café, bistro\n", encoding="cp1252")
    kb("build", "text.txt", "--synonyms", "rules.txt", "--encoding", "cp1252", cwd=tmp_path, KB_NAME=name)
    assert "café" in kb("search", "bistro", "--over", "concepts", KB_NAME=name).stdout


def test_cypher_takes_parameters(run):
    query = """MATCH (u:NominalUnit {kb: $kb, name: $word})
    RETURN u.name AS name, $n + 1 AS n, date('2020-01-02') AS d"""
    assert run("cypher", query, "-p", "word=judge", "-p", "n=2", *JSONL).rows == [
        {"name": "judge", "n": 3, "d": "2020-01-02"}
    ]


def test_browse_links_to_the_word_without_the_password(run, address):
    url = run("browse", "Judges", "--no-open").stdout
    assert "%22judge%22" in url
    assert address.password not in url


@pytest.mark.parametrize(
    "arguments",
    [
        ["similarity", "judge"],
        ["chains"],
        ["search"],
        ["terms", "--top", "0"],
        ["summarize", "-", "--sentences", "1", "--words", "9"],
        ["build", "-", "--method", "other"],
    ],
)
def test_wrong_usage_exits_with_2(run, arguments):
    assert run(*arguments, status=2).stdout == ""


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["term", "morgage"], "mortgage"),
        (["chains", "absent.txt"], "absent.txt"),
        (["info", "--kb", ""], "name"),
    ],
)
def test_a_failure_is_one_line(run, arguments, cause):
    done = run(*arguments, status=1)
    (line,) = done.stderr.splitlines()
    assert (done.stdout, line[:7], cause in line) == ("", "error: ", True)


def test_a_trained_tagger_travels_with_the_base(kb, new_base, tmp_path):
    tags = {"la": "DET", "vidas": "VERB", "kaj": "CCONJ", ".": "PUNCT"}
    nouns = ["hundon", "katon", "domon", "arbon", "libron", "ŝipon"]
    sentences = [f"la {a} vidas la {b} kaj la {c} ." for a in nouns for b in nouns for c in nouns]
    (tmp_path / "eo.conllu").write_text(
        "\n".join(
            "".join(
                f"{n}\t{w}\t{w}\t{tags.get(w, 'NOUN')}\t_\t_\t0\troot\t_\t_\n"
                for n, w in enumerate(s.split(), 1)
            )
            for s in sentences
        )
    )
    base, home = new_base(), {"KB_HOME": str(tmp_path / "home")}
    (trained,) = kb("tagger", "train", tmp_path / "eo.conllu", "--language", "eo", *JSONL, **home).rows
    assert trained["noun_f1"] == 1
    kb("build", "-", "--language", "eo", "--kb", base.name, stdin="\n\n".join(sentences), **home)
    base.rebuild()
    assert [unit.term for unit in base.units("la hundon vidas la katon .")] == ["hundon", "katon"]


def test_the_demo_shows_a_tree_senses_and_chains(kb, new_base):
    shown = kb("demo", "--kb", new_base().name).stdout
    tree, term, chains = shown.split("\n$ kb ")[1:]
    assert tree.count("├─") >= 4
    assert "Senses" in term
    assert any("graph" in line and "node" in line and "×" in line for line in chains.splitlines())
