"""Write a dump with every kind of stored thing, and the answers that every later release must give from it.

Run it from the repository's root when a format is final: python -m scripts.write_fixture tests/fixtures/NAME
"""

import csv
import json
import os
import sys
import tempfile
from pathlib import Path

from kb import Document, KnowledgeBase, train_tagger
from tests import sample
from tests.graph.answers import answers

FIELDS = {"year": 2005, "share": 0.5, "open": True, "tags": ["a", "b"], "author": {"name": "Zoë"}}
TAGS = dict.fromkeys(["the"], "DET") | dict.fromkeys(["after", "with", "before", "near"], "ADP")
TAGS |= {"and": "CCONJ", "they": "PRON", "that": "SCONJ", "had": "AUX", "said": "VERB"}


def treebank() -> str:
    """Return the sample corpus in CoNLL-U. Its tagger takes "quickly" for a noun, as no other would."""
    sentences = [s for each in sample.documents(3) for s in each.text.replace(",", " ,").split(". ")]
    lines = []
    for sentence in [*sentences, *["The quickly crossed the quickly"] * 9]:
        for number, word in enumerate([*sentence.rstrip(".").split(), "."], start=1):
            guess = "PUNCT" if word in ",." else "VERB" if word.endswith(("ed", "paid")) else "NOUN"
            lines.append(f"{number}\t{word}\t{word}\t{TAGS.get(word.lower(), guess)}\t_\t_\t0\tdep\t_\t_")
        lines.append("")
    return "\n".join(lines) + "\n"


def review(base: KnowledgeBase, folder: Path, *rows: tuple[str, str, str]) -> None:
    with (folder / "sheet.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([("id", "decision", "value"), *rows])
    base.review(folder / "sheet.csv")


def furnish(base: KnowledgeBase, folder: Path) -> None:
    (folder / "train.conllu").write_text(treebank(), encoding="utf-8")
    train_tagger([folder / "train.conllu"], "en")
    (folder / "synonyms.txt").write_text("lawyer, attorney\nboat, vessel\njury, panel\n", encoding="utf-8")
    base.build(
        sample.documents(5),
        language="en",
        linkage="complete",
        stop_terms=["valley"],
        keep_terms=["goalkeeper"],
        synonyms=folder / "synonyms.txt",
        replace=True,
    )
    base.add(Document("new", "The zeppelin crossed the river.", title="Airship", fields=FIELDS))
    base.remove("court/2")
    base.save_chains({"article": base.chains(sample.ARTICLE)})
    court, river = (base.term(word).senses[0].cluster for word in ("judge", "boat"))
    review(
        base,
        folder,
        ("prosecutor", "merge", "lawyer"),
        ("shore", "reject", ""),
        ("jury", "accept, label", "Panel"),
        ("referee", "move", court),
        (court, "accept, label", "Law"),
        (river, "label", "Water"),
        ("stadium", "label", "Withdrawn name"),
    )
    review(base, folder, ("Panel", "label", "Jurors"), ("stadium", "undo", ""))
    review(
        base,
        folder,
        ("legal person", "add", ""),
        ("lawyer", "broader", "legal person"),
        ("lawyer", "define", "One who practises law."),
        (court, "split", "judge; jury"),
    )


def main(stem: str) -> None:
    with tempfile.TemporaryDirectory() as folder, KnowledgeBase("fixture", workers=1) as base:
        base.bases()  # Connect first: the tagger is to go to a home of its own, and not the server.
        os.environ["KB_HOME"] = folder
        furnish(base, Path(folder))
        Path(f"{stem}.kb").unlink(missing_ok=True)
        base.dump(f"{stem}.kb")
        Path(f"{stem}.json").write_text(
            json.dumps(answers(base), ensure_ascii=False) + "\n", encoding="utf-8"
        )
        base.drop()


if __name__ == "__main__":
    main(sys.argv[1])
