import itertools
import random

import pytest
from sumgrid import difference


@pytest.fixture
def dense():
    """Makes a system in which all pairs are linked. With 90 variables, its count does not end."""

    def make(size):
        dice, system = random.Random(size), difference.System()
        variables = [system.variable(f"x{index}", 0, dice.randint(9, 18)) for index in range(size)]
        system.add(*(a <= b + dice.randint(1, 9) for a, b in itertools.permutations(variables, 2)))
        return system

    return make


@pytest.fixture
def hungry():
    """Plane partitions in a cube of 16, whose count fills any memory."""
    cell = "0 <= x[{0},{1}] <= 16; x[{0},{1}] <= x[{2},{1}]; x[{0},{1}] <= x[{0},{3}]"
    cells = itertools.product(range(16), repeat=2)
    return difference.System.parse("\n".join(cell.format(r, c, max(r - 1, 0), max(c - 1, 0)) for r, c in cells))
