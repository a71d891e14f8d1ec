"""Families of difference systems."""

import itertools
import random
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


def plane_partitions(side: int) -> System:
    places = range(side * side)
    links = [(i, i - 1, 0) for i in places if i % side] + [(i, i - side, 0) for i in places if i >= side]
    return System([side] * len(places), links)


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
