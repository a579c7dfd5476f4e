"""The entries of a BibTeX file."""

import logging
import re

from bibtexparser.entrypoint import parse_string
from bibtexparser.model import Entry

from kb.corpus.files import File, file_name, parsing, read_text
from kb.corpus.folders import Reject
from kb.corpus.formats.latex import latex_text
from kb.corpus.options import ReadOptions
from kb.corpus.records import Record, Records, reference_record
from kb.errors import InputError

logging.getLogger("bibtexparser").addHandler(logging.NullHandler())  # We report its failures ourselves.
_GROUPING = str.maketrans("~", " ", "{}")
_UNESCAPED = re.compile(r"(?<!\\)[%&]")  # Exports mean these as they stand.


def bibtex_records(file: File, options: ReadOptions, reject: Reject) -> Records:
    """Yield each entry, with its LaTeX as plain text."""
    for block in parse_string(read_text(file, options.encoding)).blocks:
        place = f"{file_name(file)}, line {(block.start_line or 0) + 1}"
        entry = getattr(block, "ignore_error_block", block)  # A repeated key or field does no harm.
        if entry is None:
            reject(InputError(f"{place} is not a whole BibTeX entry. Check its braces and commas."))
        elif isinstance(entry, Entry):
            with parsing(place, "BibTeX"):
                record = _record(entry)
            yield place, record


def _record(entry: Entry) -> Record:
    fields = {field.key.lower(): str(field.value) for field in entry.fields}

    def text(*keys: str) -> str:
        value = next((fields[key] for key in keys if key in fields), "")
        if "\\" not in value and "$" not in value:  # Most fields, and pylatexenc is slow.
            return " ".join(value.translate(_GROUPING).split())
        return latex_text(_UNESCAPED.sub(r"\\\g<0>", value))

    return reference_record(
        title=text("title"),
        abstract=text("abstract"),
        year=text("year", "date"),
        journal=text("journal", "journaltitle", "booktitle"),
        doi=fields.get("doi"),
        key=entry.key,
        authors=list(filter(None, text("author").split(" and "))),
    )
