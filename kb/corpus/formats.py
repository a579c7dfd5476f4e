"""The documents of one file, by its format."""

from collections.abc import Iterator
from pathlib import Path

from kb.corpus.document import Document
from kb.corpus.files import TextFile, file_name, file_suffix, open_text
from kb.corpus.folders import Reject
from kb.corpus.json_records import json_records, looks_like_json
from kb.corpus.options import ReadOptions
from kb.corpus.prose import Prose
from kb.corpus.records import TEXT_NAMES, Record, record_documents
from kb.corpus.tables import table_rows
from kb.errors import InputError
from kb.progress import Progress

FORMATS = {
    **dict.fromkeys([".txt", ".text"], "text"),
    **dict.fromkeys([".md", ".markdown", ".mdx"], "markdown"),
    **dict.fromkeys([".html", ".htm", ".xhtml"], "html"),
    **dict.fromkeys([".jsonl", ".ndjson"], "jsonl"),
    **dict.fromkeys([".csv", ".tsv", ".tab"], "table"),
    ".json": "json",
    ".pdf": "pdf",
    ".docx": "docx",
}
FOREIGN = {
    **dict.fromkeys([".doc", ".odt", ".rtf", ".pages", ".epub"], "Save it as DOCX or as plain text"),
    **dict.fromkeys([".xls", ".xlsx", ".ods", ".numbers"], "Save it as CSV UTF-8"),
    **dict.fromkeys([".ppt", ".pptx", ".odp"], "Save it as PDF"),
    **dict.fromkeys([".xml", ".parquet", ".eml", ".mbox", ".ipynb"], "Convert it to JSON Lines"),
    **dict.fromkeys([".zip", ".tar", ".tgz", ".7z", ".rar", ".zst"], "Unpack it first"),
}
"""Formats that would be garbled as plain text, and what to do with each."""


def file_documents(
    path: Path | str, options: ReadOptions, reject: Reject, progress: Progress
) -> Iterator[Document]:
    """Yield the documents of a file. One of no known format is JSON if it opens so, and else plain text.

    A `source` is the file's name, followed by the record's place if the file holds several documents.
    An `id` is empty unless the file gives one.
    """
    name, suffix = file_name(path), file_suffix(path)
    if suffix in FOREIGN:
        raise InputError(f"{name} is a {suffix} file, which kb does not read. {FOREIGN[suffix]}.")
    kind = FORMATS.get(suffix)
    if kind in ("html", "markdown", "pdf", "docx"):
        prose = _formatted(kind, Path(path), options.encoding)
    else:
        with open_text(path, options.encoding) as file:
            kind = kind or ("jsonl" if looks_like_json(file.head) else "text")
            if kind != "text":
                yield from record_documents(_records(kind, file, options, reject), name, options, reject)
                return
            prose = Prose(file.read())
    if prose.note:
        progress.note(prose.note)
    yield Document("", prose.text, prose.title, name)


def _formatted(kind: str, path: Path, encoding: str | None) -> Prose:
    """Read one of the formats whose libraries are slow to import."""
    if kind == "html":
        from kb.corpus.html import read_html

        return read_html(path, encoding)
    if kind == "markdown":
        from kb.corpus.markdown import read_markdown

        return read_markdown(path, encoding)
    if kind == "pdf":
        from kb.corpus.pdf import read_pdf

        return read_pdf(path)
    from kb.corpus.docx import read_docx

    return read_docx(path)


def _records(kind: str, file: TextFile, options: ReadOptions, reject: Reject) -> Iterator[tuple[str, Record]]:
    if kind != "table":
        return json_records(file, reject, by_line=kind == "jsonl")
    wanted: list[tuple[str, ...]] = [(name,) for name in options.text_columns] or [TEXT_NAMES]
    hint = "Pick the text with `text_columns=NAME`."
    if options.id_column:
        wanted, hint = (
            [*wanted, (options.id_column,)],
            "Pick from them with `text_columns=NAME` and `id_column=NAME`.",
        )
    return ((f"{file.name}, row {row.number}", row.cells) for row in table_rows(file, wanted, hint, reject))
