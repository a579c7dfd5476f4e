"""Read a dictionary in whichever format it is."""

from collections import Counter
from pathlib import Path

from kb.concepts.dictionary import Dictionary
from kb.concepts.formats.items import WORD_SENSES
from kb.concepts.formats.mythes import declared_encoding, is_mythes, read_mythes
from kb.concepts.formats.solr import read_solr
from kb.concepts.formats.table import is_table, read_table
from kb.concepts.formats.wordnet import DATA_FILES, SENSE_INDEX, read_wordnet
from kb.corpus.files import file_name, file_suffix, open_text
from kb.errors import InputError, LimitError
from kb.util.garbage import collector_paused

_FORMATS = (
    "Give a MyThes .dat file, a WordNet folder, a Solr synonym file, or a TSV of word, sense, synonyms."
)
_OTHER_FILES = (
    ".idx",
    ".json",
    ".jsonl",
    ".xml",
    ".html",
    ".ttl",
    ".oxt",
    ".zip",
    ".xlsx",
    ".docx",
    ".pdf",
    ".md",
)


@collector_paused()
def read_dictionary(path: str | Path, encoding: str | None = None) -> Dictionary:
    """Return the dictionary in a file or a folder. A bad line is named by its file and number."""
    path = Path(path)
    if path.name in (SENSE_INDEX, *DATA_FILES) and path.exists():
        path = path.parent
    if path.is_dir():
        dictionary = _read_folder(path, encoding)
    elif not path.is_file():
        raise InputError(f"There is no file or folder {file_name(path.absolute())}. {_FORMATS}")
    elif file_suffix(path) in _OTHER_FILES:
        raise InputError(f"{file_name(path)} is not in a format of dictionaries. {_FORMATS}")
    else:
        dictionary = _read_file(path, encoding)
    if not dictionary.synsets and not any(entry.synonyms for entry in dictionary.entries):
        raise InputError(f"{file_name(path)} holds no synonyms. {_FORMATS}")
    _check_senses(path, dictionary)
    return dictionary


def _check_senses(path: Path, dictionary: Dictionary) -> None:
    members = (member for synset in dictionary.synsets for member in synset.members)
    words = [entry.word for entry in dictionary.entries] + [member.word for member in members]
    word, count = Counter(map(str.lower, words)).most_common(1)[0]
    if count > WORD_SENSES:
        raise LimitError(
            f'{file_name(path)} gives "{word}" {count:,} senses, and the limit is {WORD_SENSES:,}. '
            "Put the synonyms of one sense on one line."
        )


def _read_folder(path: Path, encoding: str | None) -> Dictionary:
    for folder in (path, path / "dict"):  # Princeton's archive keeps the database in "dict".
        if any((folder / name).is_file() for name in DATA_FILES):
            return Dictionary(file_name(path.resolve().name), synsets=read_wordnet(folder, encoding))
    raise InputError(f"{file_name(path)} has no data.noun, so it is not a WordNet database. {_FORMATS}")


def _read_file(path: Path, encoding: str | None) -> Dictionary:
    name, suffix = file_name(path.name), file_suffix(path)
    with open_text(path, encoding or "latin-1") as file:
        thesaurus = suffix == ".dat" or is_mythes(file.head)
        if thesaurus and not encoding:
            encoding = declared_encoding(file)
    with open_text(path, encoding) as file:
        if thesaurus:
            return Dictionary(name, entries=read_mythes(file))
        if suffix in (".tsv", ".csv") or is_table(file.head):
            return Dictionary(name, entries=read_table(file))
        return Dictionary(name, synsets=read_solr(file))
