"""The text of a PDF file."""

import math
import re
import unicodedata
from collections.abc import Iterator
from contextlib import closing
from ctypes import c_double, create_string_buffer
from itertools import accumulate, groupby

import pypdfium2 as pdfium  # type: ignore[import-untyped]
from pypdfium2 import raw

from kb import limits
from kb.corpus.files import File, file_name, read_bytes, too_long
from kb.corpus.formats.page_layout import Span, page_lines
from kb.corpus.formats.pages import Line, flow
from kb.corpus.prose import SYMBOL_FONT, Prose, superscript
from kb.errors import InputError, first_few

BROKEN_WORD = "\ufffe"  # PDFium puts this in place of a hyphen and the line end after it.
OCR_HINT = "Give it a text layer with an OCR program, such as ocrmypdf."
UNMAPPED_SHARE = 0.2  # Formulas and bullets stay far below this; a font with no Unicode map is far above.
SHOWN_PAGES = 10
WIDE_GAP = 1.6  # In ems, from the start of a word's last letter to the start of the next word.
RAISED = 0.2  # In ems, above the letter before.
SKEW = 10  # In degrees. The lines of a scanned page lean by less, and a watermark by more.
_WORD = re.compile(rf"(\s*)([^\s{BROKEN_WORD}]+){BROKEN_WORD}?")
_TRAILING_NUMBERS = re.compile(r"(?:(?<=[^\W\d])|(?<=[.,;:)”]))\d{1,3}(?:[,–-]\d{1,3})*")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u06ff]{2,}")
_PRIVATE = re.compile("[\uf020-\uf0ff]")
_SPECIAL = re.compile("[0-9\u0590-\u06ff\uf020-\uf0ff]")
_UNMAPPED = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd\uffff]")
_ACCENTS = dict(zip("`´ˆ˜¨ˇ¸", "\u0300\u0301\u0302\u0303\u0308\u030c\u0327", strict=True))
_DRAWN_ACCENT = re.compile(r"[´ˆ¨][aeiouı]|(?<=\w)`[aeiouı]|˜[ano]|ˇ[cersz]|¸c", re.IGNORECASE)
_LETTERS = str.maketrans({BROKEN_WORD: "-", "ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})


def read_pdf(file: File, encoding: str | None) -> Prose:
    """Return a PDF's paragraphs, with whole words and without running headers and page numbers."""
    name = file_name(file)
    try:
        with closing(pdfium.PdfDocument(read_bytes(file))) as document:
            pages, pictures = _read_pages(document, name)
    except pdfium.PdfiumError as error:
        if error.err_code == raw.FPDF_ERR_PASSWORD:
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
    return Prose(text, unread=note)


def _read_pages(document: pdfium.PdfDocument, name: str) -> tuple[list[list[Line]], list[int]]:
    """Return the lines of each page, and the numbers of the pages that are only pictures."""
    pages, pictures, length = [], [], 0
    for number, page in enumerate(document, 1):
        with closing(page):
            pages.append(lines := page_lines(list(_TextLayer(page).spans())))
            if not lines and any(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])):
                pictures.append(number)
        length += sum(len(line.text) for line in lines)
        if length > limits.DOCUMENT_CHARACTERS:
            raise too_long(name)
    return pages, pictures


class _TextLayer:
    """A page's text, and where its characters stand. Asking PDFium is slow, so we ask twice a word."""

    def __init__(self, page: pdfium.PdfPage) -> None:
        self._layer = page.get_textpage()
        self._handle, self._box = self._layer.raw, page.get_bbox()
        self._text: str = self._layer.get_text_range()
        self._x, self._y = c_double(), c_double()
        self._indexes: range | list[int] = range(len(self._text))
        if len(self._text) != self._layer.count_chars():  # PDFium counts in UTF-16, and omits controls.
            units = accumulate((1 + (letter > "\uffff") for letter in self._text), initial=0)
            self._indexes = [raw.FPDFText_GetCharIndexFromTextIndex(self._handle, unit) for unit in units]

    def spans(self) -> Iterator[Span]:
        """Yield the runs of words that no line end or wide gap parts. A leading number is a span too."""
        span, words, end = Span("", 0, 0, 0, None), list[str](), (0.0, 0.0)
        for match in _WORD.finditer(self._text):
            first, after = match.span(2)
            if (
                not words
                or "\n" in match[1]
                or words[-1][-1] == BROKEN_WORD
                or words[0].isdigit()
                or math.dist(end, self._origin(first)) > WIDE_GAP * span.size
            ):
                if words:
                    yield span._replace(text=_spelled(" ".join(words)))
                span, words = self._span_at(first), []
            word = self._text[first : match.end()]
            words.append(self._mended(word, first, span) if _SPECIAL.search(word) else word)
            end = self._origin(after - 1)
        if words:
            yield span._replace(text=_spelled(" ".join(words)))

    def _origin(self, place: int) -> tuple[float, float]:
        raw.FPDFText_GetCharOrigin(self._handle, self._indexes[place], self._x, self._y)
        return self._x.value, self._y.value

    def _span_at(self, place: int) -> Span:
        """Return an empty span, placed as if the page were turned so that its text is upright."""
        matrix, index = raw.FS_MATRIX(), self._indexes[place]
        raw.FPDFText_GetMatrix(self._handle, index, matrix)
        size = abs(raw.FPDFText_GetFontSize(self._handle, index)) * math.hypot(matrix.c, matrix.d)
        angle = math.degrees(math.atan2(matrix.b, matrix.a))
        turns = round(angle / 90)
        (x, y), (left, bottom, right, top) = self._origin(place), self._box
        for _ in range(turns % 4):
            x, y, left, bottom, right, top = y, -x, bottom, -right, top, -left
        upright = abs(angle - 90 * turns) < SKEW
        return Span("", x, (top - y) / (top - bottom or 1), round(size, 1), turns % 4 if upright else None)

    def _mended(self, word: str, start: int, span: Span) -> str:
        """Return a word with its raised numbers, Symbol characters and right-to-left ligatures as meant."""

        def raised(match: re.Match[str]) -> str:
            rise = self._origin(start + match.start())[1] - self._origin(start + match.start() - 1)[1]
            return superscript(match[0]) if span.turns == 0 and rise > RAISED * span.size else match[0]

        def symbol(match: re.Match[str]) -> str:
            font = create_string_buffer(128)
            raw.FPDFText_GetFontInfo(
                self._handle, self._indexes[start + match.start()], font, len(font), None
            )
            return match[0].translate(SYMBOL_FONT) if b"Symbol" in font.value else match[0]

        def ligatures(match: re.Match[str]) -> str:
            """PDFium reverses the letters of one glyph along with the line's."""
            glyphs = groupby(range(start + match.start(), start + match.end()), self._origin)
            return "".join(self._text[place] for _, places in glyphs for place in reversed(list(places)))

        return _PRIVATE.sub(symbol, _RIGHT_TO_LEFT.sub(ligatures, _TRAILING_NUMBERS.sub(raised, word)))


def _spelled(line: str) -> str:
    """Return a line with its ligatures as letters, and with the accents that TeX draws apart in place."""

    def compose(match: re.Match[str]) -> str:
        accent, letter = match[0][0], match[0][1].replace("ı", "i")
        return unicodedata.normalize("NFC", letter + _ACCENTS[accent])

    return _DRAWN_ACCENT.sub(compose, line.translate(_LETTERS)).strip()
