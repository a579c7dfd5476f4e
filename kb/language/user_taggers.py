"""The taggers that the user has trained on this machine."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from kb.errors import InputError
from kb.paths import home
from kb.progress import SILENT, Progress
from kb.util.files import replacing

_SENTENCES_TO_DETECT = 200


@dataclass(frozen=True)
class AddedTagger:
    language: str
    tokens: int
    noun_f1: float
    path: Path


def trained_tagger(language: str) -> bytes | None:
    path = _path(language)
    return path.read_bytes() if path.exists() else None


def train_tagger(
    treebanks: Sequence[Path], language: str | None = None, progress: Progress = SILENT
) -> AddedTagger:
    """Train a tagger on CoNLL-U files, and have later builds in their language use it."""
    from kb.language import tagger_training
    from kb.language.conllu import read_conllu
    from kb.language.detect import check_language, detect_language

    if language is None:
        sample = " ".join(
            sentence.text for sentence in islice(read_conllu(treebanks[0]), _SENTENCES_TO_DETECT)
        )
        if not (detected := detect_language([sample])):
            raise InputError(f"{treebanks[0]} has no words. Give a treebank in CoNLL-U.")
        (language,) = detected
    trained = tagger_training.train_tagger(treebanks, check_language(language), progress)
    path = _path(trained.language)
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as file:
        file.write(trained.weights)
    return AddedTagger(trained.language, trained.tokens, trained.noun_f1, path)


def _path(language: str) -> Path:
    return home() / "taggers" / f"{language}.tagger"
