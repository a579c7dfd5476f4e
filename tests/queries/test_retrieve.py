from pathlib import Path

import pytest

from kb import Document, Edit
from kb.errors import FormatError
from kb.search.records import Span, Via
from tests import sample

FILM = Document("film", "Jump for Glory is a 😀 drama that Raoul Walsh directed.", "Jump for Glory")
DIRECTOR = Document("director", "Raoul Walsh grew up in Manhattan.", "Raoul Walsh", "people.csv")
RIVALS = [
    Document(
        f"other/{name}",
        f"{name} Smith grew up in a town, where the director of a drama grew old.",
        f"{name} Smith",
    )
    for name in ("Ann", "Bob", "Carl", "Dora", "Emil", "Fay")
]
LONG = Document(
    "long",
    f"{sample.text_about('court', 0, 25)} {sample.text_about('river', 0, 25)} Otters dived.",
    "Almanac",
)
QUESTION = "Where did the director of Jump for Glory grow up?"
DOCUMENTS = [*sample.documents(5), FILM, DIRECTOR, *RIVALS, LONG]


@pytest.fixture(scope="module")
def films(lasting_base):
    base = lasting_base()
    base.build(DOCUMENTS, language="en")
    return base


def ids(passages):
    return [passage.id for passage in passages]


def test_the_second_hop_is_found_by_a_name_that_the_question_lacks(films):
    assert "director" not in ids(films.search(QUESTION, 5).hits)
    first, second = films.retrieve(QUESTION, 2)
    assert (first.id, first.text, first.via.passage) == ("film", FILM.text, None)
    assert {"Jump", "Glory"} <= set(first.via.terms)
    assert (second.id, second.title, second.source) == ("director", "Raoul Walsh", "people.csv")
    assert second.via == Via(["Raoul Walsh"], Span("film", 0, len(FILM.text)))
    assert 1 >= first.score >= second.score > 0


def test_offsets_are_exact_and_a_long_document_gives_a_part(films):
    texts = {each.id: each.text for each in DOCUMENTS}
    for passages in films.retrieve_many([QUESTION, "otters near the bridge", "the Almanac"], 20):
        assert [each.text for each in passages] == [
            texts[each.id][each.start : each.end] for each in passages
        ]
    [otters] = films.retrieve("otters", 1)
    assert otters.text == f"{sample.text_about('river', 0, 25)} Otters dived."


def test_where_bars_other_documents_as_hits_and_as_steps(films):
    passages = films.retrieve("a flood at the bank", 20, where=["label=money"])
    found = ids(passages) + [each.via.passage.id for each in passages if each.via.passage]
    assert {id_.split("/")[0] for id_ in found} == {"money"}


def test_distinct_passages_are_of_different_documents(films):
    assert ids(films.retrieve("Almanac", 2)) == ["long", "long"]
    assert ids(films.retrieve("Almanac", 3, distinct=True)).count("long") == 1


@pytest.mark.parametrize("asked", ["", "?", "xyzzy", "\ud800", "of the " * 2000])
def test_a_question_with_nothing_to_find_has_no_passages(films, asked):
    assert films.retrieve(asked) == []


def test_an_unknown_word_shows_as_the_prefix_that_matched_and_an_unknown_name_matches_nothing(films):
    assert films.retrieve("Who is a directress?", 1)[0].via.terms == ["direc*"]
    assert films.retrieve("Who is Manhatsky?") == []


def test_a_title_that_opens_with_a_function_word_does_not_answer_every_question(base):
    base.add(Document("budget", "Spending grows.", "The 'ticking budget' facing us"))
    assert "budget" not in ids(base.retrieve("Who is the judge?", 100))


def test_a_batch_answers_as_its_questions_do(films):
    questions = [QUESTION, "", "jury verdict"]
    for together, alone in zip(films.retrieve_many(questions), map(films.retrieve, questions), strict=True):
        assert [(each.id, each.via) for each in together] == [(each.id, each.via) for each in alone]
        assert [each.score for each in together] == pytest.approx([each.score for each in alone], rel=1e-4)


def test_hops_cross_additions_follow_merges_and_end_with_a_removal(base):
    base.add([FILM, *RIVALS])
    base.add(DIRECTOR)
    assert ids(base.retrieve(QUESTION, 2)) == ["film", "director"]
    base.remove("director")
    assert "director" not in ids(base.retrieve(QUESTION, 50))
    base.add([Document("club", "Zorbina is a striker."), Document("role", "It is the striker.", "Judge")])
    base.decide([Edit("striker", "merge", "judge")])
    assert "court" in {id_.split("/")[0] for id_ in ids(base.retrieve("Zorbina", 100))}
    base.remove(*ids(sample.documents()), "film", "club", "role", *ids(RIVALS))
    assert base.retrieve(QUESTION) == []


@pytest.mark.parametrize(
    ("language", "texts", "question"),
    [
        (
            "en",
            [
                "nephrin is a protein that binds podocin.",
                "podocin is made in the kidney.",
                "insulin is made in the pancreas.",
            ],
            "which organ has the partner of nephrin?",
        ),
        (
            "de",
            [
                "Den Roman Effi Briest schrieb Theodor Fontane.",
                "Theodor Fontane starb in Berlin.",
                "Der Autor Kafka starb in Kierling.",
            ],
            "Wo starb der Verfasser von Effi Briest?",
        ),
        (
            "ja",
            ["羅生門の作者は芥川である。", "芥川は東京で生まれた。", "太宰は青森で生まれた。"],
            "羅生門の作者はどこで生まれたか。",
        ),
    ],
)
def test_chunks_without_titles_or_capitals_have_hops(new_base, language, texts, question):
    base = new_base()
    base.build([Document(f"chunk {n}", text) for n, text in enumerate(texts)], language=language)
    first, second = base.retrieve(question, 2)
    assert (first.id, second.id, second.via.passage.id) == ("chunk 0", "chunk 1", "chunk 0")


def test_a_base_of_format_1_searches_and_names_a_rebuild_for_the_rest(new_base):
    base = new_base()
    base.restore(Path(__file__).parents[1] / "fixtures" / "format-1-plain.kb")
    base.add([FILM, DIRECTOR])
    assert ids(base.search("Manhattan", 1).hits) == ["director"]
    assert 0 < base.search("bank -river").matches < base.search("bank").matches
    assert base.search("jury", method="paper").hits[0].id.startswith("court/")
    for ask in (
        lambda: base.retrieve(QUESTION),
        lambda: base.search('"the bank"'),
        lambda: base.search("ban*"),
    ):
        with pytest.raises(FormatError, match=r"(?i)rebuild"):
            ask()
    base.rebuild()
    assert ids(base.retrieve(QUESTION, 2)) == ["film", "director"]


def test_the_command_shows_the_way_and_counts_a_document_once_in_a_run(films, kb, tmp_path):
    assert "via Raoul Walsh in 1" in kb("retrieve", QUESTION, KB_NAME=films.name).stdout
    (tmp_path / "asked.jsonl").write_text('{"_id": "q", "text": "Almanac"}\n')
    run = kb("retrieve", "--queries", tmp_path / "asked.jsonl", "--format", "trec", KB_NAME=films.name).stdout
    assert run.startswith("q Q0 long 1 ")
    assert run.count(" long ") == 1
