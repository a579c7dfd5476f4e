"""Train the shipped taggers: python scripts/train_taggers.py UD_FOLDER [LANGUAGE...]

UD_FOLDER holds Universal Dependencies files under their usual names, such as en_ewt-ud-train.conllu,
compressed or not. kb/language/data/README.md lists the files behind the shipped weights.
"""

import argparse
from pathlib import Path

from kb.language.conllu import read_conllu
from kb.language.tagger_training import train_weights

LANGUAGES = ("en", "de", "fr", "pt", "es", "it", "nl", "ru")
TARGET = Path(__file__).parents[1] / "kb" / "language" / "data"


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the shipped taggers.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("languages", nargs="*", default=LANGUAGES)
    arguments = parser.parse_args()
    for language in arguments.languages:
        paths = sorted(arguments.folder.glob(f"{language}_*.conllu*"))
        if not paths:
            parser.error(f"{arguments.folder} has no file named {language}_*.conllu")
        sentences = [sentence for path in paths for sentence in read_conllu(path)]
        weights = train_weights(sentences, language)
        (TARGET / f"{language}.tagger").write_bytes(weights)
        print(f"{language}: {len(sentences):,} sentences, {len(weights):,} bytes")


if __name__ == "__main__":
    main()
