"""The real service on loopback ports, in this process so that the models load once."""

import re
import socket
from contextlib import ExitStack, closing
from dataclasses import replace
from threading import Thread

import httpx
import pytest
import uvicorn

from kb import Document
from kb.review.records import Edit
from kb.web.app import create_app
from kb.web.backend import Backend
from tests import sample

MARKUP = "<img src=x onerror=document.title=1><script>document.title=1</script>"
LINKED = [
    Document("ship", "The builder of the Zephyr was Ilse Marwick.", title="Zephyr"),
    Document("person", "Ilse Marwick was born in Tromsdal.", title="Ilse Marwick"),
]
"""A question about the first needs the second."""


def _services(address):
    with ExitStack() as stack:

        def serve(name, token=None, address=address, edit=False):
            backend = stack.enter_context(closing(Backend(name, address)))
            listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            server = uvicorn.Server(
                uvicorn.Config(create_app(backend, token, edit), log_config=None, ws="none")
            )
            thread = Thread(target=server.run, args=[[listener]])
            thread.start()
            stack.callback(thread.join)
            stack.callback(setattr, server, "should_exit", True)
            url = f"http://127.0.0.1:{listener.getsockname()[1]}"
            return stack.enter_context(httpx.Client(base_url=url, timeout=120, trust_env=False))

        yield serve


serve = pytest.fixture(_services, name="serve")
"""Starts a service for the base of a name, and returns a client of it."""
lasting_serve = pytest.fixture(_services, name="lasting_serve", scope="session")


@pytest.fixture(scope="session")
def markup():
    return MARKUP


@pytest.fixture(scope="session")
def served(lasting_base, tmp_path_factory):
    """The sample corpus with a dictionary, review decisions, and markup wherever users can put it."""
    folder = tmp_path_factory.mktemp("served")
    (folder / "synonyms.txt").write_text("lawyer, attorney\nboat, vessel\nbank, lender\nbank, shore\n")
    hostile = Document(MARKUP, f"The zeppelin 🎈 {MARKUP} crossed the river.", title=MARKUP, source=MARKUP)
    base = lasting_base()
    dated = [
        replace(each, fields=each.fields | {"year": 2010 + place % 5})
        for place, each in enumerate(sample.documents())
    ]
    kinds = [
        Document(f"kinds/{n}", f"Boats such as canoes crossed {n} rivers. A canoe is a boat.")
        for n in range(6)
    ]
    base.build([*dated, hostile, *LINKED, *kinds], language="en", synonyms=folder / "synonyms.txt")
    cluster = base.term("judge").senses[0].cluster
    (folder / "review.csv").write_text(
        f"id,decision,value\njudge,accept,\n{cluster},accept,\n{cluster},label,{MARKUP}\n"
    )
    base.review(folder / "review.csv")
    return base


def misspelt(text):
    """Give the queue of proposals some terms to merge."""
    return re.sub(
        "prosecutor|goalkeeper|investor|referee|fisherman|evidence",
        lambda word: word[0][:2] + word[0][1:],
        text,
    )


@pytest.fixture(scope="session")
def edited(lasting_base):
    base = lasting_base()
    documents = sample.documents(each=8)
    documents[::2] = [replace(each, text=misspelt(each.text)) for each in documents[::2]]
    base.build(documents, language="en")
    return base


@pytest.fixture
def editable(edited):
    """A base on which a test may decide. Its decisions are withdrawn afterwards."""
    yield edited
    edited.decide([Edit(each.id, "undo") for each in edited.decisions()])


@pytest.fixture(scope="session")
def editor(edited, lasting_serve):
    return lasting_serve(edited.name, edit=True)


@pytest.fixture(scope="session")
def client(served, lasting_serve):
    return lasting_serve(served.name)
