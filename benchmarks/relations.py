"""Is-a links on the biomedical articles, and definitions on WCL. No weight was fitted on either.

`relation_labels.tsv` is model-labelled: 1 if the narrower term is a kind or an instance of the broader, in a
sense that both have in biomedicine, and 0 if they are synonyms or only related. Drawn links that it lacks are
written to a file, shuffled and without their origin. Label them and add them.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from hashlib import sha256
from pathlib import Path
from statistics import fmean
from tempfile import mkdtemp
from zlib import crc32

from benchmarks.ancestors import mesh, verdicts, wordnet
from benchmarks.harness import Bench, records, report
from kb import Document, KnowledgeBase
from kb.errors import NotFoundError
from kb.queries.records import Relation

CORPUS = "oanc-biomed"
LABELS = Path(__file__).with_name("relation_labels.tsv")
JUDGED, DRAWN_FROM, FIRST_TERMS = 500, 1_000, 2_000
SAMPLE, SMALL_SAMPLE = 200, 100
_ARTICLE = r"(?:(?:an?|the) )?"
_LIST = rf"@(?:(?: ,| , and| , or| and| or) {_ARTICLE}@)*"
_HEARST = [
    (re.compile(rf"(@)(?: ,)? (?:such as|including|especially) {_ARTICLE}({_LIST})"), True),
    (re.compile(rf"({_LIST})(?: ,)? (?:and|or) other (?:\w+ )?(@)"), False),
    (re.compile(r"(@) (?:is|are|,) an? (?:\w+ )?(@)"), False),
]
"""Over a text in which each term is an @, with whether the broader term comes first."""

Link = tuple[str, str]


def run(bench: Bench) -> None:
    if bench.wanted([CORPUS]):
        is_a(bench)
    if bench.wanted(["wcl"]):
        definitions(bench)


def is_a(bench: Bench) -> None:
    base = bench.base(bench.corpus(CORPUS), language="en")
    links, terms = base.relations(), base.terms()
    ours = [(link.narrower, link.broader) for link in links if not _is_a_word(link)]
    stated = [(link.narrower, link.broader) for link in links if link.origin != "head"]
    texts = [each["text"] for each in records(bench.corpus(CORPUS))]
    labels = _Labels()
    rankings = [
        ("kb", ours, SAMPLE),
        ("kb, without the heads of closed compounds", stated, 0),
        ("Raw Hearst patterns, by count", hearst(base, texts), SMALL_SAMPLE),
        ("The nearest more frequent term", nearest_more_frequent(base), SMALL_SAMPLE),
    ]
    resources, rows = [wordnet(), mesh(bench.data)], []
    for name, ranked, sample in rankings:
        ranked = [link for link in ranked if not _within(*link)]
        known = verdicts(ranked[:JUDGED], resources)
        rows.append([name, len(known), fmean(known), *labels.judge(ranked[:DRAWN_FROM], sample)])
    header = ["", f"Known of {JUDGED}", "Confirmed", f"Labelled of {DRAWN_FROM:,}", "Right (model-labelled)"]
    report("Is-a: the surest links whose broader term is no word of the narrower", header, rows)

    rows = []
    for origin in ("head", "pattern", "vectors"):
        own = {(link.narrower, link.broader): link.score for link in links if link.origin == origin}
        rows.append([origin, len(own), fmean(own.values()), *labels.judge(list(own), SMALL_SAMPLE)])
    report("Is-a: all links", ["Origin", "Links", "Mean score", "Labelled", "Right (model-labelled)"], rows)
    placed = {link.narrower for link in links}
    share = fmean(each.term in placed for each in terms[:FIRST_TERMS])
    print(f"\nOf the first {FIRST_TERMS:,} terms, {share:.3f} have a broader term.")
    labels.write_missing()


def hearst(base: KnowledgeBase, texts: Sequence[str]) -> list[Link]:
    """Return the pairs that the patterns join, the most frequent first. They get kb's own terms."""
    counts = Counter[Link]()
    for text, read in zip(texts, base.read(texts), strict=True):
        units = read.units()
        edges = [0, *(edge for unit in units for edge in (unit.start, unit.end)), len(text)]
        gaps = (text[start:end].replace("@", " ") for start, end in zip(edges[::2], edges[1::2], strict=True))
        marked = " ".join(re.findall(r"\w+|\S", " @ ".join(gaps).lower()))
        term_at = {
            found.start(): unit.term for found, unit in zip(re.finditer("@", marked), units, strict=True)
        }
        counts.update(_matches(marked, term_at))
    return [link for link, _ in counts.most_common() if link[0] != link[1]]


