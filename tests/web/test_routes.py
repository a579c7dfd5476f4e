import json
from urllib.parse import unquote

import pytest
from jsonschema import validate
from typer.testing import CliRunner

from kb.cli.command import OPEN
from kb.cli.main import app
from tests.sample import ARTICLE

LOOKUPS = [
    ("info", {}, []),
    ("term", {"word": "Banks"}, ["Banks"]),
    ("terms", {"top": 5}, ["--top", "5"]),
    ("tree", {"depth": 1}, ["--depth", "1"]),
    ("terms", {"prefix": "Goal"}, ["--prefix", "Goal"]),
    ("tree", {"depth": 1, "shares": True}, ["--depth", "1", "--shares"]),
    ("tree", {"word": "bank"}, ["bank"]),
    ("similarity", {"a": "judge", "b": "boat"}, ["judge", "boat"]),
    (
        "similarity",
        {"a": "judge", "b": "jury", "measure": "distributional"},
        ["judge", "jury", "--measure", "distributional"],
    ),
    ("concepts", {"word": "bank"}, ["bank"]),
    ("topics", {"count": 3, "by": "label"}, ["--count", "3", "--by", "label"]),
    ("documents", {"ids": ["river/1", "court/2"]}, ["river/1", "court/2"]),
    ("documents", {"where": "label=court", "top": 2}, ["--where", "label=court", "--top", "2"]),
    ("search", {"query": "river boat", "top": 3}, ["river boat", "--top", "3"]),
    ("search", {"query": "attorney", "over": "concepts"}, ["attorney", "--over", "concepts"]),
    ("search", {"query": 'riv* -"the jury"', "offset": 1}, ['riv* -"the jury"', "--offset", "1"]),
    ("search", {"like": "court/1"}, ["--like", "court/1"]),
    ("retrieve", {"question": "Who accused the judge?"}, ["Who accused the judge?"]),
]
READINGS = [
    ("units", {}, []),
    ("classify", {"count": 4}, ["--count", "4"]),
    ("chains", {}, []),
    (
        "chains",
        {"top": 1, "constant": 2, "method": "paper"},
        ["--top", "1", "--constant", "2", "--method", "paper"],
    ),
    ("summarize", {"sentences": 1}, ["--sentences", "1"]),
    ("summarize", {"words": 25}, ["--words", "25"]),
    ("keyphrases", {"top": 3, "title": "The flood"}, ["--top", "3"]),
    ("segment", {"sentence_per_line": True}, ["--sentence-per-line"]),
    ("disambiguate", {"sense_order": False}, ["--no-sense-order"]),
]


@pytest.fixture
def printed(served, environment):
    def run(*arguments, stdin=""):
        with OPEN:
            done = CliRunner().invoke(
                app, [*arguments, "--kb", served.name, "--format", "jsonl"], stdin, environment
            )
        assert done.exit_code == 0, done.output
        return [json.loads(line) for line in done.stdout.splitlines()]

    return run


@pytest.fixture(scope="module")
def described(client):
    """Returns a response's JSON, once it has passed its route's schema with no field to spare."""
    description = client.get("/openapi.json").json()
    for schema in description["components"]["schemas"].values():
        schema["additionalProperties"] = False

    def check(response):
        assert response.status_code == 200, response.text
        operation = description["paths"][response.url.path][response.request.method.lower()]
        schema = operation["responses"]["200"]["content"]["application/json"]["schema"]
        assert schema
        validate(response.json(), schema | {"components": description["components"]})
        return response.json()

    return check


@pytest.mark.parametrize(("route", "parameters", "arguments"), LOOKUPS)
def test_a_lookup_answers_as_its_command_does(client, printed, described, route, parameters, arguments):
    answer = described(client.get(f"/api/{route}", params=parameters))
    assert answer
    assert (answer if isinstance(answer, list) else [answer]) == printed(route, *arguments)


@pytest.mark.parametrize(("route", "options", "arguments"), READINGS)
def test_a_reading_answers_as_its_command_does(
    client, printed, described, tmp_path, route, options, arguments
):
    body = {"id": "one", "text": ARTICLE} | options
    (tmp_path / "one.jsonl").write_text(json.dumps(body))
    answer = described(client.post(f"/api/{route}", json=body))
    assert all(answer.values())
    assert [answer] == printed(route, str(tmp_path / "one.jsonl"), *arguments)


def test_pairs_are_all_answered_in_order(client, printed, described):
    answer = described(client.post("/api/similarity", json={"pairs": [["judge", "jury"], ["judge", "zzz"]]}))
    assert answer == printed("similarity", "--pairs", "-", stdin="judge\tjury\njudge\tzzz\n")
    assert answer[1]["score"] is None


@pytest.mark.parametrize("text", [ARTICLE, ""])
def test_read_is_four_answers_in_one(client, described, text):
    parts = {"text": None}
    for route in ("chains", "summarize", "keyphrases", "segment"):
        parts |= client.post(f"/api/{route}", json={"text": text}).json()
    assert described(client.post("/api/read", json={"text": text})) == parts


