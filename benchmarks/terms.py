"""Terms: the share of the first 500 that have a form in ACTER's list, and the share of junk among all.

`term_labels.tsv` is model-labelled: 1 for a noun, noun phrase, name or symbol that could head an entry in an
index of the biomedical articles, and 0 for a fragment, another part of speech, a reference or a broken token.
Sampled terms that it lacks are written to a file. Label them and add them.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from hashlib import sha256
from math import log2
from pathlib import Path
from tempfile import mkdtemp

import numpy as np
from wordfreq import word_frequency

from benchmarks.harness import Bench, records, report
from kb.language.analyzer import Analyzer
from kb.language.grammar import grammar_of
from kb.terms.patterns import Role, compound_pattern, matching_spans, roles_of
from kb.terms.spans import Spans

SETS = [f"acter-{language}-{field}" for language in ("en", "fr", "nl") for field in ("corp", "equi", "wind")]
TUNED_ON = {"acter-en-corp", "acter-fr-wind", "acter-nl-equi"}
TOP = 500
CORPUS = "oanc-biomed"
LABELS = Path(__file__).with_name("term_labels.tsv")
SAMPLE = 200


def run(bench: Bench) -> None:
    rows = {name: precisions(bench, name) for name in bench.wanted(SETS)}
    means = {"Mean": list(rows), "Mean, not tuned on": [name for name in rows if name not in TUNED_ON]}
    rows |= {
        label: np.mean([rows[name] for name in names], axis=0).tolist()
        for label, names in means.items()
        if names
    }
    header = ["Corpus", "kb", "Frequency", "C-value", "Weirdness"]
    report(f"Terms: precision of the first {TOP}", header, ([name, *row] for name, row in rows.items()))
    if bench.wanted([CORPUS]):
        report_junk([each.term for each in bench.base(bench.corpus(CORPUS), language="en").terms()])


def precisions(bench: Bench, name: str) -> list[float]:
    """Frequency and weirdness rank kb's own terms. C-value has its own candidates, from kb's tagger."""
    folder, language = bench.data / "terms" / name, name.split("-")[1]
    gold = {line.split("\t")[0] for line in (folder / "terms.tsv").read_text("utf-8").splitlines()[1:]}
    base = bench.base(folder / "corpus.jsonl.gz", language=language)
    terms = base.terms()
    rows = base.cypher("MATCH (unit:NominalUnit {kb: $kb}) RETURN unit.name AS name, unit.forms AS forms")
    forms = {row["name"]: [row["name"], *row["forms"]] for row in rows}

    def precision(ranked: Iterable[Iterable[str]]) -> float:
        return sum(any(form.lower() in gold for form in own) for own in list(ranked)[:TOP]) / TOP

    by_frequency = sorted(terms, key=lambda each: -each.frequency)
    by_weirdness = sorted(
        terms, key=lambda each: -each.frequency / word_frequency(each.term, language, minimum=1e-8)
    )
    ours, frequency, weirdness = (
        precision(forms[each.term] for each in ranked) for ranked in (terms, by_frequency, by_weirdness)
    )
    texts = [record["text"] for record in records(folder / "corpus.jsonl.gz")]
    return [ours, frequency, precision(c_value(texts, language)), weirdness]


def c_value(texts: list[str], language: str) -> list[set[str]]:
    """Return the forms of each noun phrase, by falling C-value (Frantzi et al. 2000).

    C(a) = log2(1 + |a|) × (f(a) - the mean f of the candidates that hold a). The 1 lets single words in.
    """
    tokens, grammar = Analyzer(language).analyze(texts), grammar_of(language)
    role = roles_of(tokens, grammar)
    nouns = Spans(np.flatnonzero(role <= Role.PROPER), 1)
    frequency, forms, holders = Counter(), defaultdict(set), defaultdict(list)
    for spans in [nouns, *matching_spans(role, tokens.sentence_bounds, compound_pattern(grammar))]:
        for lemmas, words in zip(
            tokens.lemma[spans.tokens].tolist(), tokens.form[spans.tokens].tolist(), strict=True
        ):
            frequency[tuple(lemmas)] += 1
            forms[tuple(lemmas)].add(grammar.respace(" ".join(tokens.forms[word] for word in words)))
    for phrase, count in frequency.items():
        for part in {phrase[start:end] for end in range(len(phrase) + 1) for start in range(end)} - {phrase}:
            holders[part].append(count)
    score = {
        phrase: log2(1 + len(phrase)) * (count - np.mean(holders[phrase] or 0))
        for phrase, count in frequency.items()
    }
    return [forms[phrase] for phrase in sorted(score, key=score.get, reverse=True)]


def report_junk(terms: list[str]) -> None:
    """The sample is drawn by a hash of each term, so that it outlasts small changes."""
    labels = dict(line.split("\t")[::-1] for line in LABELS.read_text("utf-8").splitlines()[1:])
    drawn = sorted(terms, key=lambda term: sha256(term.encode()).digest())[:SAMPLE]
    junk = [labels[term] == "0" for term in drawn if term in labels]
    row = [len(terms), len(drawn), len(junk), float(np.mean(junk)) if junk else "-"]
    report("Random terms (model-labelled)", ["Terms", "Drawn", "Labelled", "Junk or fragments"], [row])
    if new := [term for term in drawn if term not in labels]:
        path = Path(mkdtemp(prefix="kb-terms-")) / "unlabelled.tsv"
        path.write_text("".join(f"\t{term}\n" for term in new), "utf-8")
        print(f"\n{len(new)} drawn terms have no label yet: {path}")
