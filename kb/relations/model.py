"""The logistic regressions that score links and definitions, as `scripts/fit_relations.py` fits them."""

import json
from collections.abc import Callable
from functools import cache
from pathlib import Path

import numpy as np
from scipy.special import expit

from kb.relations.features import Features
from kb.util.arrays import Floats, Ints

WEIGHTS = Path(__file__).with_name("weights.json")
LIKELY = 0.5
"""What is kept is likelier right than wrong."""

Model = Callable[[str, Features, Ints, Ints], Floats]
"""Gives each row's probability, from the name of a regression, the features, and what the rows are about."""


def fitted(name: str, features: Features, _first: Ints, _second: Ints) -> Floats:
    """The `Model` of the shipped weights."""
    return probabilities(_weights()[name], features)


def blended(
    model: Model, name: str, shown: Features, learned: Features, trust: float, first: Ints, second: Ints
) -> Floats:
    """Weigh a regression on all features against one on those that the words alone show.

    The others are `learned` from the whole corpus, and are noise where there is little text.
    """
    alone = model(f"{name}.alone", shown, first, second)
    return alone + trust * (model(name, shown | learned, first, second) - alone)


def probabilities(weights: dict[str, float], features: Features) -> Floats:
    total = np.full(len(next(iter(features.values()))), weights["bias"])
    for name in sorted(weights.keys() - {"bias"}):
        total += weights[name] * features[name]
    result: Floats = expit(total)
    return result


@cache
def _weights() -> dict[str, dict[str, float]]:
    weights: dict[str, dict[str, float]] = json.loads(WEIGHTS.read_text(encoding="utf-8"))
    return weights
