"""The HTTP service: its latency beside an empty Cypher round trip, and many clients during rebuilds."""

import os
import random
import re
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from threading import Event
from typing import Any

import httpx
import numpy as np

from benchmarks.harness import Bench, records, report, seconds
from kb import Document, KnowledgeBase

TEXT_ROUTES = ["chains", "summarize", "keyphrases", "segment", "units"]
WORDS_A_TEXT = 1_000
REQUESTS_A_ROUTE = 150
ROUND_TRIPS_ALLOWED, MILLISECONDS_ALLOWED = 20, 30
CLIENTS = 32
LOAD_SECONDS = 60
PATIENCE_SECONDS = 600

Question = tuple[str, str, dict[str, Any]]
"""A method, a route, and its parameters or body."""


def run(bench: Bench) -> None:
    corpus = bench.corpus("bbc")
    documents = [Document(row["id"], row["text"], row["title"]) for row in records(corpus)]
    random.Random(0).shuffle(documents)
    if bench.wanted(["latency"]):
        latency(bench.base(corpus), documents)
    if bench.wanted(["load"]):
        known = len(documents) * 9 // 10
        base = bench.base(documents[:known], key="bbc under load")
        base.add(documents[known:])
        load(base, documents[known:], LOAD_SECONDS)


@contextmanager
def serving(base: KnowledgeBase) -> Iterator[httpx.Client]:
    """Run `kb serve` on a free loopback port, and yield a client that raises on an error status."""
    with subprocess.Popen(
        **_command(base, "serve", "--port", "0"), stderr=subprocess.PIPE, text=True
    ) as server:
        try:
            assert server.stderr
            url = next(found[1] for line in server.stderr if (found := re.search(r"at (http://\S+)", line)))
            ThreadPoolExecutor(1).submit(sys.stderr.writelines, server.stderr)
            with _client(url) as client:
                yield client
        finally:
            server.terminate()


def latency(base: KnowledgeBase, documents: list[Document]) -> None:
    """Time each route from the service's first request on. No text or query is sent twice."""
    words = re.findall(r"\S+\s*", "\n\n".join(document.text for document in documents))
    texts = ("".join(words[start : start + WORDS_A_TEXT]) for start in range(0, len(words), WORDS_A_TEXT))
    titles = list(dict.fromkeys(document.title for document in documents))[:REQUESTS_A_ROUTE]
    questions = {route: [("POST", route, {"text": next(texts)}) for _ in titles] for route in TEXT_ROUTES}
    questions["search"] = [("GET", "search", {"query": title}) for title in titles]
    questions["retrieve"] = [("GET", "retrieve", {"question": title}) for title in titles]
    rows = []
    with serving(base) as client:
        for route, asked in questions.items():
            trip = 1000 * np.median([seconds(partial(base.cypher, "RETURN 1")) for _ in asked])
            times = [1000 * seconds(partial(_ask, client, question)) for question in asked]
            median, slow = np.percentile(times, [50, 95])
            goal = max(ROUND_TRIPS_ALLOWED * trip, MILLISECONDS_ALLOWED)
            figures = (f"{figure:.1f}" for figure in (trip, times[0], median, slow, goal))
            rows.append([route, *figures, "met" if slow <= goal else "missed"])
    header = ["Route", "Empty round trip", "First", "Median", "95th percentile", "Goal", ""]
    report(f"One {WORDS_A_TEXT:,}-word text, search or retrieval over HTTP, in ms", header, rows)


def load(base: KnowledgeBase, documents: list[Document], duration: float) -> None:
    """Ask from many clients while rebuilds follow one another. Each answer must be one whole state's."""
    questions = _questions(base, documents)
    stop = Event()
    with serving(base) as client, ThreadPoolExecutor(CLIENTS) as threads:
        states = [[_ask(client, question) for question in questions]]
        started = time.perf_counter()
        clients = [threads.submit(_keep_asking, client.base_url, questions, n, stop) for n in range(CLIENTS)]
        try:
            while time.perf_counter() - started < duration:
                subprocess.run(
                    **_command(base, "rebuild"), capture_output=True, check=True, timeout=PATIENCE_SECONDS
                )
                states.append([_ask(client, question) for question in questions])
        finally:
            stop.set()
        elapsed = time.perf_counter() - started
        answers = sum((each.result() for each in clients), Counter())
    errors = sum(count for (_, answer), count in answers.items() if answer is None)
    right = {pair for state in states for pair in enumerate(state)}
    whole = sum(answers[pair] for pair in right)
    for number, answer in answers.keys() - right:
        print("No state gives this answer:", questions[number][1], str(answer)[:200], file=sys.stderr)
    changed = sum(len(set(versions)) > 1 for versions in zip(*states, strict=True))
    report(
        f"{CLIENTS} clients during rebuilds",
        ["Seconds", "Rebuilds", "Questions whose answer changed", "Requests", "Errors", "Mixed answers"],
        [
            [
                round(elapsed),
                len(states) - 1,
                f"{changed} of {len(questions)}",
                answers.total(),
                errors,
                answers.total() - errors - whole,
            ]
        ],
    )


def _questions(base: KnowledgeBase, documents: list[Document]) -> list[Question]:
    terms = [ranked.term for ranked in base.terms(6)]
    questions: list[Question] = [("GET", "tree", {}), ("GET", "terms", {"top": 50})]
    for term, other, document in zip(terms, terms[1:], documents, strict=False):
        questions += [
            ("GET", "term", {"word": term}),
            ("GET", "similarity", {"a": term, "b": other}),
            ("GET", "search", {"query": document.title}),
            ("POST", "chains", {"text": document.text}),
            ("POST", "read", {"text": document.text}),
        ]
    return questions


def _keep_asking(
    url: httpx.URL, questions: list[Question], seed: int, stop: Event
) -> Counter[tuple[int, bytes | None]]:
    """Count the answers to each question, with None for an error."""
    answers: Counter[tuple[int, bytes | None]] = Counter()
    pick = random.Random(seed)
    with _client(url) as client:
        while not stop.is_set():
            number = pick.randrange(len(questions))
            try:
                answers[number, _ask(client, questions[number])] += 1
            except httpx.HTTPError as error:
                answers[number, None] += 1
                print(repr(error), file=sys.stderr)
    return answers


def _ask(client: httpx.Client, question: Question) -> bytes:
    method, route, values = question
    path = f"/api/{route}"
    return (client.get(path, params=values) if method == "GET" else client.post(path, json=values)).content


def _client(url: httpx.URL | str) -> httpx.Client:
    hooks = {"response": [httpx.Response.raise_for_status]}
    return httpx.Client(base_url=url, timeout=PATIENCE_SECONDS, event_hooks=hooks, trust_env=False)


def _command(base: KnowledgeBase, *arguments: str) -> dict[str, Any]:
    inherited = {name: value for name, value in os.environ.items() if name != "KB_TOKEN"}
    return {"args": [sys.executable, "-m", "kb", *arguments], "env": inherited | {"KB_NAME": base.name}}
