"""Tiny dictionaries, and the steps from one to its lexicon."""

from kb.concepts.dictionary import ANY_PART, Dictionary, Entry
from kb.concepts.formats.read import read_dictionary
from kb.concepts.inventory import form_concepts
from kb.concepts.lesk import with_signatures
from kb.concepts.lexicon import make_lexicon
from kb.concepts.occurrences import find_occurrences, find_phrases, key_tokens, phrase_table
from kb.language.analyzer import Analyzer
from kb.settings import Method

TABLE = """\
bank\tmoney\tlender, loan (related term), mortgage (related term), debt (related term)
bank\triver\tshore, riverside, river (related term), boat (related term), stream (related term)
lender\t1\tbank, creditor
shore\t1\tbank, riverside
judge\t1\tmagistrate, justice
jury\t1\tpanel
loan\t1\tcredit
mortgage\t1\thome loan
debt\t1\tliability
river\t1\tstream
stream\t1\triver
boat\t1\tvessel
interest rate\t1\trate of interest
"""

# Offset, part of speech, words with their sense numbers, the offsets that it points to, gloss.
SYNSETS = [
    (
        "01",
        "n",
        {"bank": 2, "depository": 1},
        ["03"],
        "an institution that lends money; a loan from the bank",
    ),
    ("02", "n", {"bank": 1}, ["04"], "sloping land beside a river"),
    ("03", "n", {"interest_rate": 1}, ["01"], "the price of a loan"),
    ("04", "n", {"river": 1}, ["02"], "a stream of water on which a boat floats"),
    ("05", "n", {"loan": 1}, ["01"], "money that is lent"),
    ("06", "n", {"money": 1}, ["01"], "what pays"),
    ("07", "n", {"boat": 1}, ["04"], "a small vessel"),
    ("08", "n", {"turkey": 1}, [], "a large bird"),
    ("09", "n", {"Turkey": 2}, [], "a country"),
    ("10", "n", {"White_House": 1}, [], "where a president lives"),
    ("01", "v", {"bank": 1}, [], "tip sideways"),
    ("02", "v", {"take_place": 1, "happen": 1}, [], "come to pass"),
    ("01", "s", {"handy(p)": 1}, [], "easy to reach"),
    ("01", "r", {"quickly": 1}, [], "with speed"),
]
_FILES = {"n": ("noun", 1), "v": ("verb", 2), "s": ("adj", 5), "r": ("adv", 4)}


def write_wordnet(folder):
    """Write `SYNSETS` as a WordNet database. A sense key holds its synset's offset."""
    files = {"index.sense": []} | {f"data.{name}": ["  1 The licence."] for name, _ in _FILES.values()}
    for offset, part, words, pointers, gloss in SYNSETS:
        name, digit = _FILES[part]
        members, links = (
            " ".join(f"{word} 0" for word in words),
            "".join(f"@ {to} n 0000 " for to in pointers),
        )
        line = f"{offset} 03 {part} {len(words):02x} {members} {len(pointers):03} {links}| {gloss}  "
        files[f"data.{name}"].append(line)
        for word, order in words.items():
            files["index.sense"].append(
                f"{word.lower().removesuffix('(p)')}%{digit}:{offset}:00:: {offset} {order} 0"
            )
    for name, lines in files.items():
        (folder / name).write_text("\n".join(lines) + "\n")
    return folder


def read(folder, name, content, encoding=None):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_dictionary(folder / name, encoding)


def thesaurus(*lines):
    """Return a dictionary of lines such as "car: auto machine", in which "-word" is merely related."""
    entries = []
    for number, line in enumerate(lines):
        word, _, listed = line.partition(":")
        synonyms = [item for item in listed.split() if item[0] != "-"]
        related = [item[1:] for item in listed.split() if item[0] == "-"]
        entries.append(Entry(word, str(number), ANY_PART, synonyms, related))
    return Dictionary("test", entries)


class Reader:
    """A dictionary's lexicon, without a base."""

    def __init__(self, dictionary, language="en"):
        self.analyzer = Analyzer(language)
        inventory = form_concepts(dictionary, Method.DEFAULT)
        self.phrases = phrase_table(inventory, language)
        self.lexicon = with_signatures(make_lexicon(inventory), inventory, language)

    def find(self, *texts):
        keyed = key_tokens(self.analyzer.analyze(texts))
        return find_occurrences(keyed, find_phrases(keyed, self.phrases), self.lexicon)

    def words(self, *texts):
        return [self.lexicon.words[word] for word in self.find(*texts).word]
