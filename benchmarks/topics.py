"""Topics: NMI between the labels and each document's first topic, and the coherence of the topics' terms."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

import numpy as np
import regex
import stopwordsiso
from platformdirs import user_cache_path
from sklearn.cluster import KMeans
from sklearn.decomposition import NMF, LatentDirichletAllocation
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.metrics import normalized_mutual_info_score

from benchmarks.harness import Bench, records, report
from benchmarks.rivals import MINILM, lemma
from kb import KnowledgeBase
from kb.taxonomy.encoder import Encoder
from kb.util.arrays import Floats, unit_rows

CORPORA = {
    "bbc": "en",
    "de-10kgnad-test": "de",
    "de-wikipedia": "de",
    "fr-orangesum": "fr",
    "pt-news": "pt",
    "reuters": "en",
}
ENCODED = ("bbc", "de-10kgnad-test", "de-wikipedia")
"""The corpora that the rivals with an encoder run on. The others would take them much longer."""
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
TERMS = 10
_QUERIES = 500
_WORD = regex.compile(r"\w+")


class Corpus(NamedTuple):
    path: Path
    language: str
    ids: list[str]
    texts: list[str]
    labels: list[str | None]
    lemmas: list[str]
    """Each text as its lemmas, with a space before and after each."""

    @property
    def count(self) -> int:
        return len(set(self.labels) - {None})


class Model(NamedTuple):
    name: str
    first: Sequence[object]
    """Each document's first topic."""
    terms: list[list[str]] | None = None


def run(bench: Bench) -> None:
    rows, related = [], []
    for name in bench.wanted(CORPORA):
        corpus = read_corpus(bench.corpus(name), CORPORA[name])
        base = bench.base(corpus.path)
        models = [ours(base, corpus), *rivals(corpus, name in ENCODED)]
        rows += [[name, corpus.count, model.name, *scores(corpus, model)] for model in models]
        related.append([name, *related_precision(base, corpus)])
    report("Topics", ["Corpus", "Labels", "Method", "NMI", "NPMI", "Diversity"], rows)
    report("Related documents, precision at 5", ["Corpus", "related_nodes", "tf-idf"], related)


def read_corpus(path: Path, language: str) -> Corpus:
    rows = records(path)
    texts = [f"{row.get('title', '')}\n{row['text']}".strip() for row in rows]
    lemmas = [_lemmas(text, language) for text in texts]
    return Corpus(path, language, [r["id"] for r in rows], texts, [r.get("label") for r in rows], lemmas)


def ours(base: KnowledgeBase, corpus: Corpus) -> Model:
    """The documents that fit no topic count as one more topic."""
    first = {each.id: each.topics[0].id for each in base.documents(count=corpus.count) if each.topics}
    terms = [topic.terms for topic in base.topics(count=corpus.count)]
    return Model("kb", [first.get(id_, "") for id_ in corpus.ids], terms)


def rivals(corpus: Corpus, encoded: bool) -> Iterator[Model]:
    """Each rival is told the number of labels, and gets lemmas and a list of stop words."""
    vectorizer = _vectorizer(corpus, min_df=5, max_df=0.5)
    counts = vectorizer.fit_transform(corpus.lemmas)
    words = vectorizer.get_feature_names_out()
    for name, model, matrix in (
        ("LDA", LatentDirichletAllocation(corpus.count, random_state=0), counts),
        ("NMF", NMF(corpus.count, random_state=0), TfidfTransformer(sublinear_tf=True).fit_transform(counts)),
    ):
        first = model.fit_transform(matrix).argmax(axis=1)
        yield Model(name, first, words[np.argsort(-model.components_)[:, :TERMS]].tolist())
    if encoded:
        vectors = _cached_embeddings(corpus)
        model, reduced = bertopic(corpus, vectors)
        k_means = KMeans(corpus.count, n_init=10, random_state=0)
        yield Model("k-means on MiniLM", k_means.fit_predict(vectors))
        yield Model("k-means on MiniLM, after UMAP", k_means.fit_predict(reduced))
        yield model


def embeddings(corpus: Corpus) -> Floats:
    encoder = Encoder(MINILM, 256) if corpus.language == "en" else Encoder(MULTILINGUAL, 128)
    return unit_rows(encoder.encode(corpus.texts))


