"""The text of a web page without its furniture, and of HTML inside other documents."""

import re
import warnings
from collections.abc import Collection, Iterator

from lxml import etree, html

from kb import limits
from kb.corpus.files import ENCODING_HINT, File, file_name, read_bytes, read_text
from kb.corpus.prose import Prose, join_paragraphs, superscript
from kb.errors import InputError, LimitError

REPLACEMENT = "\ufffd"
SHORT_PAGE = 600
"""Characters. A page with less has too little for trafilatura to weigh, and is read whole."""
_BLOCK_NAMES = (
    "address article aside blockquote body caption center dd details div dl dt fieldset figcaption figure "
    "footer form h1 h2 h3 h4 h5 h6 header hr legend li main nav ol p pre section summary table td th tr ul"
)
BLOCKS = frozenset(_BLOCK_NAMES.split())
_TRAFILATURA_BLOCKS = frozenset({"body", "cell", "div", "head", "item", "list", "p", "quote", "row", "table"})
_MEDIA = frozenset({"audio", "canvas", "iframe", "math", "object", "svg", "video"})
_NOT_PROSE = _MEDIA | {"noscript", "rp", "rt", "script", "select", "style", "template", "textarea", "title"}
_FURNITURE = frozenset({"nav", "footer", "dialog", "button", "aside"})
_FURNITURE_ROLES = frozenset({"navigation", "banner", "contentinfo", "complementary", "search"})
_FURNITURE_CLASSES = frozenset({"cookie-banner", "headerlink", "mw-editsection", "noprint", "printfooter"})
_ACCORDION = "parent::h2 | parent::h3 | parent::h4 | parent::h5 | parent::dt | self::*[contains(., '?')]"
_CALLOUT = re.compile("admonition|callout|caution|important|note|tip|warning")
_UNDISPLAYED = re.compile(r"display: *none")
# libxml2 nests unclosed formatting tags ever deeper, and stops at </html>. Browsers do neither.
_IGNORED_TAGS = re.compile(r"</?(?:font|b|i|u|big|small)(?:\s[^<>]*)?>|</(?:body|html)\s*>", re.IGNORECASE)
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def read_html(file: File, encoding: str | None) -> Prose:
    """Return a page's title, and the text that trafilatura finds to be its content."""
    name = file_name(file)
    source, garbled = (read_text(file, encoding), False) if encoding else _decode(file)
    prose = page_prose(source, name)
    if "\0" in source or (garbled and REPLACEMENT in prose.title + prose.text):
        raise InputError(f"{name} is not in the encoding that it declares. {ENCODING_HINT}")
    return prose


def page_prose(markup: str, name: str) -> Prose:
    """Do the same for a page that is already decoded."""
    page = _parse(markup, name)
    title = join_paragraphs([page.findtext("head/title") or ""])
    _prune(page)
    _mark_content(page)
    return Prose(_content(page), title)


def fragment_text(markup: str, name: str) -> str:
    """Return all the text of HTML that is no whole page, such as a message or a record's field."""
    root = _parse(markup, name)
    _prune(root)
    return join_paragraphs(paragraphs(root))


def paragraphs(root: etree._Element, blocks: Collection[str] = BLOCKS) -> Iterator[str]:
    """Yield the text between the edges of blocks. Two line breaks in a row also end a paragraph."""
    pieces = []
    for event, element in etree.iterwalk(root, ("start", "end")):
        if element.tag in blocks:
            pieces.append("\0")
        elif event == "start" and element.tag in ("br", "lb"):
            pieces.append("\v")
        pieces.append((element.text if event == "start" else element is not root and element.tail) or "")
    for block in "".join(pieces).split("\0"):
        yield from re.split(r"\v\s*\v", block)


def replace_by_text(element: etree._Element, text: str) -> None:
    """Empty an element of all but this text."""
    element.clear(keep_tail=True)
    element.tag, element.text = "span", text


def _content(page: html.HtmlElement) -> str:
    whole = join_paragraphs(paragraphs(page))
    if len(whole) < SHORT_PAGE:
        return whole
    with warnings.catch_warnings(action="ignore"):  # It imports a part of urllib3 that warns of SOCKS.
        from trafilatura import bare_extraction

    found = bare_extraction(page, fast=True, favor_recall=True, include_comments=False)
    body = getattr(found, "body", None)
    return "" if body is None else join_paragraphs(paragraphs(body, _TRAFILATURA_BLOCKS))


def _decode(file: File) -> tuple[str, bool]:
    """Decode a page as a browser does, but let valid UTF-8 overrule a stale declaration.

    Also tell whether any bytes made no sense.
    """
    from w3lib.encoding import html_to_unicode

    content = read_bytes(file, limits.DOCUMENT_CHARACTERS)
    is_utf8 = not content.isascii() and content.decode(errors="ignore").encode() == content
    _, source = html_to_unicode("text/html; charset=utf-8" if is_utf8 else None, content)
    return source, not is_utf8 and REPLACEMENT in source


def _parse(markup: str, name: str) -> html.HtmlElement:
    parser = html.HTMLParser(encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True)
    cleaned = _NOT_XML.sub(" ", _IGNORED_TAGS.sub("", markup))
    root = etree.fromstring(cleaned.encode(errors="replace"), parser) if cleaned.strip() else None
    if parser.error_log.filter_from_fatals():
        raise LimitError(f"{name} nests more elements than the limit of {limits.HTML_NESTING:,}.")
    return html.Element("html") if root is None else root


def _prune(root: html.HtmlElement) -> None:
    """Empty what is not prose or is never shown, and spell out superscripts."""
    panels = {id_ for ids in root.xpath("//@aria-controls") for id_ in ids.split()}
    for element in reversed(list(root.iterdescendants())):
        hidden = element.get("hidden", "until-found") != "until-found" or _UNDISPLAYED.search(
            element.get("style", "")
        )
        if element.get("id") in panels or element.get("role") == "tabpanel":  # A click shows these.
            element.attrib.clear()
        elif hidden or element.tag in _NOT_PROSE or _is_code(element):
            replace_by_text(element, "")
        elif element.tag == "sup":
            replace_by_text(element, superscript(element.text_content()))


def _is_code(element: html.HtmlElement) -> bool:
    """Tell a code block from preformatted prose."""
    return element.tag == "pre" and (
        element.find("code") is not None or bool(element.xpath("parent::*[contains(@class, 'highlight')]"))
    )


def _mark_content(page: html.HtmlElement) -> None:
    """Settle the cases in which trafilatura, which goes by tags and their names, would be misled."""
    for element in list(page.iterdescendants()):
        tag, classes = element.tag, element.get("class", "")
        if tag == "button" and element.xpath(_ACCORDION):
            element.tag = "span"  # The question of an accordion.
        elif tag in ("ul", "ol") and _is_introduction(element.getprevious()):
            etree.strip_tags(element, "a")  # A list that a sentence introduces is no menu.
        elif (tag == "aside" and _CALLOUT.search(classes)) or (
            tag == "section" and element.find(".//a") is None and element.find(".//p") is not None
        ):
            element.tag = "div"
            element.attrib.clear()
        elif (
            tag in _FURNITURE
            or (tag == "header" and element.xpath("parent::body"))
            or element.get("role") in _FURNITURE_ROLES
            or not _FURNITURE_CLASSES.isdisjoint(classes.split())
        ) and not element.xpath(".//h1 | .//main | .//article"):
            replace_by_text(element, "")


def _is_introduction(element: html.HtmlElement | None) -> bool:
    return element is not None and element.tag == "p" and element.text_content().rstrip().endswith(":")
