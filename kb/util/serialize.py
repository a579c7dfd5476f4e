"""Records as JSON, the same on the command line and over HTTP."""

from base64 import b64encode
from typing import Any

import orjson


def to_json(value: Any) -> bytes:
    return orjson.dumps(value, default=_plain, option=orjson.OPT_NON_STR_KEYS)


def _plain(value: Any) -> Any:
    if isinstance(value, bytes | bytearray):
        return b64encode(value).decode()
    return value._asdict() if hasattr(value, "_asdict") else str(value)
