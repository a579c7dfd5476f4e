"""The kinds of XML that hold documents: JATS articles, PubMed exports, and RSS and Atom feeds."""

from collections.abc import Callable
from email.utils import parsedate_to_datetime

from lxml import etree

from kb.corpus.files import File, file_name, open_bytes, parsing
from kb.corpus.folders import LeftOut, Reject
from kb.corpus.formats.html import paragraphs, replace_by_text
from kb.corpus.options import ReadOptions
from kb.corpus.prose import join_paragraphs, superscript
from kb.corpus.records import Record, Records, reference_record

_JATS_BLOCKS = frozenset(
    {"abstract", "caption", "def", "label", "list-item", "p", "td", "term", "th", "title"}
)
_JATS_UNREAD = ("{*}math", "tex-math", "disp-formula", "code", "object-id", "ref-list", "label")


def xml_records(file: File, options: ReadOptions, reject: Reject) -> Records:
    """Yield each article or entry. The root element tells the kind of file."""
    name = file_name(file)
    with open_bytes(file) as stream, parsing(name, "XML"):
        events = etree.iterparse(
            stream, ("start", "end"), resolve_entities=False, remove_comments=True, remove_pis=True
        )
        _, root = next(events)
        kind = etree.QName(root).localname
        if kind not in _KINDS:
            raise LeftOut(f"{name} is <{kind}> XML, not JATS, PubMed, RSS or Atom. Convert it to JSON Lines.")
        tags, convert = _KINDS[kind]
        ended = (each for event, each in events if event == "end" and etree.QName(each).localname in tags)
        for number, element in enumerate(ended, 1):
            yield name if element is root else f"{name}, record {number}", convert(element)
            element.clear()


def _text(parent: etree._Element, *paths: str) -> str:
    """Return the paragraphs of the elements at the first path that has any."""
    found = next(filter(None, map(parent.findall, paths)), [])
    for element in found:
        for raised in reversed(element.findall(".//sup")):
            replace_by_text(raised, superscript("".join(raised.itertext())))
    return join_paragraphs(text for element in found for text in paragraphs(element, _JATS_BLOCKS))


def _jats(article: etree._Element) -> Record:
    etree.strip_elements(article, *_JATS_UNREAD, with_tail=False)
    for citation in article.findall(".//xref[@ref-type='bibr']"):
        if (label := "".join(citation.itertext())).isdigit() and (citation.tail or " ")[0] not in "],–-":
            replace_by_text(citation, superscript(label))
    parts = (_text(article, path) for path in ("front/*/abstract", "body", "floats-group", "back/app-group"))
    record = reference_record(
        title=_text(article, "front/article-meta/title-group/article-title"),
        year=_text(article, "front/article-meta/pub-date/year"),
        journal=_text(article, "front/journal-meta//journal-title"),
        doi=_text(article, "front/article-meta/article-id[@pub-id-type='doi']"),
    )
    del record["abstract"]
    return record | {"text": "\n\n".join(filter(None, parts))}


def _pubmed(entry: etree._Element) -> Record:
    return reference_record(
        title=_text(entry, ".//ArticleTitle", ".//BookTitle"),
        abstract=_text(entry, ".//Abstract/AbstractText"),
        year=_text(entry, ".//PubDate/Year", ".//PubDate/MedlineDate"),
        journal=_text(entry, ".//Journal/Title"),
        doi=_text(entry, "PubmedData/ArticleIdList/ArticleId[@IdType='doi']"),
        pmid=_text(entry, "*/PMID"),
        keywords=[_text(keyword, ".") for keyword in entry.iter("Keyword")],
    )


def _feed_entry(entry: etree._Element) -> Record:
    return {
        "title": _text(entry, "{*}title"),
        "text": _text(entry, "{*}encoded", "{*}content", "{*}description", "{*}summary"),
        "date": _text(entry, "{*}published", "{*}updated", "{*}date") or _rss_date(_text(entry, "pubDate")),
    }


def _rss_date(written: str) -> str | None:
    try:
        return parsedate_to_datetime(written).isoformat()
    except ValueError:
        return written or None


_KINDS: dict[str, tuple[tuple[str, ...], Callable[[etree._Element], Record]]] = {
    **dict.fromkeys(["article", "pmc-articleset"], (("article",), _jats)),
    "PubmedArticleSet": (("PubmedArticle", "PubmedBookArticle"), _pubmed),
    **dict.fromkeys(["rss", "feed"], (("item", "entry"), _feed_entry)),
}
