"""Files to every document's topics, against BERTopic with MiniLM."""

from benchmarks.harness import Bench, report, seconds
from benchmarks.topics import bertopic, embeddings, read_corpus


def run(bench: Bench) -> None:
    """BERTopic's time leaves out reading and lemmatising, and its imports."""
    import bertopic as _  # noqa: F401

    corpus = read_corpus(bench.corpus("bbc"), "en")
    ours = seconds(lambda: bench.base(corpus.path, key="timed topics").documents(count=corpus.count))
    rival = seconds(lambda: bertopic(corpus, embeddings(corpus)))
    report("Topics of BBC, in seconds", ["kb", "BERTopic", "Times as fast"], [[ours, rival, rival / ours]])
