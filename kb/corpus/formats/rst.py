"""The text of a reStructuredText file, Sphinx's extensions included."""

import re

from docutils import nodes
from docutils.core import publish_doctree

from kb.corpus.files import File, file_name, parsing, read_text
from kb.corpus.prose import Prose, join_paragraphs

_SETTINGS = {
    "_disable_config": True,
    "file_insertion_enabled": False,
    "raw_enabled": False,
    "report_level": 5,
    "halt_level": 5,
    "line_length_limit": 10**9,
}
_NOT_PROSE = (
    nodes.Invisible,
    nodes.FixedTextElement,
    nodes.system_message,
    nodes.problematic,
    nodes.citation,
    nodes.citation_reference,
    nodes.footnote_reference,
    nodes.label,
    nodes.image,
    nodes.math,
    nodes.field_name,
)
# docutils drops the body of a directive that it does not know, so each becomes a plain container.
_DIRECTIVE = re.compile(r"^( *)\.\. ([\w:-]+)::.*(?:\n\1 +:[\w-]+:.*)*", re.MULTILINE)
_CODE_DIRECTIVE = re.compile(r".*(?:code|test|include|math|toctree|python|plot|graphviz|raw|summary).*")
_ADMONITIONS = re.compile("admonition|attention|caution|danger|error|hint|important|note|seealso|tip|warning")
_ROLE = re.compile(r"(?<![\w`]):([\w:-]{1,40}):`[~!]?([^`<]+?)(?: ?<[^`]*>)?`")
_NAME = re.compile(r"[^\W_]+(?:[ -][^\W_]+)*[+#]*")


def read_rst(file: File, encoding: str | None) -> Prose:
    """Return the paragraphs, headings and cells. Inline code stays only where it is plain words."""
    source = _DIRECTIVE.sub(_plain_directive, _ROLE.sub(r"``\2``", read_text(file, encoding)))
    with parsing(file_name(file), "reStructuredText"):
        tree = publish_doctree(source, settings_overrides=_SETTINGS)
        return Prose(join_paragraphs(_text(tree).split("\0")))


def _plain_directive(match: re.Match[str]) -> str:
    margin, name = match.groups()
    if _CODE_DIRECTIVE.fullmatch(name):
        return f"{margin}.. code::"
    if name.endswith("table") or _ADMONITIONS.fullmatch(name):
        return match[0].replace(".. seealso::", ".. note::")
    return f"{margin}.. container::\n"


def _text(node: nodes.Node) -> str:
    if isinstance(node, nodes.Text):
        return node.astext()
    if isinstance(node, _NOT_PROSE) or (
        isinstance(node, nodes.literal) and not _NAME.fullmatch(node.astext())
    ):
        return ""
    text = "".join(map(_text, node.children))
    return text if isinstance(node, nodes.Inline) else f"\0{text}\0"
