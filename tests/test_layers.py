"""Imports point one way."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1] / "kb"
ALGORITHMS = [
    "corpus",
    "language",
    "terms",
    "taxonomy",
    "relations",
    "chains",
    "concepts",
    "search",
    "review",
    "export",
]
LAYERS = [
    "util",
    *ALGORITHMS,
    "graph",
    "server",
    "queries",
    "changes",
    "text",
    "base",
    "web",
    "mcp",
    "cli",
]


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            yield node.module
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


@pytest.mark.parametrize("name", LAYERS)
def test_no_layer_imports_one_above_it(name):
    above = {f"kb.{other}" for other in LAYERS[LAYERS.index(name) + 1 :]}
    if name in ALGORITHMS:
        above |= {"neo4j", "rich", "typer"}
    paths = [*PACKAGE.glob(f"{name}/**/*.py"), *PACKAGE.glob(f"{name}.py")]
    assert paths
    used = {
        (path.name, ".".join(module.split(".")[:n]))
        for path in paths
        for module in imports(path)
        for n in (1, 2)
    }
    assert {each for each in used if each[1] in above} == set()


@pytest.mark.parametrize("command", [["term", "Judge"], ["similarity", "judge", "jury"]])
def test_a_question_about_a_word_imports_nothing_heavy(command, built, environment):
    arguments = [sys.executable, "-X", "importtime", "-m", "kb", *command, "--kb", built.name]
    done = subprocess.run(arguments, env=environment, capture_output=True, text=True, check=True)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "neo4j" in loaded
    assert loaded & {"scipy", "simplemma", "regex", "networkx", "rich.console"} == set()


@pytest.mark.parametrize("name", [name for name in LAYERS if name != "cli"])
def test_no_message_of_the_library_gives_command_line_advice(name):
    advice = re.compile(r"\s--[a-z]|[:`] ?kb [a-z]")
    messages = [
        (path.name, text.value)
        for path in [*PACKAGE.glob(f"{name}/**/*.py"), *PACKAGE.glob(f"{name}.py")]
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(call, ast.Call)
        for text in ast.walk(call)
        if isinstance(text, ast.Constant) and isinstance(text.value, str)
    ]
    assert [each for each in messages if advice.search(each[1])] == []
