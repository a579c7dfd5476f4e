"""The text of Markdown files and notebooks, without syntax and code."""

import json
import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin

from kb.corpus.files import File, file_name, parsing, read_text
from kb.corpus.formats.html import fragment_text
from kb.corpus.prose import Prose, join_paragraphs, superscript

# CommonMark with tables, strikethrough and formulas.
_PARSER = MarkdownIt("js-default", {"html": True}).use(
    dollarmath_plugin, allow_space=False, allow_digits=False, double_inline=True
)
_PARSER.disable("math_block")  # It would take the prose after "$$x$$" too.
_FRONT_MATTER = re.compile(
    r"(---|\+\+\+)[ \t]*\n(?=[\w-]+ *[:=])(.*?)\n(?:\1|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL
)
_SETTING = re.compile(r"""[\w"'. -]{1,40}[:=].*|[\s#\[\]-].*|""")
_TITLE = re.compile(r"""^title *[:=] *(["']?)([^>|\s].*)\1$""", re.MULTILINE)
_FOOTNOTE_MARK = re.compile(r"\[\^[\w-]{1,40}\]:?")
_MDX_MODULE = re.compile(r"""^(?:import .*["'];?|export (?:const|default) .*)$""", re.MULTILINE)
# An admonition or a tab of MkDocs or Docusaurus, or a component of MDX.
_CONTAINER = re.compile(
    r"""(?:!!!|\?\?\?\+?|===[+!]?) +[\w -]*(?:"(?P<title>.*)")?|:::+.*|</?[A-Z][a-z]\w*(?:\s[^<>]*)?/?>"""
)
_EXTENSIONS = re.compile(
    r"^\[[ xX]\] |^\[![A-Z]+\]|\{#[\w-]+\}$|\[\[|\]\]"
)  # Tasks, alerts, ids, wiki links.
_NAME = re.compile(r"[^\W_]+(?:-[^\W_]+)*[+#]*")


def read_markdown(file: File, encoding: str | None) -> Prose:
    """Return the paragraphs, headings and cells of a file, and the title in its front matter."""
    source, title = read_text(file, encoding), None
    front_matter = _FRONT_MATTER.match(source)
    if front_matter and all(map(_SETTING.fullmatch, front_matter[2].split("\n"))):
        source, title = source[front_matter.end() :], _TITLE.search(front_matter[2])
    return Prose(_text(source, file_name(file)), title[2].strip() if title else "")


def read_notebook(file: File, encoding: str | None) -> Prose:
    """Return the Markdown cells of a Jupyter notebook."""
    name = file_name(file)
    with parsing(name, "a Jupyter notebook"):
        cells = json.loads(read_text(file, None))["cells"]
        sources = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown"]
    return Prose(_text("\n\n".join(sources), name))


def _text(source: str, name: str) -> str:
    source = "\n".join(_without_containers(_MDX_MODULE.sub("", _FOOTNOTE_MARK.sub("", source))))
    return "\n\n".join(filter(None, (_block_text(token, name) for token in _PARSER.parse(source))))


def _without_containers(source: str) -> Iterator[str]:
    """Yield the lines with each container's body moved left, where it is not taken for a code block."""
    margins: list[int] = []
    opened = False
    for line in source.expandtabs(4).split("\n"):
        if content := line.strip():
            indent = len(line) - len(line.lstrip())
            while margins and indent < margins[-1]:
                margins.pop()
            if opened:
                margins.append(indent)
            if container := _CONTAINER.fullmatch(content):
                line = f"\n{container['title'] or ''}\n"
            elif margins:
                line = line[margins[-1] :]
            opened = bool(container) and not content.startswith((":::", "</"))
        yield line


def _block_text(token: Token, name: str) -> str:
    if token.type == "html_block":
        return fragment_text(token.content, name)
    spans = token.children or []
    raised = {place + 1 for place, span in enumerate(spans) if span.content == "<sup>"}
    texts = (superscript(text) if n in raised else text for n, text in enumerate(map(_inline_text, spans)))
    return join_paragraphs([_EXTENSIONS.sub("", "".join(texts))])


def _inline_text(token: Token) -> str:
    """Return a span's share of its sentence. Code stays only where it is one plain name, as `nginx` is."""
    if token.type == "text" or (token.type == "code_inline" and _NAME.fullmatch(token.content)):
        return token.content
    return " " if token.type.endswith("break") or token.content.lower().startswith("<br") else ""
