"""Commands that look at the taxonomy."""

from typing import Annotated

import typer

from kb.cli.options import DEFAULT_NAME, Encoding, Name, Output, open_base
from kb.cli.output import Format, bold, dim, heading, note, paragraph, plain, show, table
from kb.errors import first_few
from kb.queries.records import RankedTerm, Similarity, Term, TreeNode
from kb.settings import Measure

_MEMBERS_SHOWN = 10


def term(word: str, name: Name = DEFAULT_NAME, output: Output = Format.TEXT) -> None:
    """Show a word's senses, other forms, nearest terms and example sentences.

    Example: kb term apple
    """
    show(output, [open_base(name).term(word)], render_terms)


def terms(
    top: Annotated[int | None, typer.Option(min=1, help="50 for a person, and all in jsonl.")] = None,
    name: Name = DEFAULT_NAME,
    output: Output = Format.TEXT,
) -> None:
    """List the terms, the most characteristic first.

    Example: kb terms --top 20
    """
    show(output, open_base(name).terms(top or (50 if output is Format.TEXT else None)), _render_ranking)


def tree(
    word: Annotated[str | None, typer.Argument(help="Show the way to its senses.")] = None,
    depth: Annotated[int, typer.Option(min=1, help="Levels to show.")] = 2,
    node: Annotated[str | None, typer.Option(metavar="ID", help="Start here, not at the root.")] = None,
    name: Name = DEFAULT_NAME,
    output: Output = Format.TEXT,
) -> None:
    """Show the taxonomy, or the way to a word.

    Example: kb tree --depth 1
    """
    show(output, open_base(name).tree(word, node=node, depth=depth), render_tree)


def similarity(
    a: Annotated[str | None, typer.Argument()] = None,
    b: Annotated[str | None, typer.Argument()] = None,
    pairs: Annotated[str | None, typer.Option(metavar="TSV", help="Score each row's two words.")] = None,
    measure: Annotated[Measure, typer.Option(help="All but the last are read from the tree.")] = Measure.LIN,
    encoding: Encoding = None,
    name: Name = DEFAULT_NAME,
    output: Output = Format.TEXT,
) -> None:
    """Score two words, with the ancestor that they share as the reason.

    Example: kb similarity oil gas
    """
    if pairs is None and a is not None and b is not None:
        show(output, [open_base(name).similarity(a, b, measure)], _render_reason)
    elif pairs is not None and a is None:
        from kb.corpus.pairs import read_pairs

        rows = read_pairs(pairs, encoding)
        scored = open_base(name).similarities(rows, measure)
        records = ({"a": each.a, "b": each.b, "score": each.score} for each in scored)
        show(output, records, lambda _: table([[each.a, each.b, _score(each)] for each in scored]))
        if unknown := sum(each.score is None for each in scored):
            note(f"{unknown:,} of {len(scored):,} pairs have no score: the base does not know a word.")
    else:
        raise typer.BadParameter("give two words, or --pairs TSV.")


def render_terms(found: list[Term]) -> None:
    for each in found:
        others = ", ".join(form for form in each.forms if form != each.term)
        seen = f"seen {each.frequency:,} times" + (f"; also as {others}" if others else "")
        heading(_marked(each.term, each.accepted), seen)
        sections = {
            "Senses": [[s.cluster, _marked(s.label, s.accepted), _members(s.members)] for s in each.senses],
            "Nearest": [[", ".join(f"{n.term} {n.score:.2f}" for n in each.neighbors)]]
            * bool(each.neighbors),
            "Examples": [[f"{example.text}  [{example.document}]"] for example in each.examples],
        }
        for title, rows in sections.items():
            if rows:
                typer.echo(f"\n{bold(title)}")
                table(rows, indent="  ")


def render_tree(nodes: list[TreeNode]) -> None:
    last_child = {node.parent: node.id for node in nodes}
    trunks: dict[str | None, str] = {}
    lines = []
    for node in nodes:
        branch = trunks[node.id] = ""
        if node is not nodes[0]:
            last = last_child[node.parent] == node.id
            branch = trunks[node.parent] + ("└─ " if last else "├─ ")
            trunks[node.id] = trunks[node.parent] + ("   " if last else "│  ")
        label = (bold if node.id in last_child else plain)(_marked(node.label, node.accepted))
        detail = _members(node.members) if node.members else f"{node.probability:.1%}  {node.id}"
        lines.append(f"{branch}{label}  {dim(detail)}")
    typer.echo("\n".join(lines))


def _render_ranking(ranked: list[RankedTerm]) -> None:
    rows = [[_marked(t.term, t.accepted), f"{t.frequency:,}", f"{t.score:.2f}"] for t in ranked]
    table(rows, ["term", "frequency", "score"])


def _render_reason(scored: list[Similarity]) -> None:
    (pair,) = scored
    heading(_score(pair), f"{pair.measure}({pair.a}, {pair.b})")
    reasons = [(pair.a, pair.a_sense), (pair.b, pair.b_sense), ("both under", pair.ancestor)]
    table([[role, f"P = {node.probability:.2g}", node.label] for role, node in reasons if node], indent="  ")
    if pair.score is None:
        paragraph(
            "One of the two is in no cluster: it never occurs near other words, or those were rejected."
        )


def _marked(name: str, accepted: bool) -> str:
    return f"{name} (accepted)" if accepted else name


def _score(pair: Similarity) -> str:
    return "-" if pair.score is None else f"{pair.score:.3f}"


def _members(members: list[str]) -> str:
    return first_few(members, _MEMBERS_SHOWN)
