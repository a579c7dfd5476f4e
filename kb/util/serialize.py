"""Records as JSON, the same on the command line and over HTTP."""

import re
from base64 import b64encode
from typing import Any

import orjson

_C1_CONTROLS = re.compile(rb"\xc2([\x80-\x9f])")
"""JSON allows them unescaped, but terminals obey them."""


def to_json(value: Any) -> bytes:
    encoded = orjson.dumps(value, default=_plain, option=orjson.OPT_NON_STR_KEYS)
    return encoded if encoded.isascii() else _C1_CONTROLS.sub(lambda found: b"\\u%04x" % found[1][0], encoded)


def _plain(value: Any) -> Any:
    if isinstance(value, bytes | bytearray):
        return b64encode(value).decode()
    return value._asdict() if hasattr(value, "_asdict") else str(value)