@pytest.mark.parametrize("frame", ["<div>{}</div>", "<html><body><nav>Home</nav>{}</body></html>"])
def test_html_is_read_as_its_prose(client, frame):
    markup = frame.format(f'<p><a href="x">{ARTICLE}</a></p><script>div()</script>')
    answer = client.post("/api/read", json={"text": markup, "html": True}).json()
    assert answer == client.post("/api/read", json={"text": ARTICLE}).json() | {"text": ARTICLE}


def test_hits_and_examples_say_where_they_are(client):
    def at(id_, found):
        (document,) = client.get("/api/documents", params={"ids": id_}).json()
        return document["text"][found["start"] : found["end"]]

    hits = client.get("/api/search?query=crossed+river&top=20").json()
    hits += client.get("/api/search?query=zeppelin&top=1").json()  # It has a title.
    assert [at(hit["id"], hit) for hit in hits] == [hit["snippet"] for hit in hits]
    examples = client.get("/api/term?word=judge").json()["examples"]
    assert [at(each["document"], each) for each in examples] == [each["text"] for each in examples] != []


def test_terms_complete_a_prefix(client):
    assert {each["term"] for each in client.get("/api/terms?prefix=GOAL").json()} == {"goal", "goalkeeper"}


def test_any_node_has_a_share_of_the_documents_and_narrows_a_search(served):
    root, *nodes = served.tree(depth=9, shares=True)
    assert sum(node.share for node in nodes if node.parent == root.id) == pytest.approx(1, abs=1e-4)
    node = next(node for node in nodes if "river" in node.members)
    (topic,) = served.topics(topic=node.id, by="label")
    assert topic.share == pytest.approx(node.share, abs=1e-3)
    assert max(topic.by, key=topic.by.get) == "river"
    own = {each.id for each in served.documents(topic=node.id)}
    everywhere, within = (
        {hit.id for hit in served.search("bank", 100, topic=each).hits if not hit.related}
        for each in (None, node.id)
    )
    assert set() < within == everywhere & own < everywhere
    assert set() < {passage.id for passage in served.retrieve("Which bank?", 40, topic=node.id)} <= own


@pytest.mark.parametrize("format_", ["skos", "graphml", "solr", "csv"])
def test_an_export_is_a_download(client, served, tmp_path, format_):
    served.export(tmp_path / "export", format_)
    response = client.get("/api/export", params={"format": format_})
    assert response.content == (tmp_path / "export").read_bytes()
    assert response.headers["Content-Disposition"].startswith("attachment")


def test_offsets_count_code_points_past_emoji_and_lone_surrogates(client):
    text = "🎈 \ud800 The judge questioned the witness."
    body = json.dumps({"text": text})
    units = client.post("/api/units", content=body, headers={"Content-Type": "application/json"}).json()[
        "units"
    ]
    assert [text[unit["start"] : unit["end"]] for unit in units][-2:] == ["judge", "witness"]


def test_search_names_the_words_that_match_nothing(client):
    response = client.get("/api/search", params={"query": "zzzq données"})
    assert response.json() == []
    assert [unquote(word) for word in response.headers["KB-Unknown-Words"].split(",")] == ["zzzq", "données"]


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "cause"),
    [
        ("GET", "/api/term?word=judgee", None, 404, "Did you mean: judge"),
        ("GET", "/api/tree?node=c0", None, 404, "no node"),
        ("GET", "/api/nothing", None, 404, "/docs"),
        ("GET", "/api/similarity?a=judge", None, 422, "`b`"),
        ("GET", "/api/similarity?a=judge&b=jury&measure=cosine", None, 422, "'lin'"),
        ("GET", "/api/terms?top=0", None, 422, "`top`"),
        ("GET", "/api/terms?tops=3", None, 422, "`tops`"),
        ("GET", "/api/search?query=river&top=1001", None, 422, "1000"),
        ("GET", "/api/chains", None, 405, "Not Allowed"),
        ("DELETE", "/api/info", None, 405, "Not Allowed"),
        ("POST", "/api/chains", '{"text": ', 422, "not JSON"),
        ("POST", "/api/chains", '{"text": 3}', 422, "`text`"),
        ("POST", "/api/chains", '{"text": "a", "save": true}', 422, "`save`"),
        ("POST", "/api/chains", '{"text": "a", "\\ud800": 1}', 422, "`"),
        ("POST", "/api/chains", '{"text": "a", "constant": NaN}', 422, "above 0"),
        ("POST", "/api/chains", b'{"text": "caf\xe9"}', 400, "body"),
        ("POST", "/api/chains?top=1", '{"text": "a"}', 422, "JSON body"),
        ("POST", "/api/summarize", '{"text": "a", "words": 5, "sentences": 1}', 422, "not both"),
    ],
)
def test_a_failure_is_json_that_names_its_cause(client, method, path, body, status, cause):
    response = client.request(method, path, content=body, headers={"Content-Type": "application/json"})
    assert response.status_code == status
    assert cause in response.json()["error"]


def test_a_body_that_is_not_declared_as_json_is_refused(client):
    response = client.post("/api/chains", content='{"text": "a"}', headers={"Content-Type": "text/plain"})
    assert response.status_code == 415
    assert "Content-Type" in response.json()["error"]
