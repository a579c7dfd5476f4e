import pytest

from kb.concepts.dictionary import ADJECTIVE, NOUN, Member
from kb.concepts.formats.read import read_dictionary
from kb.errors import InputError
from tests.concepts.samples import SYNSETS, write_wordnet


def test_synsets_have_sense_keys_glosses_and_links(tmp_path):
    synsets = read_dictionary(write_wordnet(tmp_path)).synsets
    assert len(synsets) == len(SYNSETS)
    members, parts, gloss, (related,) = synsets[0]
    assert members == [Member("bank", "bank%1:01:00::", 2), Member("depository", "depository%1:01:00::", 1)]
    assert (parts, gloss) == (NOUN, SYNSETS[0][-1])
    assert synsets[related].members[0].word == "interest rate"
    assert synsets[-2][:2] == ([Member("handy", "handy%5:01:00::", 1)], ADJECTIVE)


def test_one_of_its_files_stands_for_the_folder(tmp_path):
    assert read_dictionary(write_wordnet(tmp_path) / "data.noun") == read_dictionary(tmp_path)


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("data.noun", "02 03 n 01", "02 03 n 07", r"data\.noun, line 3 is not a WordNet synset"),
        ("data.noun", "river 0", "brook 0", r"data\.noun, line 5 has a word or a pointer"),
        ("data.adv", "01 03", "  01 03", r"data\.adv lacks synset 01"),
        ("index.sense", "depository%1", "depository", r"index\.sense, line 2 is not a sense key"),
    ],
)
def test_a_bad_line_is_named(tmp_path, name, old, new, message):
    file = write_wordnet(tmp_path) / name
    file.write_text(file.read_text().replace(old, new))
    with pytest.raises(InputError, match=message):
        read_dictionary(tmp_path)


def test_a_missing_sense_index_names_its_package(tmp_path):
    (write_wordnet(tmp_path) / "index.sense").unlink()
    with pytest.raises(InputError, match="wordnet-sense-index"):
        read_dictionary(tmp_path)
