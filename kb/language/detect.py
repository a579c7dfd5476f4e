"""Name the language of texts."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from kb.errors import InputError

_SAMPLE = 500
"""Code points, from the middle of a text, where headers and footers are not."""
_PRIORS = {"en": 8.0} | dict.fromkeys(("de", "es", "fr", "it", "ja", "nl", "pt", "ru", "zh"), 5.0)
"""Log priors. They decide only texts of a few words, which look like many of the model's 140 languages."""
_MAJORITY_PRIOR = 15.0
"""The log prior of the language that fits the texts best as a whole."""
_NO_LANGUAGE = "zxx"

_TAG = re.compile(r"([a-z]{2,3})(?:[-_.][a-z0-9]{1,8})*")
_TWO_LETTER_CODES = """
aa ab ae af ak am an ar as av ay az ba be bg bi bm bn bo br bs ca ce ch co cr cs cu cv cy da de dv dz ee el
en eo es et eu fa ff fi fj fo fr fy ga gd gl gn gu gv ha he hi ho hr ht hu hy hz ia id ie ig ii ik io is it
iu ja jv ka kg ki kj kk kl km kn ko kr ks ku kv kw ky la lb lg li ln lo lt lu lv mg mh mi mk ml mn mr ms mt
my na nb nd ne ng nl nn no nr nv ny oc oj om or os pa pi pl ps pt qu rm rn ro ru rw sa sc sd se sg si sk sl
sm sn so sq sr ss st su sv sw ta te tg th ti tk tl tn to tr ts tt tw ty ug uk ur uz ve vi vo wa wo xh yi yo
za zh zu"""
_ALIASES = {
    "eng": "en", "deu": "de", "ger": "de", "fra": "fr", "fre": "fr", "por": "pt", "spa": "es", "ita": "it",
    "nld": "nl", "dut": "nl", "rus": "ru", "jpn": "ja", "zho": "zh", "chi": "zh", "cmn": "zh", "wuu": "zh",
    "yue": "zh", "nb": "no",
}  # fmt: skip


def detect_language(texts: Sequence[str]) -> Counter[str]:
    """Return how many of the texts are in each language. Texts without letters are not counted."""
    import py3langid

    middles = (max(0, len(text) - _SAMPLE) // 2 for text in texts)
    samples = [text[start : start + _SAMPLE] for text, start in zip(texts, middles, strict=True)]
    scores = [
        {code: score + _PRIORS.get(code, 0) for code, score in py3langid.rank(sample) if code != _NO_LANGUAGE}
        for sample in sorted(sample.lower() if sample.isupper() else sample for sample in samples)
        if any(map(str.isalpha, sample))
    ]
    whole = defaultdict[str, float](float)
    for text_scores in scores:
        floor = max(text_scores.values()) - _MAJORITY_PRIOR
        for code, score in text_scores.items():
            whole[code] += max(score - floor, 0)
    usual = max(whole, key=whole.__getitem__, default="")
    for text_scores in scores:
        text_scores[usual] += _MAJORITY_PRIOR
    return Counter(check_language(max(each, key=each.__getitem__)) for each in scores)


def check_language(code: str) -> str:
    """Return the ISO 639 code in a language tag.

    >>> check_language("EN"), check_language("pt-BR"), check_language("deu")
    ('en', 'pt', 'de')
    """
    match = _TAG.fullmatch(code.strip().lower())
    if not match or (len(match[1]) == 2 and match[1] not in _TWO_LETTER_CODES.split()):
        raise InputError(f'"{code}" is not a language code. Use an ISO 639 code, such as en, de, ja or pt.')
    return _ALIASES.get(match[1], match[1])
