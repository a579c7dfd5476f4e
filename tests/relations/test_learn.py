import json
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from kb.relations.learn import learn_relations
from kb.relations.model import WEIGHTS, fitted
from tests.relations.samples import described

TEXTS = (
    "Aspirin is a drug that thins the blood. Doctors give drugs such as aspirin, ibuprofen and codeine.",
    "They compared codeine with morphine and heroin. Aspirin, ibuprofen and other drugs were sold.",
    "This result is a surprise. The dose of aspirin is a problem.",
)


def learned(model=fitted):
    terms, stream = described(*TEXTS, keep=("aspirin", "ibuprofen", "codeine", "morphine"))
    texts = stream.text_source.repeat(np.diff(stream.text_bounds))
    sentences = [
        TEXTS[text][start:end] for text, (start, end) in zip(texts, stream.sentence_spans, strict=True)
    ]
    return learn_relations(terms, stream, model), [name.lower() for name in terms.units.names], sentences


def test_links_are_likely_the_surest_first_and_cite_sentences_with_both_terms():
    relations, names, sentences = learned()
    stated = [link for link in relations.links if link.origin == "pattern"]
    pairs = {(names[link.narrower], names[link.broader]) for link in stated}
    assert {("aspirin", "drug"), ("ibuprofen", "drug")} <= pairs
    assert not {("aspirin", "problem"), ("result", "surprise")} & pairs
    scores = [link.score for link in relations.links]
    assert scores == sorted(scores, reverse=True)
    assert 0.5 < scores[-1] <= scores[0] < 1
    for link in stated:
        assert len(set(link.evidence)) == len(link.evidence) > 0
        for text in (sentences[each].lower() for each in link.evidence):
            assert names[link.narrower] in text
            assert names[link.broader] in text


def test_a_definition_is_of_the_subject_and_not_of_a_single_case():
    relations, names, sentences = learned()
    found = {names[term]: [sentences[each] for each in own] for term, own in relations.definitions.items()}
    assert found == {"aspirin": ["Aspirin is a drug that thins the blood."]}


def test_a_link_is_carried_to_a_term_in_the_same_list_and_cites_the_list_first():
    text = "Doctors give drugs such as codeine. They compared codeine and morphine."
    terms, stream = described(
        text, "Codeine eases pain.", "Morphine eases pain.", keep=("codeine", "morphine")
    )
    relations = learn_relations(
        replace(terms, trust=1, neighbors=csr_array(1 - np.eye(len(terms.head)))),
        stream,
        lambda _, features, first, second: np.full(len(first), 0.9),
    )
    names = [name.lower() for name in terms.units.names]
    (link,) = [link for link in relations.links if link.origin == "vectors"]
    assert (names[link.narrower], names[link.broader]) == ("morphine", "drug")
    assert [text[slice(*stream.sentence_spans[each])][:4] for each in link.evidence] == ["They", "Doct"]


def test_every_weight_belongs_to_a_feature():
    offered = {}

    def model(name, features, first, second):
        offered[name] = {"bias", *features}
        return fitted(name, features, first, second)

    learned(model)
    weights = json.loads(WEIGHTS.read_text(encoding="utf-8"))
    assert weights.keys() == offered.keys()
    assert all(weights[name].keys() <= offered[name] for name in weights)
