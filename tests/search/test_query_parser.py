import random

import pytest

from kb.search.query_parser import Operand, parse_query
from tests.search.texts import matches, query

WORDS = ["oil", "café", "x2", "Ölpreis", "石油", "well-known", "don't"]
QUOTES = ['""', "“”", "„“", "«»"]


@pytest.mark.parametrize(
    "text",
    [
        "well-known",
        "oil - gas",
        "-5 degrees",
        '12" and 7" discs',
        'an "open quote',
        "2*3",
        "*",
        "a**",
        "--flag",
        "C++",
    ],
)
def test_marks_that_are_no_operators_stay_text(text):
    assert parse_query(text) == (text, [])


@pytest.mark.parametrize("seed", range(5))
def test_any_query_written_from_its_parts_is_read_as_those_parts(seed):
    pick = random.Random(seed)
    for _ in range(200):
        typed, words, operands = [], [], []
        for _ in range(pick.randint(0, 6)):
            kind, word = pick.choice(["word", "prefix", "phrase"]), pick.choice(WORDS)
            is_excluded, (opening, closing) = pick.random() < 0.3, pick.choice(QUOTES)
            if kind == "phrase":
                word = " ".join(pick.choices([*WORDS, "-oil", "oil*"], k=pick.randint(1, 3)))
            written = {"word": word, "prefix": f"{word}*", "phrase": f"{opening}{word}{closing}"}[kind]
            typed.append("-" * is_excluded + written)
            if kind == "word" and not is_excluded:
                words.append(word)
            else:
                operands.append(Operand(word, kind == "prefix", is_excluded))
        parsed = parse_query(pick.choice([" ", "  ", "\n"]).join(typed))
        assert (parsed.words.replace(",", " ").split(), parsed.operands) == (words, operands)


@pytest.mark.parametrize("seed", range(5))
def test_any_text_is_a_query_and_loses_no_letter(seed):
    pick = random.Random(seed)
    for _ in range(500):
        text = "".join(pick.choices('ab1é石 "“”«»-*(\n', k=pick.randint(0, 20)))
        words, operands = parse_query(text)
        kept = words + "".join(operand.text for operand in operands)
        assert sorted(filter(str.isalnum, kept)) == sorted(filter(str.isalnum, text))


@pytest.mark.parametrize("seed", range(3))
def test_a_phrase_matches_just_the_texts_that_have_it_in_one_sentence(seed):
    pick, words = random.Random(seed), ["the", "not", "of", "river", "boat"]
    texts = [[" ".join(["Judge", *pick.choices(words, k=5)]) for _ in range(2)] for _ in range(40)]
    phrases = [" ".join(pick.choices([*words, "judge"], k=pick.randint(1, 3))) for _ in range(30)]
    patterns = [query(f'"{phrase}"').required[0] for phrase in phrases]
    found = matches([f"{first}. {second}." for first, second in texts], patterns)
    for phrase, pattern in zip(phrases, patterns, strict=True):
        expected = {number for number, own in enumerate(texts) if any(phrase in each.lower() for each in own)}
        assert set(found.collection.originals[found.having([pattern])].tolist()) == expected
