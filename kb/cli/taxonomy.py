"""Commands that look at the taxonomy."""

from typing import Annotated, Any

import typer

from kb.base import KnowledgeBase
from kb.cli.command import Call, Encoding, command
from kb.cli.output import Format, bold, dim, heading, note, paragraph, plain, show, table
from kb.errors import first_few
from kb.queries.records import Example, RankedTerm, Relation, Relative, Sense, Similarity, Term, TreeNode

_MEMBERS_SHOWN = 10
_SENSE_EXAMPLES_SHOWN = 2
_TERMS_SHOWN = 50


@command(KnowledgeBase.term, "kb term apple")
def term(call: Call[Term]) -> None:
    call.show(render_term)


@command(KnowledgeBase.terms, "kb terms --top 20")
def terms(call: Call[list[RankedTerm]]) -> None:
    call.show(_render_ranking, top=_top(call))


@command(KnowledgeBase.relations, "kb relations --under company --top 20")
def relations(call: Call[list[Relation]]) -> None:
    call.show(_render_relations, top=_top(call))


@command(KnowledgeBase.tree, "kb tree --depth 1")
def tree(call: Call[list[TreeNode]]) -> None:
    call.show(render_tree)


@command(KnowledgeBase.similarity, "kb similarity oil gas")
def similarity(
    call: Call[Similarity],
    a: Annotated[str | None, typer.Argument()] = None,
    b: Annotated[str | None, typer.Argument()] = None,
    pairs: Annotated[str | None, typer.Option(metavar="TSV", help="Score each row's two words.")] = None,
    encoding: Encoding = None,
) -> None:
    if pairs is None and a is not None and b is not None:
        call.show(_render_reason, a=a, b=b)
    elif pairs is not None and a is None:
        from kb.corpus.pairs import read_pairs

        scored = call.base.similarities(read_pairs(pairs, encoding), **call.arguments)
        records = ({"a": each.a, "b": each.b, "score": each.score} for each in scored)
        show(call.output, records, lambda _: table([[each.a, each.b, _score(each)] for each in scored]))
        if unknown := sum(each.score is None for each in scored):
            note(f"{unknown:,} of {len(scored):,} pairs have no score: the base does not know a word.")
    else:
        raise typer.BadParameter("give two words, or --pairs TSV.")


def _top(call: Call[Any]) -> int | None:
    """Return how many to list: as asked, or else a screenful for a person and all for a program."""
    return call.arguments["top"] or (_TERMS_SHOWN if call.output == Format.TEXT else None)


def render_term(term: Term) -> None:
    others = ", ".join(form for form in term.forms if form != term.term)
    seen = f"seen {term.frequency:,} times" + (f"; also as {others}" if others else "")
    heading(_marked(term.term, term.accepted), seen)
    nearest = ", ".join(f"{each.term} {each.score:.2f}" for each in term.neighbors)
    split = len(term.senses) > 1 and term.senses[0].share is not None
    narrower = [each.term for each in term.narrower[:_MEMBERS_SHOWN]]
    more = f" and {term.narrower_count - len(narrower):,} more" if term.narrower_count > len(narrower) else ""
    sections = {
        "Definitions": [[_quoted(each)] for each in term.definitions],
        "Broader": [[each.term, f"{each.score:.2f}", _shown_by(each)] for each in term.broader],
        "Narrower": [[", ".join(narrower) + more]] if narrower else [],
        "Senses": [
            row for number, sense in enumerate(term.senses, 1) for row in _sense_rows(number, sense, split)
        ],
        "Nearest": [[nearest]] if nearest else [],
        "Examples": [] if split else [[_quoted(example)] for example in term.examples],
    }
    for title, rows in sections.items():
        if rows:
            typer.echo(f"\n{bold(title)}")
            table(rows, indent="  ")


def _sense_rows(number: int, sense: Sense, with_examples: bool) -> list[list[str]]:
    share = "" if sense.share is None else f"{sense.share:.0%}"
    details = [f"{_members(sense.members)}  ({sense.cluster})"] if sense.cluster else []
    details += map(_quoted, sense.examples[:_SENSE_EXAMPLES_SHOWN] if with_examples else [])
    return [[str(number), share, _marked(sense.label, sense.accepted)], *(["", "", line] for line in details)]


def _quoted(example: Example) -> str:
    return f"{example.text}  [{example.document or example.source}]"


def _shown_by(link: Relation | Relative) -> str:
    return _quoted(link.evidence[0]) if link.evidence else f"({link.origin})"


def _render_relations(links: list[Relation]) -> None:
    if not links:
        note("There are no is-a links here.")
        return
    rows = [[each.narrower, each.broader, f"{each.score:.2f}", each.origin] for each in links]
    table(rows, ["narrower", "broader", "score", "origin"])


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
        share = "" if node.share is None else f"{node.share:.1%} of documents  "
        lines.append(f"{branch}{label}  {dim(share + detail)}")
    typer.echo("\n".join(lines))


def _render_ranking(ranked: list[RankedTerm]) -> None:
    rows = [
        [_marked(t.term, t.accepted), f"{t.frequency:,}", f"{t.score:.2f}", "name" if t.is_name else ""]
        for t in ranked
    ]
    table(rows, ["term", "frequency", "score", ""])


def _render_reason(pair: Similarity) -> None:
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
