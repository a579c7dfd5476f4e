import pickle
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from kb.errors import InputError, MissingExtraError
from kb.language.analyzer import Analyzer
from kb.language.tokens import Tag
from kb.language.unspaced import breaker_of
from tests.language.texts import frequencies, news, sentences, terms


@pytest.mark.parametrize(
    ("language", "text", "nouns"),
    [
        ("en", "The children watched the meetings, and we are meeting in a garden.", "child meeting garden"),
        ("de", "Die Kinder sehen die Häuser und spielen im Garten.", "Kind Haus Garten"),
        ("fr", "Les enfants regardent les chevaux et jouent dans le jardin.", "enfant cheval jardin"),
        ("pt", "As crianças olham os animais e brincam no jardim.", "criança animal jardim"),
        ("es", "Los niños miran las casas y juegan en el jardín.", "niño casa jardín"),
        ("it", "I bambini guardano le case e giocano nel giardino.", "bambino casa giardino"),
        ("nl", "De kinderen zien de huizen en ze lopen in de tuin.", "kind huis tuin"),
        ("ru", "Студенты читают книги и гуляют в городе.", "студент книга город"),
        ("zh", "学生喜欢猫和狗。", "学生 猫 狗"),
        ("ja", "研究者は猫と犬を見た。", "研究者 猫 犬"),
    ],
)
def test_taggers_find_nouns_under_their_lemmas(language, text, nouns):
    assert Analyzer(language).route == "tagger"
    assert terms(text, language) == nouns.split()


@pytest.mark.parametrize("case", [str.upper, str.lower, str.title])
def test_capitals_that_mean_nothing_do_not_make_names(case):
    found = terms(case("The farmers have sold their horses to the villagers"))
    assert [term.lower() for term in found] == ["farmer", "horse", "villager"]


def test_irregular_verbs_and_names_that_look_like_adjectives():
    assert terms("Profits fell and prices rose, said the Secretary-General.") == [
        "profit",
        "price",
        "Secretary-General",
    ]


def test_a_language_without_a_tagger_uses_its_stop_words():
    assert Analyzer("sv").route == "stop words"
    assert terms("Katterna och hundarna i Stockholm", "sv") == ["katt", "hund", "Stockholm"]


def test_a_language_without_stop_words_loses_its_commonest_short_words():
    nouns = [
        first + second for first in ("kalam", "torup", "mizan") for second in ("ata", "oru", "esi", "ul")
    ]
    texts = [f"{first} na {second}." for first in nouns for second in nouns]
    assert set(frequencies(texts, "qaa")) == set(nouns)


def test_languages_without_spaces_have_sentences_and_words():
    assert sentences("银行提高了利率。学生喜欢猫！", "zh") == ["银行提高了利率。", "学生喜欢猫！"]
    assert {"ธนาคาร", "แมว"} <= set(terms("ธนาคารมีแมว", "th"))
    wrapped = "学生喜欢猫和狗，" * 5 + "银\n行提高了利率。"
    assert terms(wrapped, "zh")[-2:] == ["银行", "利率"]


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "rjieba", None)
    with pytest.raises(MissingExtraError, match='Chinese needs the "cjk" extra'):
        breaker_of.__wrapped__("zh")


def test_a_damaged_tagger_is_refused():
    with pytest.raises(InputError, match="train_tagger"):
        Analyzer("sv", b"not weights").analyze(["Katten sover."])


def test_an_analyzer_serves_threads_and_processes():
    analyzer, texts = pickle.loads(pickle.dumps(Analyzer("en"))), news("the zebras", "a quiet harbour")
    with ThreadPoolExecutor(8) as pool:
        found = list(pool.map(lambda text: analyzer.analyze([text]).tag.tolist(), texts))
    assert found == [analyzer.analyze(texts).only(place).tag.tolist() for place in range(len(texts))]


def test_a_sentence_has_a_verb_and_a_fragment_needs_none():
    text = "The orchard grows apples. The soil stores carbon for centuries. Geese migrate in autumn."
    assert terms(text) == ["orchard", "apple", "soil", "carbon", "century", "goose", "autumn"]
    assert terms("Protein levels in mice.") == ["protein level", "mouse"]
    assert terms("The printer jams on the tray. The battery swells.") == ["printer", "tray", "battery"]


def test_a_word_is_never_punctuation():
    assert Analyzer("en").analyze(["Dein"]).tag[0] != Tag.PUNCT
