"""Bulk data on few nodes: blobs, which are read whole, and tables, which are read by key.

Values are MessagePack, and may hold numpy arrays.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import Any
from zlib import crc32

import msgpack
import numpy as np

from kb.graph.draft import PartWriter
from kb.graph.manifest import Part
from kb.graph.snapshot import Snapshot

_BLOB_BLOCK_BYTES = 1_000_000
_TABLE_BLOCK_BYTES = 8_000
_ARRAY = 1


def pack(value: Any) -> bytes:
    packed: bytes = msgpack.packb(value, default=_pack_array)
    return packed


def unpack(data: bytes) -> Any:
    return msgpack.unpackb(data, ext_hook=_unpack_array, strict_map_key=False)


def write_blob(writer: PartWriter, name: str, value: Any) -> None:
    data = pack(value)
    blocks = [data[start : start + _BLOB_BLOCK_BYTES] for start in range(0, len(data), _BLOB_BLOCK_BYTES)]
    _write_blocks(writer, name, blocks)


def replace_blob(writer: PartWriter, name: str, value: Any) -> None:
    writer.run("packed/delete_blocks", part=writer.part.id, name=name)
    writer.part.nodes -= writer.part.facts["blocks"][name]
    write_blob(writer, name, value)


def read_blobs(snapshot: Snapshot, parts: Sequence[Part], name: str) -> list[Any]:
    """Return each part's blob of this name, in one round trip."""
    wanted = [(part.id, number) for part in parts for number in range(part.facts["blocks"][name])]
    blocks = _read_blocks(snapshot, name, wanted)
    return [
        unpack(b"".join(blocks[part.id, number] for number in range(part.facts["blocks"][name])))
        for part in parts
    ]


def read_blob(snapshot: Snapshot, part: Part, name: str) -> Any:
    """Return a blob, which is then kept in memory while its part is live."""
    return snapshot.cached(part, name, lambda: read_blobs(snapshot, [part], name)[0])


def write_table(writer: PartWriter, name: str, table: Mapping[str, Any]) -> None:
    """Store a table in blocks of a few kilobytes, chosen by the hash of the key."""
    values = dict(zip(table, map(msgpack.Packer(default=_pack_array).pack, table.values()), strict=True))
    count = 1 + sum(len(key) + len(value) for key, value in values.items()) // _TABLE_BLOCK_BYTES
    blocks: list[dict[str, bytes]] = [{} for _ in range(count)]
    for key, value in values.items():
        blocks[_block_of(key, count)][key] = value
    _write_blocks(writer, name, [pack(block) for block in blocks])


def read_tables(
    snapshot: Snapshot, parts: Sequence[Part], name: str, keys: Collection[str]
) -> list[dict[str, Any]]:
    """Return, for each part, the values that its table has for these keys, in one round trip."""
    wanted: dict[tuple[str, int], list[str]] = defaultdict(list)
    for part in parts:
        for key in keys:
            wanted[part.id, _block_of(key, part.facts["blocks"][name])].append(key)
    found: dict[str, dict[str, Any]] = {part.id: {} for part in parts}
    for place, data in _read_blocks(snapshot, name, list(wanted)).items():
        block = unpack(data)
        found[place[0]].update({key: unpack(block[key]) for key in wanted[place] if key in block})
    return list(found.values())


def read_table(snapshot: Snapshot, part: Part, name: str, keys: Collection[str]) -> dict[str, Any]:
    """Return the values for those keys that a table has, remembering them while the part is live."""
    return snapshot.remembered(part, name, keys, lambda new: read_tables(snapshot, [part], name, new)[0])


def read_whole_table(snapshot: Snapshot, part: Part, name: str) -> dict[str, Any]:
    wanted = [(part.id, number) for number in range(part.facts["blocks"][name])]
    blocks = _read_blocks(snapshot, name, wanted).values()
    return {key: unpack(value) for block in blocks for key, value in unpack(block).items()}


def _block_of(key: str, count: int) -> int:
    return crc32(key.encode()) % count


def _write_blocks(writer: PartWriter, name: str, blocks: list[bytes]) -> None:
    writer.part.facts.setdefault("blocks", {})[name] = len(blocks)
    rows = ({"name": name, "number": number, "data": data} for number, data in enumerate(blocks))
    writer.add_nodes(["KbBlock"], rows)


def _read_blocks(
    snapshot: Snapshot, name: str, wanted: list[tuple[str, int]]
) -> dict[tuple[str, int], bytes]:
    blocks = snapshot.read("packed/read_blocks", name=name, wanted=wanted)[0][0] if wanted else []
    return {(part, number): data for part, number, data in blocks}


def _pack_array(array: np.ndarray[Any, Any]) -> msgpack.ExtType:
    return msgpack.ExtType(_ARRAY, msgpack.packb([array.dtype.str, array.shape, array.tobytes()]))


def _unpack_array(code: int, data: bytes) -> np.ndarray[Any, Any]:
    dtype, shape, content = msgpack.unpackb(data)
    return np.frombuffer(content, dtype).reshape(shape)