def bertopic(corpus: Corpus, vectors: Floats) -> tuple[Model, Floats]:
    """Return BERTopic's topics, reduced to the number of labels with outliers assigned, and its UMAP."""
    from bertopic import BERTopic
    from bertopic.backend import BaseEmbedder
    from umap import UMAP

    umap = UMAP(n_components=5, min_dist=0.0, metric="cosine", random_state=0)  # BERTopic's own, seeded.
    model = BERTopic(embedding_model=BaseEmbedder(), umap_model=umap, vectorizer_model=_vectorizer(corpus))
    model.fit(corpus.lemmas, vectors)
    model.reduce_topics(corpus.lemmas, corpus.count + (-1 in model.topics_))
    first = model.topics_
    if -1 in first:
        first = model.reduce_outliers(corpus.lemmas, first, strategy="embeddings", embeddings=vectors)
    terms = [[word for word, _ in words] for topic, words in model.get_topics().items() if topic != -1]
    return Model("BERTopic", first, terms), umap.embedding_


def scores(corpus: Corpus, model: Model) -> list[object]:
    labelled = [(label, topic) for label, topic in zip(corpus.labels, model.first, strict=True) if label]
    nmi = float(normalized_mutual_info_score(*zip(*labelled, strict=True)))
    if model.terms is None:
        return [nmi, "", ""]
    listed = [term for terms in model.terms for term in terms]
    return [nmi, _npmi(corpus, model.terms), len(set(listed)) / len(listed)]


def related_precision(base: KnowledgeBase, corpus: Corpus) -> list[float]:
    """Return the share of a document's five nearest with its label, by the recipe and by tf-idf."""
    base.link()
    labelled = [number for number, label in enumerate(corpus.labels) if label]
    asked = np.random.default_rng(0).choice(labelled, _QUERIES, replace=False).tolist()
    number_of = {id_: number for number, id_ in enumerate(corpus.ids)}
    by_recipe = [
        [number_of[row["node"]] for row in base.cypher("related_nodes", {"node": corpus.ids[number]})]
        for number in asked
    ]
    weights = TfidfTransformer(sublinear_tf=True).fit_transform(
        _vectorizer(corpus).fit_transform(corpus.lemmas)
    )
    by_cosine = np.argsort(-(weights[asked] @ weights.T).toarray())[:, :100].tolist()

    def precision(number: int, ranked: list[int]) -> float:
        labels = [corpus.labels[other] for other in ranked if other != number and corpus.labels[other]]
        return labels[:5].count(corpus.labels[number]) / 5

    return [float(np.mean(list(map(precision, asked, found)))) for found in (by_recipe, by_cosine)]


def _npmi(corpus: Corpus, topics: list[list[str]]) -> float:
    """Return the mean NPMI of each topic's pairs of terms, over documents. A pair that never meets has -1."""

    @cache
    def holders(term: str) -> frozenset[int]:
        forms = {_lemmas(term, corpus.language), f" {term} "}
        return frozenset(n for n, text in enumerate(corpus.lemmas) if any(form in text for form in forms))

    def npmi(first: str, second: str) -> float:
        a, b = holders(first), holders(second)
        p_a, p_b, both = (len(each) / len(corpus.lemmas) for each in (a, b, a & b))
        return float(np.log(both / (p_a * p_b)) / -np.log(both)) if both else -1.0

    return float(np.mean([npmi(*pair) for terms in topics for pair in combinations(terms, 2)]))


def _cached_embeddings(corpus: Corpus) -> Floats:
    path = user_cache_path("kb", ensure_exists=True) / f"embeddings-{corpus.path.name}.npy"
    if not path.exists():
        np.save(path, embeddings(corpus))
    return np.load(path)


def _vectorizer(corpus: Corpus, **options: float) -> CountVectorizer:
    stop_words = {lemma(word, corpus.language) for word in stopwordsiso.stopwords(corpus.language)}
    stop_words = {part for word in stop_words for part in _WORD.findall(word)}
    return CountVectorizer(stop_words=sorted(stop_words), token_pattern=r"\b[^\W\d]{2,}\b", **options)


def _lemmas(text: str, language: str) -> str:
    return f" {' '.join(lemma(word, language) for word in _WORD.findall(text))} "
