"""The text of a LaTeX file, without its preamble, commands, displayed formulas and bibliography."""

import re
from functools import cache

from pylatexenc import latex2text, latexwalker
from pylatexenc.macrospec import EnvironmentSpec, LatexContextDb, MacroSpec

from kb.corpus.files import File, file_name, parsing, read_text
from kb.corpus.prose import Prose, join_paragraphs

_CITATIONS = "cite citep citet citealp citeauthor citeyear autocite parencite textcite footcite nocite"
_LABELS = (
    "author date thanks address affiliation institute email orcidID authorrunning titlerunning label ref "
    "eqref autoref cref Cref pageref url includegraphics bibliography bibliographystyle index vspace hspace"
)
_DROPPED = [*_CITATIONS.split(), *_LABELS.split()]
_SECTIONS = ["part", "chapter", "section", "subsection", "subsubsection", "paragraph", "subparagraph"]
_HEADINGS = ["title", "caption", *_SECTIONS]
_NOT_PROSE = ["thebibliography", "verbatim", "lstlisting", "minted", "tikzpicture", "algorithmic", "comment"]
_TABLES = {"tabular": "[{", "tabularx": "{{", "longtable": "[{", "table": "[", "figure": "["}
_COMMENT_LINE = re.compile(r"^[ \t]*%.*\n", re.MULTILINE)
_TITLE = re.compile(r"\\title(?:\[[^\]]{0,200}\])?\{((?:[^{}]|\{[^{}]*\})*)\}")


def read_latex(file: File, encoding: str | None) -> Prose:
    """Return the body, and the title in the preamble. Files that it inputs are documents of their own."""
    source = _COMMENT_LINE.sub("", read_text(file, encoding))
    *preamble, body = source.split(r"\begin{document}", maxsplit=1)
    title = _TITLE.search("".join(preamble))
    with parsing(file_name(file), "LaTeX"):
        return Prose(latex_text(body.partition(r"\end{document}")[0]), latex_text(title[1]) if title else "")


def latex_text(source: str) -> str:
    """Return the paragraphs of a piece of LaTeX."""
    syntax, converter = _converter()
    text = converter.latex_to_text(source, latex_context=syntax)
    return join_paragraphs(
        re.split(r"\n\s*\n", re.sub(r"(?<=\S)[ \xa0]+(?=[.,;:] |\.$)", "", text, flags=re.M))
    )


@cache
def _converter() -> tuple[LatexContextDb, latex2text.LatexNodes2Text]:
    syntax = latexwalker.get_default_latex_context_db()
    syntax.add_context_category(
        "kb",
        prepend=True,
        macros=[*(MacroSpec(name, "*[[{") for name in _DROPPED + _HEADINGS), MacroSpec("href", "{{")],
        environments=[EnvironmentSpec(name, arguments) for name, arguments in _TABLES.items()],
    )
    texts = dict.fromkeys([*_DROPPED, "maketitle", "today", "input", "include"], "")
    texts |= dict.fromkeys(_HEADINGS, "\n\n%(4)s\n\n") | {"item": "\n\n", "href": "%(2)s"}
    meanings = latex2text.get_default_latex_context_db()
    meanings.add_context_category(
        "kb",
        prepend=True,
        macros=[latex2text.MacroTextSpec(name, text, discard=True) for name, text in texts.items()],
        environments=[latex2text.EnvironmentTextSpec(name, discard=True) for name in _NOT_PROSE],
        specials=[latex2text.SpecialsTextSpec("&", "\n\n")],
    )
    return syntax, _Converter(meanings)


class _Converter(latex2text.LatexNodes2Text):  # type: ignore[misc]
    def math_node_to_text(self, node: latexwalker.LatexNode) -> str:
        """Keep a formula only if it is one letter or a quantity, as in `TNF-$\\alpha$`."""
        text: str = super().math_node_to_text(node)
        return text if re.fullmatch(r"[^\W_]|[\d.,]+ ?[^\s_^]{0,3}", text) else " "
