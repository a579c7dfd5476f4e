"""Take out of RTF and OpenDocument files the text that a word processor does not show."""

import io
import re
import zipfile

from lxml import etree

_RTF_TOKEN = re.compile(rb"\\[a-zA-Z]+-?\d* ?|\\'[\da-fA-F]{2}|\\.|[{}]|[^\\{}]+", re.DOTALL)
_RTF_CHARACTERS = re.compile(rb"[^\\{}]|\\[^a-zA-Z*]|\\u-?\d")
_RTF_HIDES = {rb"\v": True, rb"\v1": True, rb"\v0": False, rb"\plain": False}

_ODF = "urn:oasis:names:tc:opendocument:xmlns:{}:1.0"
_NAMESPACES = {prefix: _ODF.format(prefix) for prefix in ("style", "text")}
_TEXT = f"{{{_NAMESPACES['text']}}}"
_HIDDEN_STYLES = "//style:style[style:text-properties/@text:display='none']/@style:name"
_HIDDEN_PARTS = "//text:section[@text:display='none'] | //text:hidden-text[@text:is-hidden='true']"
_CONTENT = "content.xml"


def without_hidden_text(content: bytes) -> bytes:
    """Return a file of any office format, less the hidden text if it is RTF or OpenDocument."""
    if content.startswith(rb"{\rtf"):
        return _visible_rtf(content)
    if zipfile.is_zipfile(io.BytesIO(content)):
        with zipfile.ZipFile(io.BytesIO(content)) as package:
            if _CONTENT in package.namelist():
                return _visible_odf(package) or content
    return content


def _visible_rtf(content: bytes) -> bytes:
    r"""Drop the characters under \v, which lasts until \v0, \plain or the end of its group."""
    hidden, kept = [False], []
    for token in _RTF_TOKEN.findall(content):
        if token == b"{":
            hidden.append(hidden[-1])
        elif token == b"}" and len(hidden) > 1:
            hidden.pop()
        hidden[-1] = _RTF_HIDES.get(token.rstrip(), hidden[-1])
        if not (hidden[-1] and _RTF_CHARACTERS.match(token)):
            kept.append(token)
    return b"".join(kept)


def _visible_odf(package: zipfile.ZipFile) -> bytes | None:
    """Return the package without its hidden sections and runs, or None if it has none."""
    parser = etree.XMLParser(resolve_entities=False)
    parts = [name for name in (_CONTENT, "styles.xml") if name in package.namelist()]
    body, *others = (etree.fromstring(package.read(name), parser) for name in parts)
    styles = {name for root in (body, *others) for name in root.xpath(_HIDDEN_STYLES, namespaces=_NAMESPACES)}
    hidden = [each for each in body.iter(f"{_TEXT}*") if each.get(f"{_TEXT}style-name") in styles]
    hidden += body.xpath(_HIDDEN_PARTS, namespaces=_NAMESPACES)
    if not hidden:
        return None
    for element in hidden:
        element.clear(keep_tail=True)
    with io.BytesIO() as file:
        with zipfile.ZipFile(file, "w") as visible:
            for name in package.namelist():
                visible.writestr(name, etree.tostring(body) if name == _CONTENT else package.read(name))
        return file.getvalue()
