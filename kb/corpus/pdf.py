"""The text of a PDF file."""

import re
import unicodedata
from contextlib import closing
from pathlib import Path

import pypdfium2 as pdfium  # type: ignore[import-untyped]

from kb import limits
from kb.corpus.files import file_name, read_bytes, too_long
from kb.corpus.pages import Line, flow
from kb.corpus.prose import Prose
from kb.errors import InputError, first_few

BROKEN_WORD = "\ufffe"  # PDFium puts this in place of a hyphen and the line end after it.
OCR_HINT = "Give it a text layer with an OCR program, such as ocrmypdf."
UNMAPPED_SHARE = 0.2  # Formulas and bullets stay far below this; a font with no Unicode map is far above.
SHOWN_PAGES = 10
_LINE = re.compile(rf"[^\s{BROKEN_WORD}][^\r\n{BROKEN_WORD}]*{BROKEN_WORD}?")
_UNMAPPED = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd\uffff]")
_ACCENTS = dict(zip("`´ˆ˜¨ˇ¸", "\u0300\u0301\u0302\u0303\u0308\u030c\u0327", strict=True))
_DRAWN_ACCENT = re.compile(r"[´ˆ¨][aeiouı]|(?<=\w)`[aeiouı]|˜[ano]|ˇ[cersz]|¸c", re.IGNORECASE)
_LETTERS = str.maketrans({BROKEN_WORD: "-", "ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})


def read_pdf(path: Path) -> Prose:
    """Return a PDF's paragraphs, with whole words and without running headers and page numbers."""
    name = file_name(path)
    try:
        with closing(pdfium.PdfDocument(read_bytes(path, limits.PACKED_FILE_BYTES))) as document:
            pages, pictures = _read_pages(document, name)
    except pdfium.PdfiumError as error:
        if error.err_code == pdfium.raw.FPDF_ERR_PASSWORD:
            raise InputError(f"{name} has a password. Save a copy without it.") from None
        raise InputError(f"{name} is damaged, or is not a PDF file.") from None
    text = flow(pages)
    if not any(map(str.isalpha, text)):
        raise InputError(f"{name} has no text: it is probably a scan. {OCR_HINT}")
    text, unmapped = _UNMAPPED.subn("", text)
    if unmapped > UNMAPPED_SHARE * (len(text) + unmapped):
        raise InputError(f"{name} has fonts that do not say which letters they draw. {OCR_HINT}")
    note = ""
    if pictures:
        shown = first_few(pictures, SHOWN_PAGES)
        note = f"{name} has pictures and no text on {len(pictures)} of its {len(pages)} pages: {shown}."
    return Prose(text, note=note)


def _read_pages(document: pdfium.PdfDocument, name: str) -> tuple[list[list[Line]], list[int]]:
    """Return the lines of each page, and the numbers of the pages that are only pictures."""
    pages, pictures, length = [], [], 0
    for number, page in enumerate(document, 1):
        with closing(page):
            pages.append(lines := _lines(page))
            if not lines and any(page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE])):
                pictures.append(number)
        length += sum(len(line.text) for line in lines)
        if length > limits.DOCUMENT_CHARACTERS:
            raise too_long(name)
    return pages, pictures


def _lines(page: pdfium.PdfPage) -> list[Line]:
    layer = page.get_textpage()
    text = layer.get_text_range()
    _, bottom, _, top = page.get_bbox()
    lines, read, units = [], 0, 0
    for match in _LINE.finditer(text):
        units += len(text[read : match.start()].encode("utf-16-le")) // 2  # PDFium counts in UTF-16.
        read = match.start()
        index = max(pdfium.raw.FPDFText_GetCharIndexFromTextIndex(layer, units), 0)
        _, foot, _, _ = layer.get_charbox(index, loose=True)
        size = pdfium.raw.FPDFText_GetFontSize(layer, index)
        lines.append(Line(_spelled(match[0]), (top - foot) / (top - bottom or 1), size))
    return lines


def _spelled(line: str) -> str:
    """Return a line with its ligatures as letters, and with the accents that TeX draws apart in place."""

    def compose(match: re.Match[str]) -> str:
        accent, letter = match[0][0], match[0][1].replace("ı", "i")
        return unicodedata.normalize("NFC", letter + _ACCENTS[accent])

    return _DRAWN_ACCENT.sub(compose, line.translate(_LETTERS)).strip()
