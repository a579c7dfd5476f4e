from concurrent.futures import ThreadPoolExecutor
from functools import cache
from types import SimpleNamespace

import numpy as np
import psutil
import pytest

from kb.errors import LimitError
from kb.progress import Progress
from kb.settings import Linkage, Method, Settings
from kb.taxonomy import cooccurrence as counting
from kb.taxonomy.hierarchy import NO_NODE
from kb.taxonomy.learn import learn_taxonomy
from kb.util.workers import Workers
from tests.taxonomy.samples import corpus_of, rows_of

TOPICS = [
    "bank loan credit debt interest money deposit",
    "bank river shore water boat fish stream",
    "film actor scene script studio camera award",
    "goal match coach team league striker pitch",
    "gene cell protein enzyme tissue virus blood",
]
AWKWARD = {
    "one word": ["oil"],
    "one word, repeated": ["oil oil oil"],
    "terms that never meet": ["oil", "film", "goal"],
    "one term apart": ["oil gas", "oil gas price", "film"],
    "five lines": ["oil . price", "gas . price", "film . award", "actor . award", "goal match"],
    "equidistant groups": [f"a{n} b{n} c{n} d{n}" for n in range(25)],
    "one long text": [" ".join(topic for topic in TOPICS for _ in range(80))],
}


@cache
def corpus():
    random = np.random.default_rng(0)
    topics = [topic.split() for topic in TOPICS] * 12
    return corpus_of([" . ".join([*random.choice(words, 25), "people", "time"]) for words in topics])


def clusters_of(taxonomy):
    return [{taxonomy.units.names[unit] for unit in row} for row in rows_of(taxonomy.members)]


@pytest.mark.parametrize("linkage", Linkage)
def test_topics_become_clusters_and_bank_has_two_senses(linkage):
    clusters = clusters_of(learn_taxonomy(*corpus(), Settings(linkage=linkage)))
    found = [cluster - {"people", "time"} for cluster in clusters]
    assert all(set(topic.split()) in found for topic in TOPICS)
    assert sum("bank" in cluster for cluster in clusters) == 2


def test_words_that_are_everywhere_are_the_least_characteristic():
    units = learn_taxonomy(*corpus(), Settings()).units
    assert {units.names[unit] for unit in np.argsort(units.termhood)[:2]} == {"people", "time"}
    assert units.termhood.max() == 1


def test_the_papers_method_keeps_its_contexts_and_the_default_vectors():
    paper, default = (
        learn_taxonomy(*corpus(), Settings(method=method)) for method in (Method.PAPER, Method.DEFAULT)
    )
    assert np.diff(paper.contexts.weights.indptr).max() == 10
    assert default.contexts is None
    assert np.array_equal(paper.units.vectors, default.units.vectors)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("method", "linkage"), list(zip([*Method, *Method], sorted([*Linkage] * 2), strict=True))
)
@pytest.mark.parametrize("name", AWKWARD)
def test_any_corpus_gives_a_valid_taxonomy(name, method, linkage):
    taxonomy = learn_taxonomy(*corpus_of(AWKWARD[name]), Settings(method=method, linkage=linkage))
    units, hierarchy, members = taxonomy.units, taxonomy.hierarchy, taxonomy.members
    for values in units.weight, units.termhood, units.vectors, units.topic_vectors, members.data:
        assert np.isfinite(values).all()
    assert len(hierarchy.parent) == len(taxonomy.labels) == 2 * members.shape[0] - 1
    assert np.flatnonzero(hierarchy.parent == NO_NODE).tolist() == [len(hierarchy.parent) - 1]
    assert 0 < hierarchy.probability.min() <= hierarchy.probability[-1] == 1
    assert 0 <= taxonomy.mean_lin <= 1
    assert all(clusters_of(taxonomy))
    assert set(np.flatnonzero(units.vectors.any(axis=1))) <= set(members.indices)


def test_the_terms_of_five_lines_are_grouped_by_their_company():
    clusters = clusters_of(learn_taxonomy(*corpus_of(AWKWARD["five lines"]), Settings()))
    assert {"oil", "gas", "price"} in clusters
    assert {"goal", "match"} in clusters


@pytest.mark.parametrize("method", Method)
def test_shards_and_workers_change_nothing(method, monkeypatch):
    alone = learn_taxonomy(*corpus(), Settings(method=method))
    monkeypatch.setattr(counting, "_SHARD", 100)
    with ThreadPoolExecutor(3) as executor:
        shared = learn_taxonomy(*corpus(), Settings(method=method), Workers(lambda: executor, 3))
    assert np.array_equal(shared.units.vectors, alone.units.vectors)
    assert (shared.members != alone.members).nnz == 0
    assert shared.labels == alone.labels


def test_little_text_suggests_an_encoder():
    notes, progress = [], Progress()
    progress.note = notes.append
    learn_taxonomy(*corpus_of(["oil gas"]), Settings(), progress=progress)
    assert ["encoder=" in note for note in notes] == [True]


def test_terms_that_occur_alone_are_skipped_and_counted():
    notes, progress = [], Progress()
    progress.note = notes.append
    taxonomy = learn_taxonomy(
        *corpus_of(["oil gas", "actor award", "film", "goal"]), Settings(), progress=progress
    )
    assert sorted(map(sorted, clusters_of(taxonomy))) == [["actor", "award"], ["gas", "oil"]]
    assert notes[-1].endswith(": 2.")


def test_only_the_papers_method_needs_room_for_all_pairs(monkeypatch):
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=1000))
    with pytest.raises(LimitError, match=r"`method=paper` on 36 terms .* needs .* GB"):
        learn_taxonomy(*corpus(), Settings(method=Method.PAPER))
    assert learn_taxonomy(*corpus(), Settings()).members.nnz >= 36
