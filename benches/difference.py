"""Difference systems beside Ganak, barvinok and short scripts, and past their reach."""

import math
import sys
import time
from collections.abc import Callable
from fractions import Fraction
from functools import partial

import peers
import scripts
import systems
from beautiful import write_scattered
from timing import Bench, Table, Timed, agree, ratio, total

GANAK_RANGE = 100
"""The order encoding has a literal for each value, so wider ranges are not tried."""


def beside_peers(bench: Bench) -> Table:
    yield ["System", "sumgrid", "Ganak", "Ratio", "barvinok", "Ratio"]
    cases = {
        "Diagonal grid, 12 rows": systems.diagonal_grid([bench.dice.randint(5, 9) for _ in range(12)]),
        "Plane partitions, 6×6×6": systems.box_order(6, 6, cap=6),
        "Plane partitions, 3×3×1000": systems.box_order(3, 3, cap=1000),
        "Dense, 18 variables": systems.dense(18, bench.dice),
        "Dense, 4 variables, ranges near 10^18": systems.dense(4, bench.dice, unit=10**18 // 18),
        "Dense, 7 variables, ranges near 10^7": systems.dense(7, bench.dice, unit=10**6),
        "Dense, 8 variables, ranges near 10^7": systems.dense(8, bench.dice, unit=10**6),
        "Schedule, 20 variables, ranges of 10^9": systems.schedule(20, 10**9, 600),
    }
    for name, system in cases.items():
        bench.input.write_text(systems.disguised(system.constraints(), bench.dice))
        ours = bench.sumgrid("difference count", runs=5)
        row = [name, str(ours)]
        for peer, applies in (peers.ganak_difference, max(system.caps) <= GANAK_RANGE), (peers.barvinok, True):
            if applies:
                theirs = bench.peer(partial(peer, system))
                agree(ours, theirs)
            row += [str(theirs), ratio(theirs, ours)] if applies else ["", ""]
        yield row


def clocked(script: Callable[[], int | None]) -> Timed:
    start, count = time.perf_counter(), script()
    return Timed(None if count is None else str(count), time.perf_counter() - start)


def beside_scripts(bench: Bench) -> Table:
    yield ["System", "sumgrid", "Script", "Its time", "Ratio"]

    def count(lines: list[str]) -> Timed:
        bench.input.write_text(systems.disguised(lines, bench.dice))
        return bench.sumgrid("difference count", runs=5)

    for sides, cap in ((3, 3, 3), 100), ((2,) * 5, 30), ((10, 10), 10):
        order = systems.box_order(*sides, cap=cap)
        ours, theirs = count(order.constraints()), clocked(partial(scripts.chains_of_ideals, order))
        agree(ours, theirs)
        name = f"Poset {'×'.join(map(str, sides))}, values to {cap}"
        yield [name, str(ours), "Chains of ideals", str(theirs), ratio(theirs, ours)]
    for length in 100, 400:
        ours = count(systems.heights(systems.grid_pairs(length, 6), [0]))
        theirs = clocked(partial(scripts.transfer_matrix, 6, length))
        agree(ours, theirs)
        yield [f"Strip, 6×{length}", str(ours), "Transfer matrix", str(theirs), ratio(theirs, ours)]
    runs: list[tuple[Timed, Timed]] = []
    while len(runs) < 10:
        project = systems.project(30, 12, bench.dice)
        theirs = clocked(partial(scripts.elimination, project))
        if theirs.answer is not None:
            ours = count(project.constraints())
            assert int(ours.text) % 2**64 == int(theirs.answer), "the counts differ"
            runs.append((ours, theirs))
    ours, theirs = map(total, zip(*runs, strict=True))
    yield ["10 projects of 30 tasks", str(ours), "Elimination in numpy", str(theirs), ratio(theirs, ours)]


def hard(bench: Bench) -> Table:
    yield ["System", "One thread", "Two threads", "Gain", "Peak memory"]
    cases = {
        "Dense, 50 variables": systems.dense(50, bench.dice),
        "Dense, 60 variables": systems.dense(60, bench.dice),
        "Dense, 12 variables, ranges near 10^7": systems.dense(12, bench.dice, unit=10**6),
    }
    for name, system in cases.items():
        bench.input.write_text(systems.disguised(system.constraints(), bench.dice))
        one, two = (bench.sumgrid("difference count", threads=n) for n in (1, 2))
        agree(one, two)
        yield [name, str(one), str(two), ratio(one, two), bench.memory("difference count", threads=2)]


def macmahon(side: int, cap: int) -> int:
    return int(math.prod(Fraction(i + j + 1 + cap, i + j + 1) for i in range(side) for j in range(side)))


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
    text = systems.box_order(6, 6, cap=10**9).text()
    yield measure("Plane partitions, 6×6×10^9", text, macmahon(6, 10**9))
    shapes = {"Chain": list(range(9_999)), "Tree": [bench.dice.randrange(i) for i in range(1, 10_000)]}
    for shape, parents in shapes.items():
        text = systems.near_parents(parents, 10, 1).text()
        yield measure(f"{shape}, 10,000 variables, ranges of 10", text, tree_count(parents, 10, 1))
    for size, horizon, label in (20, 86_400, "86,400"), (200, 10**12, "10^12"):
        text, count = systems.schedule(size, horizon, 600).text(), math.comb(horizon - (size - 1) * 600 + size, size)
        yield measure(f"Schedule, {size:,} variables, ranges of {label}", text, count)
    bench.input.write_text(systems.dense(25, bench.dice).text())
    draws = f"difference sample -n 10000 --seed={bench.seed}"
    yield ["10,000 samples of a dense system of 25 variables", str(bench.sumgrid(draws)), bench.memory(draws)]
    for size in 200_000, 1_000_000:
        bench.input.write_text(systems.disguised(systems.schedule(size, 10**12, 600).constraints(), bench.dice))
        run = bench.sumgrid("difference solve")
        assert run.text.count("\n") == size
        yield [f"`solve` on a shuffled chain of {size:,} variables", str(run), bench.memory("difference solve")]
