"""Polynomials beside barvinok, and marginals beside one count."""

import json
import math
import sys
from collections.abc import Iterator
from fractions import Fraction
from functools import partial

import peers
import systems
from boards import BLANK, planted, rows_text
from timing import Bench, Table, best_in_turns, ratio


def polynomials(bench: Bench) -> Table:
    yield ["Poset", "Linear extensions", "sumgrid", "barvinok", "Ratio"]
    for sides in (3, 3), (5, 5), (2,) * 5, (8, 8):
        order = systems.box_order(*sides, cap=0)
        lines = [f"0 <= x{i} <= n" for i in range(len(order.caps))] + [f"x{i} <= x{j}" for i, j, _ in order.links]
        bench.input.write_text(systems.disguised(lines, bench.dice))
        ours = bench.sumgrid("difference polynomial --in n --json", runs=5)
        record = json.loads(ours.text)
        value = sum(Fraction(coefficient) * 100**k for k, coefficient in enumerate(record["coefficients"]))
        assert value == int(bench.sumgrid("difference count --let n=100", runs=1).text)
        row = ["×".join(map(str, sides)), record["normalized_volume"], str(ours)]
        if math.prod(sides) > 32:
            yield [*row, "", ""]
            continue
        theirs = bench.peer(partial(peers.barvinok_polynomial, len(order.caps), lines, at=100))
        assert theirs.answer is None or int(theirs.answer) == value
        yield [*row, str(theirs), ratio(theirs, ours)]


def tabled_cases(bench: Bench) -> Iterator[tuple[str, str, str]]:
    """The name, the family with its options, and the text."""

    def system(lines: list[str]) -> str:
        return systems.disguised(lines, bench.dice)

    for sides, cap in ((6, 6), 6), ((3, 3), 1000), ((3, 3, 3), 100), ((2,) * 5, 30), ((10, 10), 10):
        name = f"Poset {'×'.join(map(str, sides))}, values to {cap}"
        yield name, "difference", system(systems.box_order(*sides, cap=cap).constraints())
    for number in 1, 2, 3:
        yield f"Project {number} of 30 tasks", "difference", system(systems.project(30, 12, bench.dice).constraints())
    tree = systems.near_parents([bench.dice.randrange(i) for i in range(1, 1000)], 10, 1)
    yield "Tree, 1,000 variables, ranges of 10", "difference", system(tree.constraints())
    yield "Strip, 6×100", "difference", system(systems.heights(systems.grid_pairs(100, 6), [0]))
    for side, percent in (15, 10), (20, 30), (30, 45):
        board = planted(side, side * side * percent // 100, bench.dice)
        yield f"Pinemi {side}×{side}, {percent}% clues", "pinemi", rows_text(board)
    for side in 6, 7:
        yield f"Pinemi {side}×{side}, no clues", f"pinemi --total {2 * side}", rows_text([[BLANK] * side] * side)


def marginals(bench: Bench) -> Table:
    yield ["Puzzle", "All marginals", "Times as long as one count", "Values"]
    sys.set_int_max_str_digits(0)
    for name, arguments, text in tabled_cases(bench):
        family, _, options = arguments.partition(" ")
        bench.input.write_text(text)
        verbs = (partial(bench.sumgrid, f"{family} {verb} {options} --json", runs=1) for verb in ("count", "marginals"))
        count, shares = best_in_turns(3, *verbs)
        if shares.answer is None:
            yield [name, str(shares), ratio(shares, count), ""]
            continue
        tables = json.loads(shares.text)["marginals"].values()
        assert {sum(map(int, table.values())) for table in tables} == {int(json.loads(count.text)["count"])}
        yield [name, str(shares), ratio(shares, count), f"{sum(map(len, tables)):,}"]
