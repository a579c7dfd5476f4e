"""The one spelling under which a word or a term is looked up."""

import re
import unicodedata

_PLAIN = str.maketrans("’‐‑", "'--", "\u00ad\u200b\u2060\ufeff")
_MOST_MARKS = 100
_MARK_RUN = re.compile(rf"(?:[^\w\s]|[ﾞﾟ]){{{_MOST_MARKS},}}")
"""Normalising sorts combining marks in quadratic time. No word has such a run, so the rest is dropped."""


def normalize(text: str) -> str:
    """Return the text with accents composed, ligatures opened, and plain spaces and apostrophes.

    >>> normalize("l’e\\u0301co\\u00adnomie  ﬁne")
    "l'économie fine"
    """
    if not text.isascii():
        text = _MARK_RUN.sub(lambda run: run[0][:_MOST_MARKS], text.translate(_PLAIN))
        text = unicodedata.normalize("NFKC", text)
    return " ".join(text.split())


def fold(text: str) -> str:
    """Return the lookup key of a word or a term: normalised, in lower case."""
    return normalize(text).lower()


def cased_like(lemma: str, form: str) -> str:
    """Return the lemma with the capitals of one of its forms.

    >>> cased_like("dvd", "DVDs"), cased_like("haus", "Häuser")
    ('DVD', 'Haus')
    """
    if form.lower() == lemma:
        return form
    pairs = zip(lemma, form.ljust(len(lemma)), strict=False)
    cased = "".join(letter.upper() if model.isupper() else letter for letter, model in pairs)
    return cased if cased.lower() == lemma else lemma
