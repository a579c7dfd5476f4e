"""`kb mcp` as a process, driven by the SDK's own client."""

import asyncio
import json
import sys

import pytest
from mcp import Client, StdioServerParameters

from kb.util.serialize import to_json

CALLS = {
    "retrieve": ("retrieve", {"question": "Who questioned the witness?", "top": 2}),
    "search": ("search", {"query": "river", "top": 3}),
    "document": ("document", {"id": "river/1", "start": 10}),
    "term": ("term", {"word": "Judges"}),
    "topics": ("topics", {"count": 2}),
    "documents": ("documents", {}),
    "unknown word": ("term", {"word": "judgee"}),
    "too many": ("search", {"query": "river", "top": 1000}),
}


@pytest.fixture(scope="module")
def session(built, environment):
    async def converse():
        arguments = ["-m", "kb", "mcp", "--kb", built.name]
        async with Client(
            StdioServerParameters(command=sys.executable, args=arguments, env=environment)
        ) as client:
            tools = (await client.list_tools()).tools
            return tools, {case: await client.call_tool(*call) for case, call in CALLS.items()}

    return asyncio.run(converse())


def answer(session, case):
    result = session[1][case]
    assert not result.is_error, result
    return json.loads(result.content[0].text)


def test_every_tool_is_described_and_read_only(session):
    tools = {tool.name: tool for tool in session[0]}
    assert {"retrieve", "search", "document", "term", "topics"} <= tools.keys()
    assert all(tool.description and tool.annotations.read_only_hint for tool in tools.values())
    assert tools["retrieve"].input_schema["required"] == ["question"]
    assert "where" in tools["retrieve"].input_schema["properties"]


@pytest.mark.parametrize("case", ["retrieve", "search", "term", "topics"])
def test_a_tool_answers_as_its_method_does(session, built, case):
    name, arguments = CALLS[case]
    assert answer(session, case) == json.loads(to_json(getattr(built, name)(**arguments))) != []


def test_answers_are_bounded(session, built):
    assert answer(session, "document")["text"] == built.documents("river/1")[0].text[10:]
    assert len(answer(session, "documents")) == 10
    assert session[1]["too many"].is_error


def test_an_error_tells_the_assistant_what_to_try(session):
    result = session[1]["unknown word"]
    assert result.is_error
    assert "Did you mean: judge" in result.content[0].text
