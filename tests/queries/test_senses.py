from kb import Edit
from tests import sample

TEXT = (
    "The lender repaid the loan and the mortgage at the bank. The investor insured the deposit and the debt. "
    "The boat passed the bridge, the stream and the valley. The fisherman reached the bank of the river. "
    "The zebra ran."
)
SENSES_OF_CLUSTERS = """
    MATCH (:NominalUnit {kb: $kb, name: 'bank'})-[own:MEMBER_OF]->(cluster)
    RETURN cluster.id AS id, own.sense AS sense"""


def by_topic(base):
    """Return the senses of "bank", by the topic of their examples."""
    return {sense.examples[0].document.split("/")[0]: sense for sense in base.term("bank").senses}


def test_only_the_homonym_has_two_senses(built):
    assert [each.term for each in built.terms() if len(built.term(each.term).senses) != 1] == ["bank"]
    (only,) = built.term("judge").senses
    assert (only.share, only.examples) == (1, built.term("judge").examples)


def test_each_sense_has_the_label_the_members_and_the_examples_of_its_topic(built):
    first, second = built.term("bank").senses
    assert first.share >= second.share > 0.3
    assert abs(first.share + second.share - 1) < 1e-5
    assert by_topic(built).keys() == {"money", "river"}
    for topic, sense in by_topic(built).items():
        assert {*sense.label.split(", "), *sense.members} <= set(sample.TOPICS[topic])
        assert [(each.document.split("/")[0], "bank" in each.text) for each in sense.examples] == [
            (topic, True)
        ] * 3


def test_memberships_name_their_senses(either):
    senses = either.term("bank").senses
    expected = {id_: number for number, sense in enumerate(senses) for id_ in sense.clusters}
    assert {row["id"]: row["sense"] for row in either.cypher(SENSES_OF_CLUSTERS)} == expected


def test_the_mentions_of_one_text_get_their_own_senses(built):
    senses, units = built.term("bank").senses, built.units(TEXT, senses=True)
    assert [senses[unit.sense] for unit in units if unit.term == "bank"] == [
        by_topic(built)[topic] for topic in ("money", "river")
    ]
    assert {unit.term: unit.sense for unit in units if unit.term in ("loan", "zebra")} == {
        "loan": 0,
        "zebra": None,
    }


def test_a_sense_indexes_the_terms_senses_whatever_else_is_read(either):
    together = [text.units(senses=True) for text in either.read([TEXT, "", "Zebras.", "The bank."])]
    assert together == [either.units(text, senses=True) for text in [TEXT, "", "Zebras.", "The bank."]]
    assert all(unit.sense < len(either.term(unit.term).senses) for unit in together[0][:-1])


def test_a_removed_document_and_a_rejected_term_leave_their_sense(base):
    before = by_topic(base)
    gone, word = before["river"].examples[0], before["river"].label.split(", ")[0]
    base.remove(gone.document)
    base.decide([Edit(word, "reject")])
    after = by_topic(base)
    assert after["river"].examples == before["river"].examples[1:]
    assert after["river"].label.split(", ") == before["river"].label.split(", ")[1:]
    assert after["money"].examples == before["money"].examples


def test_a_sense_outlives_its_clusters(base):
    before = by_topic(base)["river"]
    base.decide([Edit(id_, "reject") for id_ in before.clusters])
    after = by_topic(base)["river"]
    assert (after.cluster, after.members, after.label, after.share) == (None, [], before.label, before.share)
