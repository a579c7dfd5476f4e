"""Nouns: F1 of the units in raw Universal Dependencies sentences that the tagger was not trained on.

Recall is of the gold nouns inside a unit. Precision is of the nouns among the words inside units, not
counting the adjectives, prepositions, articles, numbers and punctuation of a unit that holds a noun.
The shipped taggers have seen every file, so each language's tagger is trained again here, as they were.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path

from benchmarks.harness import Bench, report
from kb.language.analyzer import Analyzer
from kb.language.conllu import Sentence, read_conllu
from kb.language.grammar import stop_words
from kb.language.tagger_training import train_weights
from kb.terms.matching import find_mentions

LANGUAGES = ("en", "de", "fr", "pt", "es", "it", "ru", "nl")
FOLDS = 5
NOUNS = {"NOUN", "PROPN"}
UNCOUNTED = {"ADJ", "ADP", "DET", "NUM", "PUNCT"}
SPACY_MODELS = {"en": "en_core_web_sm", "de": "de_core_news_sm"}

Units = list[list[int]]


def run(bench: Bench) -> None:
    header = ["Language", "Tested on", "Precision", "Recall", "F1", "F1, stop words", "F1, spaCy small"]
    report("Nouns", header, (row(bench.data / "ud", language) for language in bench.wanted(LANGUAGES)))


def row(folder: Path, language: str) -> list[object]:
    files = {path: list(read_conllu(path)) for path in sorted(folder.glob(f"{language}_*.conllu*"))}
    tests = {path: sentences for path, sentences in files.items() if "-train" not in path.name}
    training = [sentence for path in files if path not in tests for sentence in files[path]]
    # A treebank with no training file is cross-validated, in blocks, so that a document stays together.
    folds = (
        1 if all(path.with_name(path.name.replace("-dev", "-train")) in files for path in tests) else FOLDS
    )
    counts = Counter[str]()
    for fold in range(folds):
        held_out, rest = [], []
        for sentences in tests.values():
            start, end = (len(sentences) * edge // folds for edge in (fold, fold + 1))
            held_out += sentences[start:end]
            rest += sentences[:start] + sentences[end:]
        counts += judge(
            held_out, our_units(Analyzer(language, train_weights(training + rest, language)), held_out)
        )

    tested = [sentence for sentences in tests.values() for sentence in sentences]
    names = ", ".join(path.name.split("-")[0] for path in tests) + (f", {folds} folds" if folds > 1 else "")
    has_spacy = find_spec("spacy") and find_spec(SPACY_MODELS.get(language, "no_model"))
    rival = scores(judge(tested, spacy_units(language, tested)))[2] if has_spacy else "not installed"
    return [
        language,
        names,
        *scores(counts),
        scores(judge(tested, stop_word_units(language, tested)))[2],
        rival,
    ]


def our_units(analyzer: Analyzer, sentences: Sequence[Sentence]) -> Iterator[Units]:
    """What `kb units --language` prints."""
    tokens = analyzer.analyze([sentence.text for sentence in sentences])
    mentions = find_mentions(tokens, analyzer.language, None)
    return (mentions.only(text, tokens).spans.tolist() for text in range(len(sentences)))


def stop_word_units(language: str, sentences: Sequence[Sentence]) -> Iterator[Units]:
    """Every word of the treebank that is not a stop word."""
    for text, words in sentences:
        spans = sorted({(word.start, word.end) for word in words})
        yield [
            [a, b] for a, b in spans if text[a].isalpha() and text[a:b].lower() not in stop_words(language)
        ]


def spacy_units(language: str, sentences: Sequence[Sentence]) -> Iterator[Units]:
    import spacy

    model = spacy.load(SPACY_MODELS[language], exclude=["parser", "ner", "lemmatizer"])
    for document in model.pipe(sentence.text for sentence in sentences):
        yield [[token.idx, token.idx + len(token)] for token in document if token.pos_ in NOUNS]


def judge(sentences: Sequence[Sentence], found: Iterator[Units]) -> Counter[str]:
    counts = Counter[str]()
    for (_, words), units in zip(sentences, found, strict=True):
        right, wrong = set(), set()
        for start, end in units:
            inside = {place for place, word in enumerate(words) if word.start < end and word.end > start}
            nouns = {place for place in inside if words[place].tag in NOUNS}
            right |= nouns
            wrong |= {place for place in inside - nouns if not (nouns and words[place].tag in UNCOUNTED)}
        counts.update(
            right=len(right), found=len(right) + len(wrong), gold=sum(word.tag in NOUNS for word in words)
        )
    return counts


def scores(counts: Counter[str]) -> list[str]:
    right, found, gold = counts["right"], counts["found"], counts["gold"]
    return [f"{100 * share:.1f}" for share in (right / found, right / gold, 2 * right / (found + gold))]
