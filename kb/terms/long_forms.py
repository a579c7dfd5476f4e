"""The long forms of acronyms, as items to be found in a corpus however rare or long they are."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from kb.terms.acronyms import Acronym
from kb.terms.spans import Phrasebook
from kb.terms.term_lists import Terms
from kb.terms.wordlist import Wordlist
from kb.util.numbering import find


class LongForms:
    """Leaves out the acronyms and the long forms that are stop terms."""

    def __init__(self, acronyms: Sequence[Acronym], wordlist: Wordlist, stop: Terms) -> None:
        stopped = set(stop.nouns.tolist())
        pairs = [
            (noun, words) for noun, long_forms in acronyms if noun not in stopped for words in long_forms
        ]
        self._nouns = [(noun, int(wordlist.noun[words[0]])) for noun, words in pairs if len(words) == 1]
        phrases = [(noun, wordlist.hashes[list(words)]) for noun, words in pairs if len(words) > 1]
        free = find(stop.compounds.hashes, Phrasebook([words for _, words in phrases]).given) < 0
        phrases = [phrases[place] for place in np.flatnonzero(free)]
        self._acronyms = [noun for noun, _ in phrases]
        self.compounds = Phrasebook([words for _, words in phrases])
        """The long forms of several words."""

    def items(self, keep: Terms, first: int) -> dict[int, list[int]]:
        """Return the items of each acronym's long forms.

        `compounds` are the items from `first` on. The must-have compounds follow, and take their place.
        """
        own, kept = (find(each.hashes, self.compounds.given) for each in (self.compounds, keep.compounds))
        compounds = first + np.where(kept >= 0, len(self.compounds.hashes) + kept, own)
        items = defaultdict(list)
        for acronym, item in [*self._nouns, *zip(self._acronyms, compounds.tolist(), strict=True)]:
            items[acronym].append(item)
        return items
