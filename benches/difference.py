"""Difference systems beside Ganak and barvinok, and past their reach."""

import math
import sys
from functools import partial

import peers
import systems
from timing import Bench, Table, agree, ratio

from beautiful import write_scattered

PLANE_PARTITIONS_10 = 9265037718181937012241727284450000
GANAK_RANGE = 10_000
"""The order encoding has a literal for each value, so wider ranges are not tried."""


def beside_peers(bench: Bench) -> Table:
    yield ["System", "sumgrid", "Ganak", "Ratio", "barvinok", "Ratio"]
    cases = {
        "Diagonal grid, 12 rows": systems.diagonal_grid([bench.dice.randint(5, 9) for _ in range(12)]),
        "Plane partitions, 6×6×6": systems.plane_partitions(6),
        "Dense, 18 variables": systems.dense(18, bench.dice),
        "Dense, 4 variables, ranges near 10^18": systems.dense(4, bench.dice, unit=10**18 // 18),
        "Dense, 6 variables, ranges near 10^6": systems.dense(6, bench.dice, unit=10**6 // 18),
        "Schedule, 20 variables, ranges of 10^9": systems.schedule(20, 10**9, 600),
    }
    for name, system in cases.items():
        bench.input.write_text(system.text())
        ours = bench.sumgrid("difference count", runs=5)
        row = [name, str(ours)]
        for peer, applies in (peers.ganak_difference, max(system.caps) <= GANAK_RANGE), (peers.barvinok, True):
            if applies:
                theirs = bench.peer(partial(peer, system))
                agree(ours, theirs)
            row += [str(theirs), ratio(theirs, ours)] if applies else ["", ""]
        yield row


def tree_count(parents: list[int], cap: int, reach: int) -> int:
    ways = [[1] * (cap + 1) for _ in range(len(parents) + 1)]
    for child, parent in reversed(list(enumerate(parents, 1))):
        for value in range(cap + 1):
            ways[parent][value] *= sum(ways[child][max(value - reach, 0) : value + reach + 1])
    return sum(ways[0])


def reach(bench: Bench) -> Table:
    yield ["System", "Time", "Peak memory"]
    sys.set_int_max_str_digits(0)

    def measure(name: str, text: str, expected: int) -> list[str]:
        bench.input.write_text(text)
        run = bench.sumgrid("difference count")
        assert int(run.text) == expected, name
        return [name, str(run), bench.memory("difference count")]

    givens = [bench.dice.randint(5, 9) for _ in range(50)]
    write_scattered(bench, givens)
    completions = math.prod(given + 1 for given in givens) - math.prod(givens)
    yield measure("A 50×50 diagonal grid, reduced", bench.sumgrid("beautiful reduce --sparse").text, completions)
    yield measure("Plane partitions, 10×10×10", systems.plane_partitions(10).text(), PLANE_PARTITIONS_10)
    for size in 1_000, 10_000:
        shapes = {"Chain": list(range(size - 1)), "Tree": [bench.dice.randrange(i) for i in range(1, size)]}
        for shape, parents in shapes.items():
            text = systems.near_parents(parents, 10, 1).text()
            yield measure(f"{shape}, {size:,} variables, ranges of 10", text, tree_count(parents, 10, 1))
    for size, horizon in (20, 86_400), (200, 10**12):
        text, count = systems.schedule(size, horizon, 600).text(), math.comb(horizon - (size - 1) * 600 + size, size)
        yield measure(f"Schedule, {size:,} variables, ranges of {horizon:,}", text, count)
