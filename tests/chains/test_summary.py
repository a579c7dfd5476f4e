import pytest

from tests.sample import ARTICLE, TOPICS, text_about

LONG = " ".join(text_about(topic, seed=99) for topic in ("court", "football", "river"))


def topic_of(sentence):
    return max(TOPICS, key=lambda topic: sum(term in sentence.text for term in TOPICS[topic]))


@pytest.mark.parametrize("method", ["default", "paper"])
def test_three_sentences_cover_three_topics_in_text_order(built, method):
    summary = next(built.read([LONG], method=method)).summary()
    assert list(map(topic_of, summary)) == ["court", "football", "river"]
    assert [LONG[each.start : each.end] for each in summary] == [each.text for each in summary]


@pytest.mark.parametrize("words", [15, 30, 60, 210])
def test_a_limit_in_words_is_nearly_filled_and_never_passed(built, words):
    length = sum(len(sentence.text.split()) for sentence in built.summarize(LONG, words=words))
    assert words - 12 <= length <= words


def test_where_no_sentence_fits_the_best_is_given_whole(built):
    assert built.summarize(ARTICLE, words=2) == built.summarize(ARTICLE, 1)


def test_a_short_text_is_its_own_summary(built):
    assert " ".join(sentence.text for sentence in built.summarize(ARTICLE, 100)) == ARTICLE


def test_a_repeated_sentence_stands_once(built):
    texts = [sentence.text for sentence in built.summarize(f"{ARTICLE} {ARTICLE}", 100)]
    assert len(texts) == len(set(texts)) == 6


def test_a_heading_is_passed_over(built):
    [sentence] = built.summarize(f"Court report\n\n{ARTICLE}", 1)
    assert sentence.text.startswith("The judge questioned")


@pytest.mark.parametrize(
    "opening", ["\n\nConclusions\n\nThe", " In conclusion, the"], ids=["heading", "phrase"]
)
def test_a_summary_has_the_conclusion(built, opening):
    result = "jury believed the witness and rejected the appeal of the lawyer."
    body = text_about("court", sentences=40)
    assert not any(result in sentence.text for sentence in built.summarize(f"{body} The {result}"))
    assert any(result in sentence.text for sentence in built.summarize(f"{body}{opening} {result}"))
