"""Offer read-only operations as tools. Their arguments come from the operations' declarations."""

import inspect
from collections.abc import Callable
from dataclasses import replace
from importlib.metadata import version
from typing import Annotated, Any

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import Field

from kb.base import KnowledgeBase
from kb.errors import KbError, without_calls
from kb.operation import Help, operation, parameters, summary
from kb.queries.records import DocumentTopics
from kb.util.serialize import to_json
from kb.web.schemas import question_field

MOST_ITEMS = 50
PAGE_CHARACTERS = 20_000
"""These two keep an answer within an assistant's context."""

_USUAL_ITEMS = 10
_INSTRUCTIONS = (
    "A knowledge base learned from one collection of documents. To answer a question from them, "
    "call `retrieve` and cite the passages' ids. For an overview, call `topics`. "
    "`info` lists the fields that `where` can use."
)
_READ_ONLY = ToolAnnotations(read_only_hint=True, idempotent_hint=True, open_world_hint=False)


@operation
def document(
    base: KnowledgeBase,
    id: str,
    start: Annotated[int, Help("Where in the text to begin, such as a passage's `start`.", minimum=0)] = 0,
) -> dict[str, Any]:
    """Read one document: its title, fields, topics and text."""
    found: DocumentTopics = base.documents(id)[0]
    text = found.text or ""
    end = min(start + PAGE_CHARACTERS, len(text))
    return vars(replace(found, text=text[start:end])) | {"start": start, "end": end, "length": len(text)}


_TOOLS: dict[Callable[..., Any], str] = {
    KnowledgeBase.retrieve: "Ask the whole question in plain words, also when it takes several steps. "
    "`via` tells which shared name led from one passage to the next.",
    KnowledgeBase.search: "Use it for keywords. A hit has one sentence; read the rest with `document`.",
    document: "If `end` is below `length`, call again with `start` at `end`.",
    KnowledgeBase.term: "Use it to learn what a word means here, its other forms and its kinds.",
    KnowledgeBase.topics: "`by` gives each topic's share for each value of a field, such as a year.",
    KnowledgeBase.documents: "Give a `topic` id from `topics`. For a text, call `document`.",
    KnowledgeBase.info: "`fields` has the names and some values that `where` and `by` take.",
}
"""Each tool, with what an assistant needs to know beyond its summary."""
_FOR_EXPERIMENTS = {"method", "over"}


def create_server(base: KnowledgeBase) -> MCPServer:
    server = MCPServer("kb", instructions=_INSTRUCTIONS, version=version("kb-taxonomy"), log_level="WARNING")
    for offered, advice in _TOOLS.items():
        server.add_tool(
            _tool(base, offered),
            offered.__name__,
            description=f"{summary(offered)} {advice}",
            annotations=_READ_ONLY,
            structured_output=False,
        )
    return server


def _tool(base: KnowledgeBase, offered: Callable[..., Any]) -> Callable[..., str]:
    def call(**arguments: Any) -> str:
        try:
            return to_json(offered(base, **arguments)).decode()
        except KbError as error:
            raise ToolError(without_calls(str(error))) from error

    fields = {
        each.name: question_field(each) for each in parameters(offered) if each.name not in _FOR_EXPERIMENTS
    }
    if "top" in fields:
        fields["top"] = int, Field(fields["top"][1].default or _USUAL_ITEMS, ge=1, le=MOST_ITEMS)
    declared = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=field, annotation=kind)
        for name, (kind, field) in fields.items()
    ]
    call.__signature__ = inspect.Signature(declared, return_annotation=str)  # type: ignore[attr-defined]
    return call
