"""HTML inside a record's field, as help desks, feeds and shops export it."""

import re
from html import unescape

_BLOCKS = "article|blockquote|body|div|h[1-6]|html|li|ol|p|pre|section|table|td|th|tr|ul"
_INLINE = "a|b|code|em|font|i|script|small|span|strong|style|sub|sup|u"
_EVIDENCE = re.compile(rf"""<(?:/(?:{_BLOCKS}|{_INLINE})|br ?/?|p|img [^<>]*)>""", re.IGNORECASE)
_BLOCK = re.compile(rf"<(?:{_BLOCKS})\b", re.IGNORECASE)
_NO_TAG = re.compile(r"""<(?!!|/?[a-zA-Z][\w:-]*(?:\s*/?>|\s[^<>=]*=[^<>]*>))""")
_ENTITY = re.compile(r"&(?:[a-zA-Z]\w{1,30}|#\d{1,7}|#[xX][\da-fA-F]{1,6});")


def without_html(text: str, place: str) -> str:
    """Return a field's text as a browser would show it, if it has HTML's tags or entities.

    >>> without_html("Toner &amp; drum, if a<b", ""), without_html("<p>a<b</p><p>x<i>y</i></p>", "")
    ('Toner & drum, if a<b', 'a<b\\n\\nxy')
    """
    if "<" in text and _EVIDENCE.search(text):
        from kb.corpus.formats.html import fragment_text

        markup = _NO_TAG.sub("&lt;", text)
        return fragment_text(markup if _BLOCK.search(text) else markup.replace("\n", "<br>"), place)
    return _ENTITY.sub(lambda entity: unescape(entity[0]), text) if "&" in text else text
