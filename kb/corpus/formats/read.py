"""The table of formats, and the documents of one file."""

from collections.abc import Iterator
from pkgutil import resolve_name
from typing import NamedTuple

from kb.corpus.document import Document
from kb.corpus.files import File, TextFile, file_name, file_suffix, open_text
from kb.corpus.folders import LeftOut, Reject
from kb.corpus.formats.references import opens_tagged, tagged_records
from kb.corpus.json_records import json_records, looks_like_json
from kb.corpus.options import ReadOptions
from kb.corpus.prose import Prose
from kb.corpus.records import Records, record_documents, wanted_columns
from kb.corpus.tables import opens_with_columns, table_rows
from kb.errors import InputError


class Format(NamedTuple):
    """How files of some suffixes are read."""

    suffixes: str
    reader: str = ""
    """As "module:function" in this package, so that a library is imported only for its own files.

    It takes a file and an encoding and returns `Prose`, or, if it is named `..._records`, takes a file,
    the options and a `Reject`, and yields records. Without a reader, the file is text or text records.
    """
    streamed: bool = False
    """The file may be of any size, so it is not loaded for a worker."""


_FORMATS = [
    Format(".txt .text .jsonl .ndjson .json .csv .tsv .tab .ris .nbib .ciw", streamed=True),
    Format(".md .markdown .mdx", "markdown:read_markdown"),
    Format(".ipynb", "markdown:read_notebook"),
    Format(".html .htm .xhtml", "html:read_html"),
    Format(".pdf", "pdf:read_pdf"),
    Format(".docx .docm", "docx:read_docx"),
    Format(".doc .odt .rtf .epub .pptx .ppt .odp", "office:read_office"),
    Format(".tex", "latex:read_latex"),
    Format(".rst", "rst:read_rst"),
    Format(".srt .vtt", "subtitles:read_subtitles"),
    Format(".eml", "mail:read_message"),
    Format(".mbox", "mail:mbox_records", streamed=True),
    Format(".xlsx .xlsm .xlsb .xls .ods", "sheets:sheet_records"),
    Format(".parquet", "sheets:parquet_records", streamed=True),
    Format(".bib", "bibtex:bibtex_records"),
    Format(".nxml", "xml:xml_records"),
    Format(".xml .rss .atom", "xml:xml_records", streamed=True),
]
FORMATS = {suffix: each for each in _FORMATS for suffix in each.suffixes.split()}
UNKNOWN = Format("", streamed=True)
FOREIGN = {
    **dict.fromkeys([".pages", ".wpd"], "Save it as DOCX"),
    **dict.fromkeys([".key", ".xps"], "Save it as PDF"),
    **dict.fromkeys([".msg", ".pst"], "Save the mail as .eml or mbox"),
    **dict.fromkeys([".zip", ".tar", ".tgz", ".7z", ".rar", ".zst"], "Unpack it first"),
    ".numbers": "Save it as XLSX",
}
"""Formats that would be garbled as plain text, and what to do with each. A zip file here is a nested one."""


def file_documents(file: File, options: ReadOptions, reject: Reject) -> Iterator[Document]:
    """Yield the documents of a file.

    A `source` is the file's name, followed by the record's place if the file holds several documents.
    An `id` is empty unless the file gives one.
    """
    name, suffix = file_name(file), file_suffix(file)
    if suffix in FOREIGN:
        raise InputError(f"{name} is a {suffix} file, which kb does not read. {FOREIGN[suffix]}.")
    reader = FORMATS.get(suffix, UNKNOWN).reader
    if not reader:
        with open_text(file, options.encoding) as text:
            if records := _text_records(text, suffix, options, reject):
                yield from record_documents(records, name, options, reject)
            else:
                yield Document("", text.read(), source=name)
        return
    read = resolve_name(f"{__package__}.{reader}")
    if reader.endswith("_records"):
        yield from record_documents(read(file, options, reject), name, options, reject)
        return
    prose: Prose = read(file, options.encoding)
    if prose.unread:
        reject(LeftOut(prose.unread))
    yield Document("", prose.text, prose.title, name, dict(prose.fields))


def _text_records(text: TextFile, suffix: str, options: ReadOptions, reject: Reject) -> Records | None:
    """Return the records of a text file, or None if it is plain text. Databases name their exports .txt."""
    if suffix in (".jsonl", ".ndjson", ".json") or (suffix not in FORMATS and looks_like_json(text.head)):
        return json_records(text, reject, by_line=suffix != ".json")
    if suffix in (".ris", ".nbib", ".ciw") or opens_tagged(text.head):
        return tagged_records(text)
    if suffix in (".csv", ".tsv", ".tab") or (
        options.text_columns and opens_with_columns(text.head, options.text_columns)
    ):
        rows = table_rows(text, *wanted_columns(options), reject)
        return ((f"{text.name}, row {row.number}", row.cells) for row in rows)
    return None
