"""The command that adds a language."""

from pathlib import Path
from typing import Annotated

import typer

from kb.cli.command import PROGRESS, Language, Output
from kb.cli.output import Format, paragraph, show

app = typer.Typer(no_args_is_help=True, help="Train a part-of-speech tagger.")


@app.command()
def train(
    treebanks: Annotated[list[Path], typer.Argument(metavar="CONLLU...", help="5,000 tagged words will do.")],
    language: Language = None,
    output: Output = Format.TEXT,
) -> None:
    """Train a tagger, which later builds in its language use.

    Example: kb tagger train sv_talbanken-ud-train.conllu --language sv
    """
    from kb.language.user_taggers import train_tagger

    trained = train_tagger(treebanks, language, PROGRESS)
    summary = (
        f'Trained a tagger for "{trained.language}" on {trained.tokens:,} words, with noun F1 '
        f"{100 * trained.noun_f1:.1f} on sentences kept aside. It is in {trained.path}"
    )
    show(output, [trained], lambda _: paragraph(summary))
