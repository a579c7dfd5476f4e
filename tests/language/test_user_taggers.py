import pytest

from kb.errors import InputError
from kb.language.user_taggers import train_tagger


def test_a_treebank_with_no_words_is_refused_before_its_language_is_known(tmp_path):
    (tmp_path / "empty.conllu").touch()
    with pytest.raises(InputError, match="has no words"):
        train_tagger([tmp_path / "empty.conllu"])
