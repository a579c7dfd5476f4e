"""The text of a Word document, as Word shows it with its tracked changes accepted."""

import io
import posixpath
import re
import zipfile
from collections.abc import Iterator

from lxml import etree

from kb import limits
from kb.corpus.archives import read_package
from kb.corpus.files import File, file_name, parsing
from kb.corpus.formats.html import fragment_text
from kb.corpus.prose import SYMBOL_FONT, Prose, join_paragraphs, superscript
from kb.errors import counted

# Tags match in any namespace: Strict Open XML has its own, and so have the runs of an equation.
_MARKS = {"tab": " ", "ptab": " ", "br": " ", "cr": " ", "noBreakHyphen": "-"}
_UNREAD = ("{*}del", "{*}moveFrom", "{*}rt", "{*}Fallback")  # A ruby's reading, and a text box's second copy.
_CONTENTS_STYLE = re.compile(r"toc \d|table of figures", re.IGNORECASE)  # Names, unlike ids, are English.


def read_docx(file: File, encoding: str | None) -> Prose:
    """Return the body with its tables, text boxes and notes, less headers, footers and contents."""
    name = file_name(file)
    content = read_package(file, limits.PACKED_MARKUP_BYTES)
    with parsing(name, "a DOCX file"), zipfile.ZipFile(io.BytesIO(content)) as package:
        main = next(part for _, kind, part in _related(package, "") if kind == "officeDocument")
        related = list(_related(package, main))
        sheets = [_parse(package, part) for _, kind, part in related if kind == "styles"]
        styles = {_value(style, "styleId"): style for sheet in sheets for style in sheet.iter("{*}style")}
        chunks = {id_: part for id_, kind, part in related if kind == "aFChunk"}
        paragraphs, unread = [], 0
        for part in [main, *(part for _, kind, part in related if kind in ("footnotes", "endnotes"))]:
            root = _parse(package, part)
            etree.strip_elements(root, *_UNREAD)
            for element in root.iter("{*}p", "{*}altChunk"):
                if etree.QName(element).localname == "p":
                    paragraphs.append("".join(_runs(element, styles)))
                elif (chunk := chunks.get(_value(element, "id"), "")).endswith(("html", "htm")):
                    markup = package.read(chunk).decode(errors="replace").lstrip("\ufeff")
                    paragraphs += fragment_text(markup, name).split("\n")
                else:
                    unread += 1
    note = f"{name} embeds {counted(unread, 'file')} that kb cannot read. Save it again in Word."
    return Prose(join_paragraphs(paragraphs), unread=note if unread else "")


def _parse(package: zipfile.ZipFile, part: str) -> etree._Element:
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    return etree.fromstring(package.read(part), parser)


def _related(package: zipfile.ZipFile, part: str) -> Iterator[tuple[str, str, str]]:
    """Yield the id, the kind and the name of each part that this part, or the package, refers to."""
    folder, name = posixpath.split(part)
    if (listing := posixpath.join(folder, "_rels", f"{name}.rels")) in package.namelist():
        for link in _parse(package, listing):
            target = posixpath.normpath(posixpath.join(folder, link.get("Target", ""))).lstrip("/")
            yield link.get("Id", ""), posixpath.basename(link.get("Type", "")), target


def _runs(paragraph: etree._Element, styles: dict[str, etree._Element]) -> Iterator[str]:
    """Yield the text of each run that is shown."""
    inherited = _lineage(paragraph.find("{*}pPr/{*}pStyle"), styles)
    if any(_CONTENTS_STYLE.fullmatch(_value(style.find("{*}name"))) for style in inherited):
        return
    for run in paragraph.iter("{*}r"):
        if next(run.iterancestors("{*}p")) is paragraph:  # Not in a text box within it.
            holders = [run, *_lineage(run.find("{*}rPr/{*}rStyle"), styles), *inherited]
            text = "".join(map(_characters, run))
            if _setting(holders, "vanish") in (None, "0", "false", "off"):
                yield superscript(text) if _setting(holders, "vertAlign") == "superscript" else text


def _characters(element: etree._Element) -> str:
    tag = str(element.tag).rpartition("}")[2]
    if tag == "sym" and _value(element, "font") == "Symbol":
        return SYMBOL_FONT.get(int(_value(element, "char"), 16) | 0xF000, "")
    return (element.text or "").translate(SYMBOL_FONT) if tag == "t" else _MARKS.get(tag, "")


def _lineage(reference: etree._Element | None, styles: dict[str, etree._Element]) -> list[etree._Element]:
    """Return the style that an element names, and those that it is based on."""
    lineage: list[etree._Element] = []
    while (style := styles.get(_value(reference))) is not None and style not in lineage:
        lineage.append(style)
        reference = style.find("{*}basedOn")
    return lineage


def _setting(holders: list[etree._Element], name: str) -> str | None:
    """Return a run property's value in the first of a run and its styles that sets it."""
    found = (holder.find(f"{{*}}rPr/{{*}}{name}") for holder in holders)
    return next((_value(setting) for setting in found if setting is not None), None)


def _value(element: etree._Element | None, attribute: str = "val") -> str:
    attributes = [] if element is None else element.items()
    return next((value for key, value in attributes if key.endswith(f"}}{attribute}")), "")
