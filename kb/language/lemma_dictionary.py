"""Word forms and their lemmas, from simplemma's dictionaries. They know no parts of speech."""

from collections.abc import Mapping
from contextlib import ExitStack, suppress
from functools import cache

from filelock import FileLock
from simplemma import __version__
from simplemma.strategies.dictionaries import TrieDictionaryFactory
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from kb import paths

_SIMPLEMMA_CODES = {"no": "nb", "hr": "hbs", "sr": "hbs", "bs": "hbs"}
_SHORTEST_PART = 4


class Dictionary:
    """The dictionary of one language, which is empty if simplemma has none."""

    def __init__(self, language: str) -> None:
        code = _SIMPLEMMA_CODES.get(language, language)
        self.entries: Mapping[str, str] = _open(code) if code in SUPPORTED_LANGUAGES else {}

    def lemma(self, word: str) -> str | None:
        """Return the lemma of a word, in the dictionary's case, or None if the word is not listed."""
        get = self.entries.get
        lemma = get(word) or get(word.capitalize() if word.islower() else word.lower())
        return lemma and lemma.replace("_", "")  # The Dutch dictionary marks the joints of compounds.

    def compound_lemma(self, word: str) -> str:
        """Return the lemma of a folded, unlisted compound: it ends as its longest listed last part's does."""
        for cut in range(_SHORTEST_PART, len(word) - _SHORTEST_PART):
            if lemma := self.entries.get(word[cut:].capitalize()) or self.entries.get(word[cut:]):
                return min(word[:cut] + lemma.lower().replace("_", ""), word, key=len)
        return word


def _open(code: str) -> Mapping[str, str]:
    """Return a dictionary as a trie, which is made once and then opens at once from the user's cache."""
    folder = paths.cache() / f"simplemma-{__version__}"
    with ExitStack() as held:
        with suppress(OSError):  # Where nothing can be written, no process can see a half-written trie.
            held.enter_context(FileLock(folder / f"{code}.lock"))
        return TrieDictionaryFactory(disk_cache_dir=str(folder)).get_dictionary(code)


@cache
def dictionary_of(language: str) -> Dictionary:
    """Return the dictionary of a language, loading it on first use."""
    return Dictionary(language)


def edit(word: str, lemma: str) -> str:
    """Return the change of ending that turns a word into its lemma.

    >>> edit("parties", "party"), edit("bank", "bank")
    ('ies>y', '>')
    """
    stem = min(len(word), len(lemma))
    while word[:stem] != lemma[:stem]:
        stem -= 1
    return f"{word[stem:]}>{lemma[stem:]}"
