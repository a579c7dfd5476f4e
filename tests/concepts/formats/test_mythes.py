import pytest

from kb.concepts.dictionary import ADJECTIVE, ANY_PART, NOUN, VERB, Entry
from kb.errors import InputError, LimitError
from tests.concepts.samples import read


def test_senses_keep_their_order_and_other_relations_are_not_synonyms(tmp_path):
    text = "UTF-8\nbank|2\n(noun)|cant|slope (generic term)\n"
    text += "(verb)|weights|mistrust (antonym)|lean (similar term)\n"
    assert read(tmp_path, "en.dat", text).entries == [
        Entry("bank", "bank.1", NOUN, ["cant"], ["slope"]),
        Entry("bank", "bank.2", VERB, ["weights"], ["mistrust", "lean"]),
    ]


def test_the_first_line_names_the_encoding(tmp_path):
    text = "ISO8859-1\nalá|1\n-|Jehová|rehuir (fig.)|gastador (Antï¿½nimo)|nada (Antónimo)\n"
    (entry,) = read(tmp_path, "es.dat", text.encode("latin-1")).entries
    assert entry == Entry("alá", "alá.1", ANY_PART, ["Jehová", "rehuir"], ["gastador", "nada"])


def test_a_bom_and_lines_of_antonyms(tmp_path):
    text = "\ufeffUTF-8\nсимпатия|2\n(синоним)|наклонность\n(антоним)|антипатия\nда|1\n(антоним)|нет\n"
    assert [entry[3:] for entry in read(tmp_path, "ru.dat", text).entries] == [
        (["наклонность"], ["антипатия"]),
        ([], ["нет"]),
    ]


def test_empty_and_repeated_headwords_and_usage_notes(tmp_path):
    text = (
        "UTF-8\n|1\n-|(Jahreszahl)|anno (...)\n"
        "bank|1\n-|Bank|Sitzbank|Sitz (ugs., salopp) (Oberbegriff)\n"
        "(die) bank|2\n-|Bank|Sitzbank|Sitz (Oberbegriff)\n-|(die) Bank|Geldhaus (geh.)\n"
    )
    assert [
        (entry.id, entry.synonyms, entry.related) for entry in read(tmp_path, "de.dat", text).entries
    ] == [
        ("bank.1", ["Bank", "Sitzbank"], ["Sitz"]),
        ("bank.2", ["Bank", "Geldhaus"], []),
    ]


@pytest.mark.parametrize(
    ("label", "parts"), [("   (s.) ", NOUN), ("   (-) ", ANY_PART), ("(Adjectif Nom)", ADJECTIVE | NOUN)]
)
def test_labels_of_parts_of_speech(tmp_path, label, parts):
    assert read(tmp_path, "any name", f"UTF-8\r\nrixa|1\r\n{label}|briga\r\n").entries[0].parts == parts


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("car|1\n-|auto\n", "line 1 should name the file's encoding"),
        ("UTF-8\ncar|1\n-|auto\n\nbus|x\n", "line 5 should be a word"),
        ("UTF-8\ncar|2\n-|auto\nbus|1\n-|coach\n", "line 4 comes after 1 of the 2 senses of 'car'"),
        ("UTF-8\ncar|2\n-|auto\n", "ends after 1 of the 2 senses of 'car'"),
        ("UTF-8\ncar|1\n-|auto\n-|wagon\n", "line 4 should be a word"),
        ("UTF-8\n", "holds no synonyms"),
    ],
)
def test_a_bad_line_is_named(tmp_path, text, message):
    with pytest.raises(InputError, match=rf"bad\.dat.*{message}"):
        read(tmp_path, "bad.dat", text)


@pytest.mark.parametrize("items", ["x" * 20_000, "|".join(map(str, range(3000))) + "|x"])
def test_limits(tmp_path, items):
    with pytest.raises(LimitError, match="line 3"):
        read(tmp_path, "long.dat", f"UTF-8\ncar|1\n-|{items}\n")
