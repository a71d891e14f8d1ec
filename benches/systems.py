"""Families of difference systems."""

import itertools
import math
import random
import re
from collections import defaultdict
from dataclasses import dataclass


@dataclass
class System:
    """0 <= x[i] <= caps[i], and x[i] <= x[j] + w for each (i, j, w) of `links`."""

    caps: list[int]
    links: list[tuple[int, int, int]]

    def constraints(self) -> list[str]:
        bounds = [f"0 <= x{i} <= {cap}" for i, cap in enumerate(self.caps)]
        return bounds + [f"x{i} - x{j} <= {w}" for i, j, w in self.links]

    def text(self) -> str:
        return "\n".join(self.constraints())


def diagonal_grid(givens: list[int]) -> System:
    """One solution for each completion of a beautiful grid that has only its diagonal: x is the first row."""
    corner, *others = givens
    links = [(i, j, others[i]) for i, j in itertools.permutations(range(len(others)), 2)]
    return System([corner + given for given in others], links)


def grid_pairs(*sides: int) -> list[tuple[int, int]]:
    """The neighbours in a box, whose points are numbered row by row."""
    strides = [math.prod(sides[axis + 1 :]) for axis in range(len(sides))]
    return [
        (point, point + stride)
        for point in range(math.prod(sides))
        for side, stride in zip(sides, strides, strict=True)
        if point // stride % side + 1 < side
    ]


def box_order(*sides: int, cap: int) -> System:
    """With two sides, the solutions are plane partitions."""
    return System([cap] * math.prod(sides), [(i, j, 0) for i, j in grid_pairs(*sides)])


def heights(pairs: list[tuple[int, int]], pinned: list[int]) -> list[str]:
    """Neighbours differ by at most 1, and the pinned points are 0."""
    return [f"x{i} = 0" for i in pinned] + [f"-1 <= x{i} - x{j} <= 1" for i, j in pairs]


def project(size: int, slack: int, dice: random.Random) -> System:
    """Tasks that each wait for one or two of the 15 before. A variable is a delay past the earliest start."""
    days = [dice.randint(1, 10) for _ in range(size)]
    waits = sorted({(dice.randrange(max(i - 15, 0), i), i) for i in range(3, size) for _ in range(dice.randint(1, 2))})
    start, rest = [0] * size, days.copy()
    for first, second in waits:
        start[second] = max(start[second], start[first] + days[first])
    for first, second in reversed(waits):
        rest[first] = max(rest[first], days[first] + rest[second])
    caps = [max(rest) + slack - rest[i] - start[i] for i in range(size)]
    return System(caps, [(i, j, start[j] - start[i] - days[i]) for i, j in waits])


def disguised(lines: list[str], dice: random.Random) -> str:
    """The same system with its lines shuffled and its variables renamed."""
    names: dict[str, str] = defaultdict(lambda: f"v{dice.getrandbits(48):x}")
    return re.sub(r"x\d+", lambda name: names[name[0]], "\n".join(dice.sample(lines, len(lines))))


def dense(size: int, dice: random.Random, unit: int = 1) -> System:
    """Every ordered pair is linked."""
    caps = [dice.randint(9 * unit, 18 * unit) for _ in range(size)]
    return System(caps, [(i, j, dice.randint(unit, 9 * unit)) for i, j in itertools.permutations(range(size), 2)])


def near_parents(parents: list[int], cap: int, reach: int) -> System:
    """A tree in which variable i + 1 is within `reach` of parents[i]."""
    pairs = list(enumerate(parents, 1))
    return System([cap] * (len(parents) + 1), [(i, j, reach) for pair in pairs for i, j in (pair, pair[::-1])])


def schedule(size: int, horizon: int, gap: int) -> System:
    return System([horizon] * size, [(i, i + 1, -gap) for i in range(size - 1)])
