"""Tables with an axis for each car, kept as a chain of small matrices: tensor trains.

A table's entry is the product of one slice from each link. A link is an array of shape
(width on the left, the car's axis, width on the right), and the chain's two ends are 1 wide.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Train = list[Array]

# A sum is found inside a wider train, and is trusted if this much of the width goes unused.
_SPARE = 5
_ROUNDING = 3e-14


class Applied(NamedTuple):
    """A train of operators, each (left, car's axis out, car's axis in, right), on a table."""

    operators: Train
    table: Train


def product(vectors: Sequence[Array]) -> Train:
    return [it.reshape(1, -1, 1) for it in vectors]


def mapped(matrices: Sequence[Array], table: Train) -> Train:
    """Each car's matrix applied along that car's axis."""
    return [matrix @ link for matrix, link in zip(matrices, table, strict=True)]


def scaled(table: Train, factor: float) -> Train:
    return [table[0] * factor, *table[1:]]


def width(table: Train) -> int:
    return max(len(link) for link in table)


def inner(first: Train, second: Train) -> float:
    """The sum of the products of their entries."""
    lanes = np.ones((1, 1))
    for one, other in zip(first, second, strict=True):
        carried = (lanes @ other.reshape(len(other), -1)).reshape(-1, other.shape[2])
        lanes = one.reshape(-1, one.shape[2]).T @ carried
    return float(lanes[0, 0])


def alone(table: Train) -> list[Array]:
    """For each car, its axis where every other car is absent, which is index 0."""
    lefts, rights = [np.ones(1)], [np.ones(1)]
    for left, right in zip(table, table[::-1], strict=True):
        lefts.append(lefts[-1] @ left[:, 0])
        rights.append(right[:, 0] @ rights[-1])
    return [lefts[car] @ (link @ rights[-2 - car]) for car, link in enumerate(table)]


def ties(table: Train, nobody: float = 0.0) -> Train:
    """Only the entries for two cars or more, and `nobody` as the entry for none."""
    links = []
    for link, single in zip(table, alone(table), strict=True):
        # Two more lanes run beside the train to cancel them: before the one car, and after it.
        wider = np.zeros(np.add(link.shape, (2, 0, 2)))
        wider[2:, :, 2:] = link
        wider[0, :, 1] = -single
        wider[0, 0, :2] = 1, (nobody - single[0]) / len(table)
        wider[1, 0, 1] = 1
        links.append(wider)
    links[0] = links[0][:1] + links[0][2:]
    links[-1] = links[-1][..., 1:2] + links[-1][..., 2:]
    return links


def total(terms: Sequence[Train | Applied], weights: Sequence[Array], tolerance: float) -> Train:
    """The sum, less its lightest parts: `tolerance` in all, as a weighted root of squares."""
    terms = terms or [product([0 * it for it in weights])]
    room = max(width(it.table if isinstance(it, Applied) else it) for it in terms) + 3 * _SPARE
    while True:
        found = _trimmed(_gathered(terms, weights, room), tolerance)
        if width(found) <= room - _SPARE:
            return [link / it[:, None] for link, it in zip(found, weights, strict=True)]
        room += room // 2


def size(table: Train, weights: Sequence[Array]) -> float:
    """The weighted root of squares of a table that `total` made: its first link carries it all."""
    return float(np.linalg.norm(table[0] * weights[0][:, None]))


def _through(term: Train | Applied, car: int, rows: Array, backwards: bool) -> Array:
    """Rows over the term's lanes on one side of a link, carried across it for each index."""
    if not isinstance(term, Applied):
        link = term[car].T if backwards else term[car]
        return rows @ link.reshape(len(link), -1)
    operator, link = term.operators[car], term.table[car]
    if backwards:
        operator, link = operator.swapaxes(0, 3), link.T
    half = rows.reshape(-1, len(link)) @ link.reshape(len(link), -1)
    square = operator.transpose(1, 3, 0, 2).reshape(-1, len(operator) * link.shape[1])
    return square @ half.reshape(len(rows), -1, link.shape[2])


@lru_cache(maxsize=96)
def _noise(car: int, bits: int) -> NDArray[np.float32]:
    return np.random.default_rng(car).standard_normal(1 << bits, np.float32)


def _gathered(terms: Sequence[Train | Applied], weights: Sequence[Array], room: int) -> Train:
    """The weighted sum in `room` lanes, with orthonormal links up to the last.

    Adding trains side by side would cost the cube of their joint width. Multiplying each by one
    fixed, patternless train shows which lanes the sum needs (Al Daas and others, 2023).
    """
    probes = [[np.ones((1, 1))] * len(terms)]
    for car in range(len(weights) - 1, 0, -1):
        columns = len(probes[-1][0]) * len(weights[car])
        cells = min(room, columns) * columns
        noise = _noise(car, cells.bit_length())[:cells].reshape(-1, len(weights[car]))
        mixer = (noise * weights[car]).reshape(-1, columns)
        probes.append(
            [
                mixer @ _through(term, car, probe, True).reshape(columns, -1)
                for term, probe in zip(terms, probes[-1], strict=True)
            ]
        )
    links, carried = [], [np.ones((1, 1))] * len(terms)
    for car, weight in enumerate(weights):
        rows = len(carried[0]) * len(weight)
        blocks = [
            _through(term, car, it, False).reshape(rows, -1)
            for term, it in zip(terms, carried, strict=True)
        ]
        scale = (np.ones((len(carried[0]), 1)) * weight).reshape(-1, 1)
        link = scale * sum(it @ probe.T for it, probe in zip(blocks, probes.pop(), strict=True))
        if probes:
            link = np.linalg.qr(link).Q
            carried = [(link * scale).T @ it for it in blocks]
        links.append(link.reshape(-1, len(weight), link.shape[1]))
    return links


def _trimmed(links: Train, tolerance: float) -> Train:
    allowance = max(tolerance, _ROUNDING * float(np.linalg.norm(links[-1]))) ** 2 / len(links)
    for car in range(len(links) - 1, 0, -1):
        link = links[car]
        right, values, left = np.linalg.svd(link.reshape(len(link), -1).T, full_matrices=False)
        kept = int(np.count_nonzero((values[::-1] ** 2).cumsum() > allowance)) or 1
        links[car] = right.T[:kept].reshape(kept, *link.shape[1:])
        links[car - 1] = links[car - 1] @ (left.T[:, :kept] * values[:kept])
    return links
