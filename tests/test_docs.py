"""The manual is complete, and its examples work."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import typer

from kb import KnowledgeBase
from kb.cli.main import app
from tests import sample

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def commands(group, prefix="kb"):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, f"{prefix} {name}")
        else:
            yield f"{prefix} {name}", command


COMMANDS = dict(commands(typer.main.get_command(app)))


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


def name_of(page):
    return str(page.relative_to(ROOT))


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_and_option_is_in_the_manual(name):
    manual = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")
    assert f"`{name}" in manual
    options = [parameter.opts[0] for parameter in COMMANDS[name].params if parameter.opts[0].startswith("--")]
    assert [option for option in options if option.replace("--", "") not in manual] == []


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_somewhere_and_options_exist(page):
    text = page.read_text(encoding="utf-8")
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", text)
    assert [target for target in targets if not (page.parent / target).exists()] == []
    for name, command in COMMANDS.items():
        known = {option for p in command.params for option in (*p.opts, *p.secondary_opts)} | {"--help"}
        used = {
            option
            for rest in re.findall(rf"\b{name} ([^`|\n]*)", text)
            for option in re.findall(r"--[a-z-]+", rest)
        }
        assert used <= known, name


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "sh") or blocks(p, "python")], ids=name_of)
def test_examples_run(page, environment, new_base, tmp_path):
    """A page's `sh` blocks run in order in one folder, then its `python` blocks. `console` blocks do not."""
    records = [
        {"id": d.id, "text": d.text, "year": 2020 + n % 3} | d.fields
        for n, d in enumerate(sample.documents())
    ]
    (tmp_path / "articles.jsonl").write_text("\n".join(map(json.dumps, records)))
    (tmp_path / "article.txt").write_text(sample.ARTICLE)
    base = new_base()
    variables = environment | {
        "KB_NAME": base.name,
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{environment['PATH']}",
    }
    shell, python = ("".join(blocks(page, language)) for language in ("sh", "python"))
    if "kb build" not in shell and ".build(" not in python:
        base.build(tmp_path / "articles.jsonl", language="en")
    before = {each.name for each in base.bases()}
    try:
        for command in (["bash", "-euo", "pipefail", "-c", shell], [sys.executable, "-c", python]):
            done = subprocess.run(command, cwd=tmp_path, env=variables, capture_output=True, encoding="utf-8")
            assert done.returncode == 0, done.stderr
    finally:
        for name in ({each.name for each in base.bases()} - before) & set(
            re.findall(r"[\w-]+", shell + python)
        ):
            with KnowledgeBase(name, address=base.address) as made:
                made.drop()
