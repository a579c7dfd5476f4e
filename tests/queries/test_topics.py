"""Topics, the documents' mixes, and classification, on the sample's four subjects."""

from collections import Counter

import pytest

from kb import Document
from kb.errors import InputError, NotFoundError
from kb.review.records import Edit
from tests import sample


def subject_of(base, count=4):
    """Return the subject that most of each topic's documents have."""
    pairs = Counter((each.topics[0].id, each.fields["label"]) for each in base.documents(count=count))
    return {topic: subject for (topic, subject), _ in reversed(pairs.most_common())}


def topic_on(base, subject):
    return next(topic for topic, own in subject_of(base).items() if own == subject)


def test_four_topics_are_the_four_subjects(built):
    subjects = subject_of(built)
    assert sorted(subjects.values()) == sorted(sample.TOPICS)
    for topic in built.topics(4):
        assert (topic.documents, topic.share) == (15, pytest.approx(0.25, abs=0.02))
        assert set(topic.label.split(", ")) <= set(topic.terms)
        assert set(topic.terms[:8]) <= set(sample.TOPICS[subjects[topic.id]])


@pytest.mark.parametrize("which", ["built", "built_by_paper"])
def test_every_cut_is_exact_and_shares_out_every_document(request, which):
    base = request.getfixturevalue(which)
    root, *top = base.tree(depth=1)
    assert {topic.id for topic in base.topics()} == {node.id for node in top}
    assert [topic.id for topic in base.topics(1)] == [root.id]
    clusters = base.info().clusters
    for count in (2, 3, clusters):
        topics, documents = base.topics(count), base.documents(count=count)
        assert len(topics) == count
        assert all(topic.terms for topic in topics)
        assert sum(topic.share for topic in topics) == pytest.approx(1, abs=1e-3)
        assert Counter(each.topics[0].id for each in documents) == {
            t.id: t.documents for t in topics if t.documents
        }
        assert all(sum(t.weight for t in each.topics) == pytest.approx(1, abs=1e-3) for each in documents)
    with pytest.raises(InputError, match=f"nearest is `count={clusters}`"):
        base.topics(clusters + 1)


def test_documents_by_id_and_by_topic(built):
    river, court = built.documents("river/3", "court/1")
    assert (river.id, river.text, court.fields) == (
        "river/3",
        sample.text_about("river", 3),
        {"label": "court"},
    )
    assert [each.text for each in built.documents(top=2)] == [None, None]
    topic = topic_on(built, "court")
    found = built.documents(topic=topic)
    assert {each.id for each in found} == {f"court/{number}" for number in range(15)}
    assert {each.topics[0].id for each in found} == {topic}
    assert built.documents(topic=topic, top=3) == found[:3]
    with pytest.raises(NotFoundError, match="no document"):
        built.documents("river/3", "nothing")
    with pytest.raises(NotFoundError, match="no topic"):
        built.documents(topic="nothing")


def test_fields_pick_and_group_the_documents(built):
    subjects = subject_of(built)
    for topic in built.topics(4, by="label", where=["label!=river"]):
        assert list(topic.by) == ["court", "football", "money"]
        assert topic.by == {value: int(value == subjects[topic.id]) for value in topic.by}
        assert topic.documents == (0 if subjects[topic.id] == "river" else 15)
    assert [each.id for each in built.documents(where=["label=court"], top=2)] == ["court/0", "court/1"]


def test_the_mix_is_in_the_graph(built):
    rows = built.cypher(
        "MATCH (:CorpusDocument {kb: $kb, id: 'money/2'})-[about:ABOUT]->(cluster) "
        "MATCH (cluster)-[:SUBTOPIC_OF*0..]->(topic {level: 1}) "
        "RETURN topic.id AS id, sum(about.weight) AS weight"
    )
    expected = {
        topic.id: pytest.approx(topic.weight, abs=1e-3) for topic in built.documents("money/2")[0].topics
    }
    assert {row["id"]: row["weight"] for row in rows} == expected


def test_a_long_text_has_the_topic_of_one_page_and_a_foreign_text_has_none(built):
    speech = " ".join([sample.text_about("money", 50, 70), sample.text_about("football", 50, 18)])
    mixed, foreign, empty = built.classify_many([speech, "Whisk the eggs and bake the cake.", ""], 4)
    assert [(t.id, t.weight) for t in mixed] == [
        (topic_on(built, "money"), pytest.approx(0.8, abs=0.1)),
        (topic_on(built, "football"), pytest.approx(0.2, abs=0.1)),
    ]
    assert foreign == empty == []
    stored = built.documents("river/3", count=4)[0]
    assert [topic.id for topic in built.classify(stored.text, 4)] == [topic.id for topic in stored.topics]


def test_topics_follow_additions_removals_decisions_and_rebuilds(base):
    court, football = topic_on(base, "court"), topic_on(base, "football")
    base.add(
        [
            Document("new", sample.text_about("court", 99)),
            Document("copy", sample.text_about("court", 1)),
            Document("cake", "Whisk the eggs and bake the cake."),
        ]
    )
    base.remove("football/0")
    word = next(topic for topic in base.topics(4) if topic.id == court).terms[0]
    base.decide([Edit(court, "label", "Justice"), Edit(word, "reject", "")])
    for change in (lambda: None, base.rebuild):
        change()
        topics = {topic.id: topic for topic in base.topics(4)}
        assert (topics[court].label, topics[court].documents, topics[football].documents) == (
            "Justice",
            17,
            14,
        )
        assert word not in topics[court].terms
        assert [each.topics[0].id for each in base.documents("new", "copy", count=4)] == [court, court]
        assert not any(finding.violations for finding in base.check())


def test_linked_documents_keep_their_terms_and_find_their_like(base, new_base, tmp_path):
    def mentions(of):
        query = "MATCH (d:CorpusDocument {kb: $kb})-[:MENTIONS]->({kb: $kb}) RETURN d.id AS id"
        return Counter(row["id"] for row in of.cypher(query))

    base.link(terms=5)
    assert (base.link(terms=3).mentions, set(mentions(base).values())) == (180, {3})
    base.add([Document("new", sample.text_about("court", 99))])
    related = base.cypher("related_nodes", {"node": "new"})
    assert sorted(row["node"] for row in related) == sorted(f"court/{number}" for number in range(15))
    base.dump(tmp_path / "dump.kb")
    copy = new_base()
    copy.restore(tmp_path / "dump.kb")
    assert copy.documents() == base.documents()
    copy.rebuild()
    assert sum(mentions(copy).values()) == 183
    copy.link(terms=0, topics=0)
    assert not mentions(copy)
    assert all(each.topics for each in copy.documents())
