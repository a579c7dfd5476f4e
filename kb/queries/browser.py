"""Links that open Neo4j Browser on a base."""

import json
import re
from urllib.parse import urlsplit

from kb.graph.address import Address
from kb.graph.statements import statement
from kb.server.browser import browser_url
from kb.server.local import LocalServer

_USUAL_HTTP_PORT = 7474


def recipe_url(address: Address, recipe: str, **parameters: str) -> str:
    """Return a link with a recipe in the editor. A link cannot carry parameters, so they become literals."""
    lines = [line for line in statement(f"recipes/{recipe}").splitlines() if not line.startswith("//")]
    query = re.sub(
        r"\$(\w+)", lambda name: json.dumps(parameters[name[1]], ensure_ascii=False), "\n".join(lines)
    )
    local = LocalServer().status()
    host = urlsplit(address.uri).hostname
    http = local.http if local.http and local.uri == address.uri else f"http://{host}:{_USUAL_HTTP_PORT}"
    return browser_url(address.uri, http, query, username=address.username, database=address.database)
