"""Every query as a process, from Python and over HTTP, at several sizes, on a base of Reuters stories."""

import random
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.harness import Bench, in_turns, records, report
from benchmarks.http_speed import serving
from benchmarks.processes import KB, process
from benchmarks.senses import WORDNET
from kb import KnowledgeBase

_TEXT_WORDS = [100, 1_000, 10_000, 200_000]
_TEXT_COMMANDS = ["units", "chains", "summarize", "keyphrases", "segment", "disambiguate"]
_PAIRS = [1_000, 10_000, 100_000]
_WORD_COMMANDS = {
    "term": {"word": "oil"},
    "terms": {},
    "tree": {},
    "similarity": {"a": "oil", "b": "gas"},
    "concepts": {"word": "bank"},
    "search": {"query": "crude oil prices"},
    "info": {},
}


def run(bench: Bench) -> None:
    corpus, folder = bench.corpus("reuters"), bench.folder()
    words = " ".join(each["text"] for each in records(corpus)).split(" ")
    base = bench.base(corpus, synonyms=WORDNET)
    with serving(base) as client:
        rows = []
        for name, given in _WORD_COMMANDS.items():
            request = partial(client.get, f"/api/{name}", params=given)
            times = _times(base, [name, *given.values()], partial(getattr(base, name), **given), request)
            rows.append([f"`{name}`", times])
        terms, pick = [each.term for each in base.terms()], random.Random(0)
        for size in _PAIRS:
            pairs = [(pick.choice(terms), pick.choice(terms)) for _ in range(size)]
            (path := folder / "pairs.tsv").write_text("".join(f"{a}\t{b}\n" for a, b in pairs), "utf-8")
            request = partial(client.post, "/api/similarity", json={"pairs": pairs})
            times = _times(base, ["similarity", "--pairs", path], partial(base.similarities, pairs), request)
            rows.append([f"`similarity --pairs`, {size:,}", times])
        report("Queries, in ms as a process / from Python / over HTTP", ["Command", "Time"], rows)
        rows = [[f"`{name}`", *_by_size(base, client.post, name, words, folder)] for name in _TEXT_COMMANDS]
        reads = (partial(client.post, "/api/read", json={"text": " ".join(words[:n])}) for n in _TEXT_WORDS)
        rows.append(["`read`, over HTTP only", *(f"{1000 * each:,.0f}" for each in in_turns(*reads))])
    paper = bench.base(corpus, method="paper", synonyms=WORDNET)
    with serving(paper) as client:
        for name in ("chains", "disambiguate"):
            rows.append([f"`{name}`, paper", *_by_size(paper, client.post, name, words, folder)])
    header = ["Words", *(f"{size:,}" for size in _TEXT_WORDS)]
    report("One text, in ms as a process / from Python / over HTTP", header, rows)


def _by_size(base: KnowledgeBase, post: Callable, name: str, words: list[str], folder: Path) -> list[str]:
    row = []
    for size in _TEXT_WORDS:
        (path := folder / "text.txt").write_text(text := " ".join(words[:size]), "utf-8")
        request = partial(post, f"/api/{name}", json={"text": text})
        row.append(_times(base, [name, path], partial(getattr(base, name), text), request))
    return row


def _times(base: KnowledgeBase, command: list[object], *calls: Callable[[], object]) -> str:
    times = in_turns(process(KB, *command, "--kb", base.name, "--format", "jsonl"), *calls)
    return " / ".join(f"{1000 * each:,.0f}" for each in times)
