"""The user's own Cypher, and the recipes."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from neo4j.graph import Node, Path, Relationship

from kb.errors import InputError, NotFoundError, some
from kb.graph.connection import Graph
from kb.graph.statements import statement, statements_in, summary
from kb.util.batches import storable

_RECIPE_NAME = re.compile(r"[\w-]+")


@dataclass(frozen=True)
class Recipe:
    name: str
    summary: str
    parameters: list[str]
    """Besides `kb`, which is the base's name."""
    cypher: str


def recipes() -> dict[str, Recipe]:
    found = {}
    for name in statements_in("recipes"):
        text = statement(f"recipes/{name}")
        parameters = [each for each in dict.fromkeys(re.findall(r"\$(\w+)", text)) if each != "kb"]
        found[name] = Recipe(name, summary(f"recipes/{name}"), parameters, text)
    return found


def run_cypher(graph: Graph, query: str, parameters: Mapping[str, Any], write: bool) -> list[dict[str, Any]]:
    """Return the rows of a query, or of the recipe that one word names."""
    if _RECIPE_NAME.fullmatch(query):
        known = recipes()
        if query not in known:
            raise NotFoundError(f'There is no recipe "{query}". The recipes are: {", ".join(known)}.')
        if missing := [name for name in known[query].parameters if name not in parameters]:
            raise InputError(f'The recipe "{query}" needs {some(missing)} among its parameters.')
        query = known[query].cypher
    return [_plain(dict(record)) for record in graph.query(storable(query), parameters, write)]


def _plain(value: Any) -> Any:
    """A node is its properties, a relationship those and its `type`, and a path both in turn."""
    match value:
        case Path():
            steps = zip(value.relationships, value.nodes[1:], strict=True)
            return _plain([value.start_node, *(each for step in steps for each in step)])
        case Relationship():
            return {"type": value.type} | _plain(dict(value))
        case Node() | dict():
            return {key: _plain(item) for key, item in value.items()}
        case list():
            return [_plain(item) for item in value]
    return value
