"""The speed of dictionaries and search: loading, disambiguating beside NLTK's Lesk, adding and ranking."""

from functools import partial
from statistics import median
from uuid import uuid4

import nltk
import numpy as np
from nltk.tag import PerceptronTagger

from benchmarks.harness import Bench, records, report, seconds
from benchmarks.processes import KB, process
from benchmarks.senses import WORDNET, Tagged, choose_by_lesk, nltk_wordnet, read_semcor
from kb import Document, KnowledgeBase
from kb.search.feedback import FeedbackWeights, with_feedback
from kb.search.inb2 import InB2, LexicalWeights
from kb.search.inverted_index import Catalog, Collection, Matches, top_k
from kb.search.lsi import DIMENSIONS
from kb.search.query import Clause, Query
from kb.util.arrays import unit_rows
from kb.util.blas import one_thread

_TOKENS_FOR_TAGGER = 10_000
_ADDITIONS = 50
_RANKED_DOCUMENTS = 500_000
_SENTENCES_A_DOCUMENT = 20
_TERM_OCCURRENCES = [200_000, 20_000, 2_000]
_QUERY = "nuclear weapons treaty"
_RUNS = 5


def run(bench: Bench) -> None:
    bbc = bench.base(bench.corpus("bbc"), key="bbc for the speed of meaning", language="en")
    stories = [each["text"] for each in records(bench.corpus("reuters")) if each["text"].strip()]
    adding = _adding(bbc, stories[:_ADDITIONS])
    loading = seconds(process(KB, "synonyms", WORDNET, "--kb", bbc.name))
    _report_disambiguation(bench, bbc)
    debates = bench.base(bench.corpus("un-debates"), language="en")
    paper = [seconds(partial(debates.search, _QUERY, method="paper")) for _ in range(_RUNS)]
    rows = [
        ["`kb synonyms` with WordNet on BBC, as a process", loading],
        ["Adding one document to BBC, from Python, at the median", adding],
        ["The same with WordNet loaded", _adding(bbc, stories[-_ADDITIONS:])],
        [f"Ranking {_RANKED_DOCUMENTS:,} synthetic documents, once their postings are read", _ranking()],
        ["The first `--method paper` search of a process, UN debates", paper[0]],
        ["A later one", median(paper[1:])],
    ]
    report("Dictionaries and search", ["Work", "Seconds"], rows)


def _report_disambiguation(bench: Bench, base: KnowledgeBase) -> None:
    """Time Lesk alone, and with the tokenising and tagging that it needs on raw text.

    Both sides read their dictionary as they go, so the first pass is slower than the second.
    """
    texts, tagged = read_semcor(bench)
    wordnet = nltk_wordnet(bench)
    preparing = seconds(partial(_tag_by_nltk, _small_tagger(tagged), texts))
    rows = []
    for name in ("First", "Second"):
        ours = seconds(lambda: list(base.disambiguate_many(texts)))
        lesk = seconds(lambda: [choose_by_lesk(wordnet, token) for token in tagged])
        rows.append([name, ours, preparing + lesk, (preparing + lesk) / ours, lesk, lesk / ours])
    header = ["Pass", "kb (s)", "NLTK from raw text (s)", "Times as fast", "Lesk alone (s)", "Times as fast"]
    report(f"Disambiguating SemCor's {len(tagged):,} annotated words", header, rows)


def _small_tagger(tagged: list[Tagged]) -> PerceptronTagger:
    """Train NLTK's tagger, to time it with no download. With fewer tags it is faster than the usual model."""
    sentences = {(token.document, *token.sentence): token for token in tagged[:_TOKENS_FOR_TAGGER]}
    tagger = PerceptronTagger(load=False)
    tagger.train([list(zip(one.sentence, one.tags, strict=True)) for one in sentences.values()], nr_iter=2)
    return tagger


def _tag_by_nltk(tagger: PerceptronTagger, texts: list[str]) -> None:
    tokenizer = nltk.NLTKWordTokenizer()
    for text in texts:
        for line in text.splitlines():
            tagger.tag(tokenizer.tokenize(line))


def _adding(base: KnowledgeBase, texts: list[str]) -> float:
    return median(seconds(partial(base.add, Document(uuid4().hex, text))) for text in texts)


@one_thread
def _ranking() -> float:
    """Time the default ranking of a query with a common, a middling and a rare term."""
    random = np.random.default_rng(0)
    profiles = unit_rows(random.standard_normal((_RANKED_DOCUMENTS, DIMENSIONS), np.float32))
    numbers, sentences = np.arange(_RANKED_DOCUMENTS), _RANKED_DOCUMENTS * _SENTENCES_A_DOCUMENT
    lengths, bounds = (
        random.integers(50, 500, len(numbers)),
        np.arange(0, sentences + 1, _SENTENCES_A_DOCUMENT),
    )
    spans, starts = np.zeros((sentences, 2), np.int32), np.arange(sentences + 1)
    collection = Collection([Catalog(numbers, numbers, lengths, profiles, bounds, spans, starts)], [])
    found = {(((count,),),): np.sort(random.integers(sentences, size=count)) for count in _TERM_OCCURRENCES}
    query = Query([], [Clause(pattern, relatives=pattern) for pattern in found])

    def rank() -> None:
        scores = InB2(Matches(collection, found)).scores(query, LexicalWeights())
        top_k(with_feedback(scores / scores.max(), profiles, profiles[0], 1, FeedbackWeights()), 10)

    return median(seconds(rank) for _ in range(_RUNS))