def _matches(marked: str, term_at: dict[int, str]) -> Iterator[Link]:
    for pattern, broader_first in _HEARST:
        for match in pattern.finditer(marked):
            first, second = ([term_at[at] for at in range(*match.span(n)) if at in term_at] for n in (1, 2))
            kinds, (broader,) = (second, first) if broader_first else (first, second)
            yield from ((narrower, broader) for narrower in kinds)


def nearest_more_frequent(base: KnowledgeBase) -> list[Link]:
    """Return each term with the nearest of its neighbours that is more frequent, the nearest pairs first."""
    rows = base.cypher(
        """MATCH (base:KbBase {name: $kb})
        MATCH (unit:NominalUnit {part: base.taxonomy}) USING INDEX SEEK unit:NominalUnit(part, key)
        WHERE unit.key IS NOT NULL
        MATCH (unit)-[near:SIMILAR_TO]->(other) WHERE other.frequency > unit.frequency
        WITH unit, near, other ORDER BY near.score DESC, other.number
        WITH unit, max(near.score) AS score, collect(other.name)[0] AS other
        RETURN unit.name AS term, other ORDER BY score DESC, unit.number"""
    )
    return [(row["term"], row["other"]) for row in rows]


def definitions(bench: Bench) -> None:
    """Each sentence is a document, and its term is on the keep list. It is found if that term cites it."""
    sentences = records(bench.data / "isa" / "wcl-definitions.jsonl.gz")
    words = sorted({each["term"] for each in sentences})
    documents = [Document(each["id"], each["text"]) for each in sentences]
    base, cited = bench.base(documents, key="wcl", language="en", keep_terms=words), set()
    for word in words:
        try:
            cited |= {(word, each.document) for each in base.term(word).definitions}
        except NotFoundError:
            continue
    finders = {
        "kb": lambda each: (each["term"], each["id"]) in cited,
        'The term, then "is a" or its like': _has_copula,
    }
    halves = {
        "all": sentences,
        "the half kept aside": [s for s in sentences if crc32(s["term"].encode()) % 2],
    }
    rows = []
    for name, finds in finders.items():
        for half, own in halves.items():
            found, right = (
                [each["definition"] for each in own if finds(each)],
                sum(e["definition"] for e in own),
            )
            rows.append([name, half, fmean(found), sum(found) / right, 2 * sum(found) / (len(found) + right)])
    report("Definitions on WCL", ["", "Sentences", "Precision", "Recall", "F1"], rows)


def _has_copula(sentence: dict[str, str]) -> bool:
    pattern = rf"{re.escape(sentence['term'])}\s*(?:\(.*?\))?\s+(?:is|are|was|were)\s+(?:an?|the)\b"
    return bool(re.search(pattern, sentence["text"]))


class _Labels:
    def __init__(self) -> None:
        rows = (line.split("\t") for line in LABELS.read_text("utf-8").splitlines()[1:])
        self._right = {(narrower, broader): right == "1" for right, narrower, broader in rows}
        self._missing: set[Link] = set()

    def judge(self, links: Sequence[Link], sample: int) -> tuple[int, float | str]:
        """Draw links by a hash, so that a sample outlasts small changes. Return its size and precision."""
        drawn = sorted(links, key=lambda link: _hash(link[0] + link[1]))[:sample]
        self._missing.update(link for link in drawn if link not in self._right)
        marks = [self._right[link] for link in drawn if link in self._right]
        return len(marks), fmean(marks) if marks else "-"

    def write_missing(self) -> None:
        if self._missing:
            path = Path(mkdtemp(prefix="kb-relations-")) / "unlabelled.tsv"
            shuffled = sorted(self._missing, key=lambda link: _hash(link[1] + link[0]))
            path.write_text("".join(f"\t{narrower}\t{broader}\n" for narrower, broader in shuffled), "utf-8")
            print(f"\n{len(shuffled)} drawn links have no label yet: {path}")


def _is_a_word(link: Relation) -> bool:
    """Tell whether a link is from a compound of several words, or from its acronym, to its head."""
    return link.origin == "head" and not (link.narrower.islower() and link.narrower.endswith(link.broader))


def _within(narrower: str, broader: str) -> bool:
    return bool(re.search(rf"\b{re.escape(broader.lower())}(?:e?s)?\b", narrower.lower()))


def _hash(text: str) -> bytes:
    return sha256(text.encode()).digest()
