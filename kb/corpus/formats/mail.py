"""E-mail: one message in an .eml file, or many in an mbox."""

import io
import re
from collections.abc import Iterator
from email import message_from_bytes, policy
from functools import partial

from kb import limits
from kb.corpus.files import File, file_name, open_bytes, parsing, read_bytes, too_long
from kb.corpus.folders import LeftOut, Reject
from kb.corpus.formats.html import fragment_text
from kb.corpus.options import ReadOptions
from kb.corpus.prose import Prose
from kb.corpus.records import Records
from kb.errors import InputError, some

_SEPARATOR = re.compile(r"From \S+ +\w{3},? .*\d:\d\d")
_QUOTE_MARKS = re.compile(r"^(?:> ?)+", re.MULTILINE)


def read_message(file: File, encoding: str | None) -> Prose:
    """Return a message's subject and body, with its sender, recipients and date as fields."""
    return _message(read_bytes(file), file_name(file))


def mbox_records(file: File, options: ReadOptions, reject: Reject) -> Records:
    """Yield each message of a mailbox."""
    for number, content in enumerate(_split(file), 1):
        place = f"{file_name(file)}, message {number}"
        try:
            message = _message(content, place)
        except InputError as error:
            reject(error)
            continue
        if message.unread:
            reject(LeftOut(message.unread))
        yield place, {"title": message.title, "text": message.text, **message.fields}


def _split(file: File) -> Iterator[bytes]:
    message = bytearray()
    with open_bytes(file) as stream:
        lines = io.TextIOWrapper(
            stream, "latin-1", newline=""
        )  # Splits at any line end, and keeps each byte.
        for line in iter(partial(lines.readline, limits.DOCUMENT_CHARACTERS), ""):
            if _SEPARATOR.match(line) and message.strip():
                yield bytes(message)
                message.clear()
            message += line.encode("latin-1")
            if len(message) > limits.PACKED_FILE_BYTES:
                raise too_long(f"A message of {file_name(file)}")
    if message.strip():
        yield bytes(message)


def _message(content: bytes, place: str) -> Prose:
    with parsing(place, "an e-mail message"):
        message = message_from_bytes(content.removeprefix(b"\xef\xbb\xbf").lstrip(), policy=policy.default)
        text = ""
        if body := message.get_body(("plain", "html")):
            if not body.get_content_charset():
                body.set_param("charset", "utf-8")
            text = body.get_content().replace("\r\n", "\n")
            is_html = body.get_content_subtype() == "html"
            text = fragment_text(text, place) if is_html else _QUOTE_MARKS.sub("", text).strip()
        fields = {name: str(value) for name in ("from", "to", "message-id") if (value := message[name])}
        if sent := getattr(message["date"], "datetime", None):
            fields["date"] = sent.isoformat()
        attached = [name for part in message.walk() if (name := part.get_filename())]
        unread = f"{place} has attachments, which kb does not read: {some(attached)}." if attached else ""
        return Prose(text, str(message["subject"] or ""), unread, fields)
