"""The function words of texts in another language, which a tagger takes for nouns."""

from collections import Counter, defaultdict
from functools import cache

import numpy as np

from kb.language.folding import fold
from kb.language.grammar import stop_words
from kb.util.arrays import Ints

USUAL_SHARE = 0.4
"""A text with this share of our language's stop words is in our language. Most prose has about 0.5."""
FOREIGN_SHARE = 0.15
"""A foreign text has at least this share of stop words that are not ours too, and more than of ours alone."""
FEWEST_STOP_WORDS = 4
"""Different ones, so that a name or a query is not taken for a foreign text."""


def foreign_stop_words(forms: list[str], form: Ints, words: Ints, bounds: Ints, language: str) -> list[int]:
    """Return the tokens that are stop words of the language that their text is in, if that is another.

    `words` lists the tokens that are words, and `bounds` says at which token each text begins.
    """
    own = stop_words(language)
    is_own = np.array([each.lower() in own for each in forms], bool)
    edges = np.searchsorted(words, bounds)
    own_counts = np.diff(np.concatenate([[0], np.cumsum(is_own[form[words]])])[edges])
    found = []
    for text in np.flatnonzero(own_counts < USUAL_SHARE * np.diff(edges)).tolist() if own else []:
        tokens = words[edges[text] : edges[text + 1]]
        spelled = [fold(forms[each]) for each in form[tokens].tolist()]
        foreign = [word for word in spelled if word not in own]
        if len(foreign) < FEWEST_STOP_WORDS:
            continue
        votes = Counter(code for word in foreign for code in _languages_of().get(word, ()))
        for code, count in votes.most_common(1):
            stops = stop_words(code)
            ours = sum(word in own and word not in stops for word in spelled)
            if (
                count >= max(FOREIGN_SHARE * len(spelled), ours)
                and len(stops.intersection(foreign)) >= FEWEST_STOP_WORDS
            ):
                found += [
                    token for token, word in zip(tokens.tolist(), spelled, strict=True) if word in stops
                ]
    return found


@cache
def _languages_of() -> dict[str, list[str]]:
    """Return the languages in which each word is a stop word."""
    import stopwordsiso

    languages = defaultdict(list)
    for code in sorted(stopwordsiso.langs()):
        for word in stop_words(code):
            languages[word].append(code)
    return dict(languages)
