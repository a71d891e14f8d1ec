"""The short programs that a specialist would write for one family of difference systems."""

import itertools
import math
from collections import defaultdict

import numpy

from systems import System

LARGEST_TABLE = 30_000_000
"""Elimination gives up at a product with more entries."""


def chains_of_ideals(order: System) -> int:
    """For x[i] <= x[j] with i < j, under one cap. Each level is a zeta transform on the lattice of ideals."""
    needs = [0] * len(order.caps)
    for lesser, greater, _ in order.links:
        needs[greater] |= 1 << lesser
    ideals = [0]
    for element, needed in enumerate(needs):
        ideals.extend([ideal | 1 << element for ideal in ideals if not needed & ~ideal])
    place = {ideal: index for index, ideal in enumerate(ideals)}
    covers = [
        (index, place[ideal - bit])
        for bit in (1 << element for element in range(len(needs)))
        for index, ideal in enumerate(ideals)
        if ideal & bit and ideal - bit in place
    ]
    ways = [1] * len(ideals)
    for _ in range(order.caps[0]):
        for upper, lower in covers:
            ways[upper] += ways[lower]
    return ways[-1]


def transfer_matrix(width: int, length: int) -> int:
    """Height functions on a strip, up to a shift. A state is a column whose first height is 0."""
    columns = [
        tuple(itertools.accumulate(rises, initial=0)) for rises in itertools.product((-1, 0, 1), repeat=width - 1)
    ]
    moves = []
    for (source, old), (target, new) in itertools.product(enumerate(columns), repeat=2):
        gaps = [a - b for a, b in zip(old, new, strict=True)]
        if (shifts := 3 - (max(gaps) - min(gaps))) > 0:
            moves.append((source, target, shifts))
    ways = [1] * len(columns)
    for _ in range(length - 1):
        following = [0] * len(columns)
        for source, target, shifts in moves:
            following[target] += shifts * ways[source]
        ways = following
    return sum(ways)


def elimination(system: System) -> int | None:
    """The count modulo 2^64, always summing out the variable with the smallest product."""
    values = [numpy.arange(cap + 1) for cap in system.caps]
    factors: list[tuple[tuple[int, ...], numpy.ndarray]] = [
        ((i, j), (numpy.subtract.outer(values[i], values[j]) <= w).astype(numpy.uint64)) for i, j, w in system.links
    ]
    factors += [((i,), numpy.ones(len(axis), numpy.uint64)) for i, axis in enumerate(values)]
    for _ in system.caps:
        scopes: dict[int, set[int]] = defaultdict(set)
        for axes, _ in factors:
            for axis in axes:
                scopes[axis].update(axes)
        size, gone = min((math.prod(len(values[i]) for i in scope), axis) for axis, scope in scopes.items())
        if size > LARGEST_TABLE:
            return None
        kept = tuple(sorted(scopes[gone] - {gone}))
        operands = [item for axes, table in factors if gone in axes for item in (table, list(axes))]
        factors = [factor for factor in factors if gone not in factor[0]]
        factors.append((kept, numpy.einsum(*operands, list(kept))))
    return math.prod(int(table) for _, table in factors) % 2**64


def plane_partition(side: int, seed: int) -> int:
    """The volume of a uniform one in a cube, by coupling from the past. Each step redraws half the heights at once."""
    rows, columns = numpy.indices((side, side))
    halves = [(rows + columns) % 2 == parity for parity in (0, 1)]
    for doublings in itertools.count():
        # Two walls of full height and two of none stand around the empty box and the full one.
        walled = numpy.pad(numpy.full((2, side + 1, side + 1), side, numpy.int32), [(0, 0), (0, 1), (0, 1)])
        heights = walled[:, 1:-1, 1:-1]
        heights[0] = 0
        for block in reversed(range(1 << doublings)):
            dice = numpy.random.default_rng((seed, block))
            for half in halves * 512:
                least = numpy.maximum(walled[:, 2:, 1:-1], walled[:, 1:-1, 2:])
                values = numpy.minimum(walled[:, :-2, 1:-1], walled[:, 1:-1, :-2]) - least + 1
                numpy.copyto(heights, least + (values * dice.random(half.shape)).astype(numpy.int32), where=half)
        if numpy.array_equal(*heights):
            break
    return int(heights[0].sum())
