"""The Summaries row: stemmed ROUGE-1 and ROUGE-2 F1 against writers' abstracts, at their mean length.

Every system gives whole sentences within that length: a rival's best ones that still fit. The lead is also
shown cut in mid-sentence, which fills the length exactly. Only every other text is scored, since the weights
were fitted on the rest.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from statistics import mean

import regex
from nltk.tokenize import NLTKWordTokenizer, PunktSentenceTokenizer
from Stemmer import Stemmer
from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
from sumy.nlp.stemmers import Stemmer as SumyStemmer
from sumy.nlp.tokenizers import Tokenizer as SumyTokenizer
from sumy.summarizers.lex_rank import LexRankSummarizer
from sumy.summarizers.lsa import LsaSummarizer
from sumy.summarizers.text_rank import TextRankSummarizer
from sumy.utils import get_stop_words

from benchmarks.ablation import sentences_of, variants
from benchmarks.harness import Bench, records, report
from kb import KnowledgeBase

SETS = ["news-writers", "fr-orangesum", "oanc-biomed"]
SUMY = {"LexRank": LexRankSummarizer, "TextRank": TextRankSummarizer, "LSA": LsaSummarizer}
_CONCLUSIONS = regex.compile(r"(?s)\nConclusions?\n(.*?)(?:\n\n|$)")
_STEMMER = Stemmer("porter")
_STOP_WORDS = get_stop_words("english")


class Tokenizer:
    """sumy's tokenizer, but with NLTK's sentence splitter untrained, so that it needs no download."""

    to_sentences = PunktSentenceTokenizer().tokenize

    @staticmethod
    def to_words(sentence: str) -> list[str]:
        return [word for word in NLTKWordTokenizer().tokenize(sentence) if SumyTokenizer._is_word(word)]


def run(bench: Bench) -> None:
    for name in bench.wanted(SETS):
        base, every = load(bench, name)
        texts, abstracts = zip(*every[1::2], strict=True)
        limits = [round(mean(len(abstract.split()) for abstract in each)) for each in abstracts]
        systems = {
            system: [
                " ".join(sentence.text for sentence in text.summary(words=limit))
                for text, limit in zip(read, limits, strict=True)
            ]
            for system, read in variants(base, texts)
            if system != "kb, repetition only"  # It also hides the names, by which the genre is told.
        }
        split = sentences_of(base, texts)
        systems["Lead"] = list(map(fit, split, limits))
        for rival in SUMY:
            systems[rival] = list(map(fit, (sumy_ranking(rival, sentences) for sentences in split), limits))
        systems["Lead, cut in mid-sentence"] = [
            " ".join(text.split()[:limit]) for text, limit in zip(texts, limits, strict=True)
        ]
        report(
            f"Summaries: {name}",
            ["System", "ROUGE-1", "ROUGE-2", "Words"],
            ([system, *measure(summaries, abstracts)] for system, summaries in systems.items()),
        )


def load(bench: Bench, name: str) -> tuple[KnowledgeBase, list[tuple[str, list[str]]]]:
    """Return a base, and texts with their abstracts. An article's conclusions are cut out to serve as one."""
    if name == "fr-orangesum":
        path = bench.corpus(name)
        return bench.base(path), [(each["text"], [each["summary"]]) for each in records(path)[::10]]
    bbc = bench.base(bench.corpus("bbc"))
    if name == "news-writers":
        articles = records(bench.data / "summaries" / f"{name}.jsonl.gz")
        return bbc, [(each["text"], each["summaries"]) for each in articles]
    parts = [_CONCLUSIONS.split(each["text"]) for each in records(bench.corpus(name))[::4]]
    return bbc, [
        (each[0] + each[2], [each[1]]) for each in parts if len(each) == 3 and len(each[1].split()) < 200
    ]


def lexrank(text: str) -> list[str]:
    """Return LexRank's three sentences of a raw text, for the speed benchmark."""
    return sumy_ranking("LexRank", Tokenizer.to_sentences(text))[:3]


def sumy_ranking(rival: str, sentences: Sequence[str]) -> list[str]:
    """Return the sentences as one of sumy's summarisers ranks them, with stemming and its stop words."""
    summarizer = SUMY[rival](SumyStemmer("english"))
    summarizer.stop_words = _STOP_WORDS
    ranking: list[str] = []

    def keep_order(rated: list) -> list:  # sumy passes its ranking to a `count` that is a function.
        ranking.extend(str(each.sentence) for each in rated)
        return rated

    summarizer(
        ObjectDocumentModel([Paragraph([Sentence(each, Tokenizer) for each in sentences])]), keep_order
    )
    return ranking


def fit(ranking: Sequence[str], room: int) -> str:
    chosen = []
    for sentence in ranking:
        if (length := len(sentence.split())) <= room:
            chosen.append(sentence)
            room -= length
    return " ".join(chosen or ranking[:1])


def measure(summaries: Sequence[str], abstracts: Sequence[Sequence[str]]) -> list[object]:
    scores = [
        mean(
            mean(rouge(summary, each, n) for each in own)
            for summary, own in zip(summaries, abstracts, strict=True)
        )
        for n in (1, 2)
    ]
    return [*scores, round(mean(len(summary.split()) for summary in summaries))]


def rouge(summary: str, abstract: str, n: int) -> float:
    ours, theirs = Counter(grams(summary, n)), Counter(grams(abstract, n))
    return 2 * (ours & theirs).total() / (ours.total() + theirs.total())


def grams(text: str, n: int) -> Iterable[object]:
    stems = _STEMMER.stemWords(regex.findall(r"\w+", text.lower()))
    return stems if n == 1 else pairwise(stems)
