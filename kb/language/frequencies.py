"""How often words occur in general language, from the lists of wordfreq (Speer 2022)."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np

from kb.util.arrays import Floats

_WORDFREQ_CODES = {"no": "nb", "hr": "sh", "sr": "sh", "bs": "sh", "tl": "fil"}
RARE = 1e-6
"""Every list reaches down to this frequency, and those of the larger languages to a hundredth of it."""


class GeneralLanguage:
    """The word list of one language, which is empty if wordfreq has none."""

    def __init__(self, language: str) -> None:
        import wordfreq

        self._code = _WORDFREQ_CODES.get(language, language)
        listed = self._code in wordfreq.available_languages()
        self.words: Mapping[str, float] = wordfreq.get_frequency_dict(self._code) if listed else {}
        """Each word's share of running text, the commonest first."""
        self._floor = min(self.words.values(), default=RARE)

    def respell(self, texts: Sequence[str]) -> list[str]:
        """Return texts of one line as the list spells them: case-folded, and in some scripts simplified."""
        from wordfreq.preprocess import preprocess_text

        respelled = preprocess_text("\n".join(texts), self._code)  # type: ignore[arg-type]
        return respelled.split("\n") if texts else []

    def frequencies(self, words: Sequence[str]) -> Floats:
        """Return the frequency of each respelled word. An unlisted one is as rare as the rarest listed."""
        return np.array([self.words.get(word, self._floor) for word in words])


general_language = lru_cache(maxsize=2)(GeneralLanguage)
