import pytest

from kb.errors import InputError
from kb.language.user_taggers import add_tagger


def test_a_treebank_with_no_words_is_refused_before_its_language_is_known(tmp_path):
    (tmp_path / "empty.conllu").touch()
    with pytest.raises(InputError, match="has no words"):
        add_tagger([tmp_path / "empty.conllu"])
