"""Reads the examples that main.go prints, and turns them into tensors."""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch

# As in network/input.go.
REACH = 8
DISTANCES = 2 * REACH + 1
APART = 2 * DISTANCES
TIES = 3
RELATIONS = (APART + 1) * TIES

# A feature that fewer shops have is some trade's own word, and says nothing of other shops.
FEWEST_SHOPS = 12

type Words = list[dict[str, Any]]


@dataclass
class Example:
    """Features has a row for each word, padded with 0."""

    features: np.ndarray
    segments: np.ndarray
    relations: np.ndarray
    is_false: float
    # odds, for a sentence from reword.py, are the log odds that such a change is false.
    odds: float | None = None


@dataclass
class Batch:
    """Padding has segment -1, and a relation of its own."""

    features: torch.Tensor
    segments: torch.Tensor
    relations: torch.Tensor
    is_false: torch.Tensor


def records(path: Path) -> Iterator[dict[str, Any]]:
    with path.open() as lines:
        yield from map(json.loads, lines)


def vocabulary(path: Path, known: dict[str, int]) -> dict[str, int]:
    """Gives each feature a row of the embeddings, after those that have one."""
    shops: defaultdict[str, set[str]] = defaultdict(set)
    for record in records(path):
        if record["kind"].startswith("odds "):
            continue
        for feature in {feature for word in record["input"] for feature in word["Features"]}:
            shops[feature].add(record["shop"])
    common = sorted(feature for feature in shops if len(shops[feature]) >= FEWEST_SHOPS and feature not in known)
    return known | {feature: row for row, feature in enumerate(common, len(known) + 1)}


def relations(words: Words) -> np.ndarray:
    def shared(field: str, none: int | None = None) -> np.ndarray:
        values = np.array([word[field] for word in words])
        return (values[:, None] == values) & (values != none)

    at = np.arange(len(words))
    distance = REACH + (at - at[:, None]).clip(-REACH, REACH)
    place = np.where(shared("Segment"), distance + DISTANCES * ~shared("Piece"), APART)
    tie = np.where(shared("Key", 0), 2, shared("Family", 0))
    return (place * TIES + tie).astype(np.uint8)


def encode(record: dict[str, Any], rows: dict[str, int]) -> Example:
    words = record["input"]
    known = [[rows[feature] for feature in word["Features"] if feature in rows] for word in words]
    most = max(map(len, known))
    features = np.array([own + [0] * (most - len(own)) for own in known], np.int16)
    _, reworded, odds = record["kind"].partition("odds ")
    return Example(
        features, np.array([word["Segment"] for word in words]), relations(words), record["false"], float(odds) if reworded else None
    )


def stack(examples: list[Example]) -> Batch:
    length = max(len(example.features) for example in examples)
    most = max(example.features.shape[1] for example in examples)
    features = np.zeros((len(examples), length, most), np.int64)
    segments = np.full((len(examples), length), -1)
    related = np.full((len(examples), length, length), RELATIONS)
    for i, example in enumerate(examples):
        words, own = example.features.shape
        features[i, :words, :own] = example.features
        segments[i, :words] = example.segments
        related[i, :words, :words] = example.relations
    labels = np.array([example.is_false for example in examples], np.float32)
    return Batch(*map(torch.from_numpy, (features, segments, related, labels)))
