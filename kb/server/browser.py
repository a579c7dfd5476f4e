"""Links into Neo4j Browser."""

from urllib.parse import quote, urlencode, urlsplit

from kb.graph.address import DEFAULT_USERNAME


def browser_url(
    uri: str,
    http: str,
    query: str | None = None,
    *,
    username: str = DEFAULT_USERNAME,
    database: str | None = None,
) -> str:
    """Return the Browser at `http`, set to connect to `uri` and with `query` in its editor.

    The link holds no password, even if `uri` does.

    >>> browser_url("bolt://127.0.0.1:7687", "http://127.0.0.1:7474", "RETURN 1")
    'http://127.0.0.1:7474/browser/?dbms=bolt://neo4j@127.0.0.1:7687&cmd=edit&arg=RETURN%201'
    """
    server = urlsplit(uri)
    fields = {"dbms": f"{server.scheme}://{username}@{server.netloc.rpartition('@')[2]}"}
    if database:
        fields["db"] = database
    if query:
        fields |= {"cmd": "edit", "arg": query}
    return f"{http.rstrip('/')}/browser/?{urlencode(fields, safe=':/@', quote_via=quote)}"
