"""Fitted weights, by the name of their feature. `scripts/fit_NAME.py` writes NAME.json."""

import json
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from kb.util.arrays import Floats

Share = TypeVar("Share", float, Floats)


def weights_path(name: str) -> Path:
    return Path(__file__).with_name(f"{name}.json")


@cache
def load_weights(name: str) -> dict[str, Any]:
    weights: dict[str, Any] = json.loads(weights_path(name).read_text(encoding="utf-8"))
    return weights


def blend(weights: dict[str, list[float]], share: Share) -> dict[str, Share]:
    """Go this share of the way from each feature's first weight to its second."""
    return {name: first + share * (second - first) for name, (first, second) in weights.items()}
