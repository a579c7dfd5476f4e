from urllib.parse import parse_qs, urlsplit

from kb.server.browser import browser_url


def test_the_query_survives_and_the_password_does_not():
    query = "MATCH (u {name: 'R&D #1 + café'})\nRETURN u"
    url = browser_url("neo4j://ada:secret@example.org:7687", "http://example.org:7474/", query, database="d")
    assert urlsplit(url).path == "/browser/"
    assert parse_qs(urlsplit(url).query) == {
        "dbms": ["neo4j://neo4j@example.org:7687"],
        "db": ["d"],
        "cmd": ["edit"],
        "arg": [query],
    }
