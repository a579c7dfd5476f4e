import socket
from dataclasses import replace

import pytest
from neo4j.exceptions import Neo4jError

from kb.errors import InputError, UnavailableError
from kb.graph.connection import Graph, check_version


def test_a_wrong_password_is_named(address):
    with pytest.raises(UnavailableError, match="NEO4J_PASSWORD") as raised:
        Graph(replace(address, password="not-this-one"))
    assert "not-this-one" not in str(raised.value)


@pytest.mark.parametrize("scheme", ["bolt", "neo4j"])
def test_a_server_that_is_not_there_gets_one_line(kb, scheme):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        uri = f"{scheme}://127.0.0.1:{closed.getsockname()[1]}"
        done = kb("info", status=1, NEO4J_URI=uri)
    assert done.stderr.splitlines() == [
        f"error: Neo4j does not answer at {uri}. Check that it is running, and try again."
    ]


@pytest.mark.parametrize(
    "uri", ["localhost:7687", "http://127.0.0.1:7474", "bolt://127.0.0.1:port", "bolt://["]
)
def test_what_is_no_address_is_named(address, uri):
    with pytest.raises(UnavailableError, match="not a Neo4j address"):
        Graph(replace(address, uri=uri))


def test_routing_works(address, built):
    graph = Graph(replace(address, uri=address.uri.replace("bolt:", "neo4j:")))
    assert built.name in [row["name"] for row in graph.read("store/list_bases")]
    graph.close()


def test_a_missing_database_is_named(address):
    graph = Graph(replace(address, database="elsewhere"))
    with pytest.raises(UnavailableError, match="elsewhere"):
        graph.read("store/list_bases")
    graph.close()


@pytest.mark.parametrize(
    ("agent", "new_enough"),
    [("Neo4j/4.4.30", False), ("Neo4j/5.9.0", False), ("Neo4j/5.27-aura", True), ("Neo4j/2026.08.1", True)],
)
def test_an_old_server_is_refused(agent, new_enough):
    if new_enough:
        assert check_version(agent) is None
    else:
        with pytest.raises(UnavailableError, match=r"5\.26 or later"):
            check_version(agent)


def test_cypher_is_read_only_unless_asked(built):
    with pytest.raises(InputError, match="write=True"):
        built.cypher("MATCH (u:NominalUnit {kb: $kb}) DETACH DELETE u")
    with pytest.raises(InputError, match="refused the query"):
        built.cypher("MATCH (u RETURN u")
    assert built.cypher("CREATE (n:Mine) DELETE n RETURN $x AS x", {"x": "`'\""}, write=True) == [
        {"x": "`'\""}
    ]


@pytest.mark.parametrize(("query", "value"), [("", 1), ("RETURN $x", 2**64), ("RETURN $x", "\udcff")])
def test_what_the_driver_cannot_send_is_named(built, query, value):
    with pytest.raises(InputError, match="cannot be sent"):
        built.cypher(query, {"x": value})
    assert built.cypher("RETURN 1 AS one") == [{"one": 1}]


def test_rows_keep_the_properties_of_nodes_and_relationships(built):
    (row,) = built.cypher(
        "MATCH p = (u {kb: $kb, name: 'judge'})-[r:MEMBER_OF]->(c) RETURN p, u, r, c LIMIT 1"
    )
    assert row["p"] == [row["u"], row["r"], row["c"]]
    assert (row["u"]["name"], row["r"].keys()) == ("judge", {"type", "membership", "sense"})


def test_the_version_is_asked_of_the_server_itself(address, monkeypatch):
    monkeypatch.setattr("kb.graph.connection.OLDEST_SERVER", (9999, 0))
    with pytest.raises(UnavailableError, match=r"The server is Neo4j/\d.* upgrade it"):
        Graph(address)


def test_a_database_that_a_full_disk_stopped_names_the_cure(graph):
    code = "Neo.DatabaseError.Transaction.TransactionStartFailed"
    with (
        pytest.raises(UnavailableError, match=r"disk is full\. Make room, then restart"),
        graph._translated(),
    ):
        raise type("Panic", (Neo4jError,), {"code": code})()
