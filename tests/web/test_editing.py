"""The one route that writes."""

import json

import pytest

JSON = {"Content-Type": "application/json"}


def decide(client, base, *edit, revision=None, headers=JSON):
    edits = [dict(zip(("id", "decision", "value"), edit, strict=False))]
    body = {"edits": edits, "revision": revision or base.info().revision}
    return client.post("/api/decide", content=json.dumps(body), headers=headers)


def test_a_service_writes_only_if_it_was_started_to(editable, serve):
    client = serve(editable.name)
    assert client.get("/api/service").json() == {"edit": False}
    assert decide(client, editable, "judge", "reject").status_code == 404
    assert editable.decisions() == []


def test_the_second_of_two_clients_is_refused_until_it_reads_again(editable, editor):
    read = editable.info().revision
    first = decide(editor, editable, "judge", "label", "justice", revision=read)
    assert decide(editor, editable, "judge", "label", "magistrate", revision=read).status_code == 409
    assert editable.term("judge").term == "justice"
    again = decide(editor, editable, "judge", "label", "magistrate", revision=first.json()["revision"])
    assert again.json()["added"] == editor.get("/api/decisions").json()
    assert editable.term("judge").term == "magistrate"


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        (JSON | {"Sec-Fetch-Site": "cross-site"}, 403),
        (JSON | {"Sec-Fetch-Site": "same-site"}, 403),
        (JSON | {"Origin": "http://localhost:1"}, 403),
        (JSON | {"Origin": "null"}, 403),
        (JSON | {"Host": "kb.example", "Origin": "http://kb.example"}, 403),
        ({"Content-Type": "text/plain"}, 415),
        ({}, 415),
        (JSON | {"Host": "localhost:1", "Origin": "http://localhost:1"}, 200),
        (JSON | {"Sec-Fetch-Site": "same-origin", "Origin": "https://proxy.example"}, 200),
    ],
)
def test_only_the_service_s_own_page_can_write(editable, editor, headers, status):
    assert decide(editor, editable, "judge", "accept", headers=headers).status_code == status
    assert editable.term("judge").accepted == (status == 200)


def test_a_write_needs_the_token(editable, serve):
    client = serve(editable.name, token="s3cret", edit=True)
    assert decide(client, editable, "judge", "accept").status_code == 401
    assert editable.decisions() == []
    bearing = JSON | {"Authorization": "Bearer s3cret"}
    assert decide(client, editable, "judge", "accept", headers=bearing).status_code == 200


def test_a_bad_write_names_its_cause(editable, editor):
    assert "`revision`" in editor.post("/api/decide", json={"edits": []}).json()["error"]
    assert "neither a term" in decide(editor, editable, "zzzq", "accept").json()["error"]
    assert "`edits.0.decision`" in decide(editor, editable, "judge").json()["error"]
