"""Texts of every shape and size, through all four functions."""

import json
import textwrap
import tracemalloc
from dataclasses import asdict
from itertools import islice, product

import pytest

from kb import Document
from tests.sample import ARTICLE, TOPICS, text_about


def results(text):
    return text.chains(), text.summary(), text.summary(words=20), text.keyphrases(), text.segments()


@pytest.mark.parametrize("method", ["default", "paper"])
@pytest.mark.filterwarnings("error")
def test_texts_with_little_or_nothing_give_finite_results(built, method):
    texts = ["...", "Why not?", "judge", "zyzzyva", "12 + 3\n\n?!\n\n15", "The judge slept.", "Ox. Ox. Ox."]
    for text in texts:
        found = results(next(built.read([text], method=method)))
        json.dumps([[asdict(record) for record in records] for records in found], allow_nan=False)
        assert [(segment.start, segment.end) for segment in found[-1]] == [(0, len(text))]
    for text in built.read(["", " \n"], method=method):
        assert not any(results(text))


@pytest.mark.parametrize("method", ["default", "paper"])
def test_a_text_gives_the_same_answers_alone_and_in_a_batch(built, method):
    texts = [
        "",
        ARTICLE,
        "Why not?",
        *(text_about(topic, seed, 2 + 9 * seed) for topic in TOPICS for seed in range(3)),
    ]
    alone = [results(next(built.read([text], method=method))) for text in [*texts, ""]]
    assert list(map(results, built.read([*texts, ""], method=method))) == alone


@pytest.mark.parametrize(
    "spoil",
    [
        str.upper,
        lambda text: text.lower().replace(".", "").replace(",", ""),
        lambda text: textwrap.fill(text, 40),
    ],
    ids=["capitals", "no punctuation", "hard-wrapped"],
)
def test_spoilt_prose_still_gives_its_topics(built, spoil):
    chains, summary, _, keyphrases, segments = results(next(built.read([spoil(ARTICLE)])))
    chain_of = {member.term: number for number, chain in enumerate(chains) for member in chain.members}
    assert chain_of["judge"] != chain_of["referee"]
    assert summary
    assert keyphrases
    assert segments


def test_hard_wrapping_changes_no_sentence(built):
    wrapped = built.summarize(textwrap.fill(ARTICLE, 40))
    assert [each.text.replace("\n", " ") for each in wrapped] == [
        each.text for each in built.summarize(ARTICLE)
    ]


def test_one_line_of_two_million_characters_is_read_to_its_end_in_little_memory(built):
    rare = ("".join(letters) + "ment" for letters in product("bdfgklmnprst", "aeiou", "bdgklmnprst", "aeiou"))
    line = (text_about("court", sentences=40) + " ") * 800
    line += " ".join(f"They saw the {word}." for word in islice(rare, 3_200))
    line += " The goalkeeper trained the goalkeeper."
    assert len(line) > 2_000_000
    text = next(built.read([line]))
    tracemalloc.start()
    try:
        chains = text.chains()
        assert tracemalloc.get_traced_memory()[1] < 500e6
    finally:
        tracemalloc.stop()
    assert (len(line) - 11, len(line) - 1) in [
        span for chain in chains for member in chain.members for span in member.mentions
    ]
    assert (len(text.summary()), len(text.keyphrases()), text.segments()[-1].end) == (3, 10, len(line))


@pytest.mark.parametrize(
    ("language", "text", "phrase"),
    [
        ("fr", "La banque centrale a changé le taux. La banque centrale craint tout.", "banque centrale"),
        ("de", "Das Gericht prüft das neue Gesetz. Der Richter lobt das Gericht.", "Gericht"),
        ("af", "Die rivier is by die plaas. Hy is in die rivier met sy hond.", "rivier"),
    ],
    ids=["French", "German", "no tagger"],
)
def test_other_languages(new_base, language, text, phrase):
    base = new_base()
    base.build([Document("a", text)], language=language)
    chains, summary, _, keyphrases, segments = results(next(base.read([text])))
    assert max(len(member.mentions) for chain in chains for member in chain.members) == 2
    assert " ".join(sentence.text for sentence in summary) == text
    assert phrase in [keyphrase.text for keyphrase in keyphrases]
    assert len(segments) == 1
