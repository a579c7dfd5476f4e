import pytest

from kb.search.passages import PASSAGE_TOKENS, Role, find_passages
from tests import sample
from tests.search.texts import shard


def names(text, language="en", passage=0):
    found = find_passages(*shard([text], language=language))
    own = slice(*found.bounds[passage : passage + 2])
    mentions = zip(
        found.start[own].tolist(), found.length[own].tolist(), found.role[own].tolist(), strict=True
    )
    return {text[start : start + length]: Role(role) for start, length, role in mentions}


def test_a_run_of_capitals_is_a_name_and_so_is_each_shorter_run():
    found = names("They met Raoul Walsh at the Bank of England, Walsh said.")
    assert {"Raoul Walsh", "Raoul", "Walsh", "Bank of England", "England"} <= found.keys()
    assert not {"Bank of", "England, Walsh", "They"} & found.keys()
    assert Role.WHOLE in found["Raoul Walsh"]
    assert Role.WHOLE not in found["Raoul"]
    assert Role.REPEATED in found["Walsh"]


def test_a_passage_is_about_its_title_or_else_its_first_name():
    assert Role.TITLE in names("Jump for glory (film)\n\nIt was shot in Isleworth.")["Jump for glory"]
    found = names("The actor Alan Hale worked in Isleworth.")
    assert Role.OPENING in found["Alan Hale"]
    assert Role.OPENING not in found["Isleworth"]


@pytest.mark.parametrize(
    ("text", "language", "expected"),
    [
        ("the cells need bovine serum to grow.", "en", {"cells", "serum", "bovine serum"}),
        ("Der Vertrag wurde in Bad Ischl geschlossen.", "de", {"Vertrag", "Bad Ischl"}),
        ("彼は京都で生まれた。", "ja", {"京都"}),
    ],
)
def test_names_need_no_capitals(text, language, expected):
    assert expected <= names(text, language).keys()


def test_a_long_text_is_cut_where_its_topic_changes_and_each_passage_has_the_title():
    text = f"Almanac\n\n{sample.text_about('court', 0, 25)} {sample.text_about('river', 0, 25)}"
    own, terms = shard([text])
    assert len(own.tokens.tag) > PASSAGE_TOKENS
    assert find_passages(own, terms).first_sentence.tolist() == [0, 26]
    assert Role.TITLE in names(text, passage=1)["Almanac"]


@pytest.mark.parametrize("texts", [[""], ["?!"], ["the"], ["", "?\n\nThe end.", "..."]])
def test_texts_with_few_words_or_none_do_no_harm(texts):
    found = find_passages(*shard(texts))
    assert len(found.bounds) == len(found.numbers) + 1
    assert found.bounds[-1] == len(found.name)
