"""The text of slides, OpenDocument texts, RTF, EPUB and old Word files, through anydoc."""

import re
from collections.abc import Iterable, Iterator

import anydoc

from kb import limits
from kb.corpus.archives import read_package
from kb.corpus.files import File, file_name, parsing
from kb.corpus.formats.hidden_text import without_hidden_text
from kb.corpus.prose import Prose, join_paragraphs, superscript

# anydoc does not say which runs are raised. A run of numbers that directly follows a word is.
_WORD_END = re.compile(r"[^\W\d_][a-zà-ÿ]{2}[.,;]?$")
_NUMBERS = re.compile(r"\d{1,3}(?:[,–-] ?\d{1,3})*")


def read_office(file: File, encoding: str | None) -> Prose:
    """Return a file's paragraphs, cells and notes. Its content tells its format."""
    content = read_package(file, limits.PACKED_MARKUP_BYTES)
    with parsing(file_name(file), "the kind of file that its suffix says"):
        document = anydoc.to_document(without_hidden_text(content))
    notes = [block for note in document.notes for block in note.blocks]
    return Prose(join_paragraphs(_paragraphs([*document.blocks, *notes])))


def _paragraphs(blocks: Iterable[anydoc.Block]) -> Iterator[str]:
    for block in blocks:
        yield _text(block.content or [])
        yield from _paragraphs(block.blocks or [])
        for item in block.list.items if block.list else []:
            yield from _paragraphs(item.blocks)
        for row in block.table.grid if block.table else []:
            yield from _paragraphs(inner for slot in row if slot.cell for inner in slot.cell.blocks)


def _text(inlines: list[anydoc.Inline]) -> str:
    pieces = [""]
    for inline in inlines:
        text = {"text": inline.text, "line_break": " "}.get(inline.kind) or _text(inline.content or [])
        if text:
            raised = _NUMBERS.fullmatch(text) and _WORD_END.search(pieces[-1][-4:])
            pieces.append(superscript(text) if raised else text)
    return "".join(pieces)
