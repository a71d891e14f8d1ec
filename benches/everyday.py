"""Everyday sums beside the short programs that a specialist would write, and how thin systems grow."""

import itertools
import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache

import numpy as np

from families import Lines, added, plain
from timing import Bench, Table, agree, ratio, timed

MODULUS = 2**31 - 1
SIZES = 3000, 30_000


def table(totals: Sequence[int], top: int) -> Lines:
    """A square with these totals both ways."""
    rows = [[f"x{r}_{c}" for c in range(len(totals))] for r in range(len(totals))]
    sums = (
        f"{plain(line)} = {total}"
        for lines in (rows, zip(*rows, strict=True))
        for line, total in zip(lines, totals, strict=True)
    )
    return [*(f"0 <= {name} <= {top}" for name in itertools.chain(*rows)), *sums]


def tables(totals: Sequence[int], top: int) -> int:
    """One cell at a time, with the columns' needs sorted on both sides of it."""

    @cache
    def ways(row: int, left: int, passed: tuple[int, ...], ahead: tuple[int, ...]) -> int:
        if not ahead:
            return int(not any(passed)) if row + 1 == len(totals) else ways(row + 1, totals[row + 1], (), passed)
        values = range(max(0, left - sum(min(top, need) for need in ahead[1:])), min(top, left, ahead[0]) + 1)
        return sum(ways(row, left - it, tuple(sorted((*passed, ahead[0] - it))), ahead[1:]) for it in values)

    return ways(0, totals[0], (), tuple(sorted(totals)))


def windows(length: int, width: int, most: int) -> Lines:
    names = [f"x{i}" for i in range(length)]
    return [
        *(f"0 <= {name} <= 9" for name in names),
        *(f"{plain(names[i : i + width])} <= {most}" for i in range(length - width + 1)),
    ]


def transfer(length: int, width: int, most: int) -> int:
    """The last digits are the axes of an array."""
    allowed = np.indices([10] * width).sum(axis=0) <= most
    ways = np.ones([10] * (width - 1), np.int64)
    for _ in range(length - width + 1):
        ways = (ways[..., None] * allowed).sum(axis=0) % MODULUS
    return int(ways.sum())


def one_sum(weights: Sequence[int], tops: Sequence[int], limit: str) -> Lines:
    return [
        *(f"0 <= x{i} <= {top}" for i, top in enumerate(tops)),
        f"{added((it, f'x{i}') for i, it in enumerate(weights))} {limit}",
    ]


def exclusion(tops: Sequence[int], total: int) -> int:
    signs = Counter({total: 1})
    for top in tops:
        signs.update({left - top - 1: -sign for left, sign in signs.items() if left > top})
    return sum(sign * math.comb(left + len(tops) - 1, left) for left, sign in signs.items())


def subsets(weights: Sequence[int], total: int) -> int:
    ways = np.eye(1, total + 1, dtype=np.int64)[0]
    for weight in weights:
        ways = (ways + np.pad(ways, (weight, 0))[: total + 1]) % MODULUS
    return int(ways[total])


def halves(weights: Sequence[int], most: int) -> int:
    sums = [np.zeros(1, np.int64), np.zeros(1, np.int64)]
    for index, weight in enumerate(weights):
        sums[index % 2] = np.add.outer([0, weight], sums[index % 2]).ravel()
    return int(np.searchsorted(np.sort(sums[0]), most - np.sort(sums[1]), side="right").sum())


def partitions(total: int, parts: int) -> int:
    ways = [1] * (total + 1)
    for size, reached in itertools.product(range(2, parts + 1), range(total + 1)):
        ways[reached] += ways[reached - size] if reached >= size else 0
    return ways[total]


def cases(bench: Bench) -> Iterator[tuple[str, Lines, str, Callable[[], int]]]:
    light, heavy, tops = (
        [bench.dice.randint(1, top) for _ in range(count)] for count, top in [(800, 300), (40, 10**9), (18, 10**12)]
    )
    names, half = [f"x{i}" for i in range(50)], sum(tops) // 2
    yield "Table, 7×7 with sums of 8", table([8] * 7, 8), "Sorted needs", lambda: tables([8] * 7, 8)
    yield "Table of 0 and 1, 14×14 with sums of 5", table([5] * 14, 1), "Sorted needs", lambda: tables([5] * 14, 1)
    yield (
        "2,000 digits, any 3 in a row up to 14",
        windows(2000, 3, 14),
        "Transfer matrix in numpy",
        lambda: transfer(2000, 3, 14),
    )
    yield (
        "20,000 in up to 50 parts",
        ["0 <= " + " <= ".join(names), f"{plain(names)} = 20000"],
        "An array",
        lambda: partitions(20_000, 50),
    )
    yield (
        "800 dice of 1,200 faces",
        one_sum([1] * 800, [1199] * 800, "= 450000"),
        "Inclusion and exclusion",
        lambda: exclusion([1199] * 800, 450_000),
    )
    yield (
        "18 parts with caps up to 10^12",
        one_sum([1] * 18, tops, f"= {half}"),
        "Inclusion and exclusion",
        lambda: exclusion(tops, half),
    )
    yield (
        "Subsets of 800 weights up to 300",
        one_sum(light, [1] * 800, "= 60000"),
        "An array in numpy",
        lambda: subsets(light, 60_000),
    )
    yield (
        "Subsets of 40 weights up to 10^9",
        one_sum(heavy, [1] * 40, "<= 10^10"),
        "Two halves in numpy",
        lambda: halves(heavy, 10**10),
    )


def beside_scripts(bench: Bench) -> Table:
    yield ["System", "sumgrid", "Script", "Its time", "Ratio"]
    for name, lines, method, script in cases(bench):
        bench.input.write_text("\n".join(lines))
        ours, theirs = bench.sumgrid(f"sums count --mod {MODULUS}", runs=5), timed(lambda: script() % MODULUS)  # noqa: B023
        agree(ours, theirs)
        yield [name, str(ours), method, str(theirs), ratio(theirs, ours)]


def growth(bench: Bench) -> Table:
    verbs = [f"count --mod {MODULUS}", "solve", "analyze"]
    yield [f"{SIZES[0]:,} and {SIZES[1]:,} variables", *(f"`{verb.split()[0]}`" for verb in verbs), "Memory of `count`"]
    shapes: dict[str, Callable[[int, int], str]] = {
        "Chain": lambda i, _: f"2x{i} + 3x{i - 1} <= 30",
        "Star": lambda i, _: f"2x{i} + {1 + i % 3}x0 <= 17",
        "Windows of 3": lambda i, size: f"x{i - 1} + x{i} + x{min(i + 1, size - 1)} <= 14",
        "Strip, 2 wide": lambda i, _: f"2x{i} + x{i - 1} <= 20; x{i} + x{max(i - 2, 0)} >= 4",
        "Ring": lambda i, size: f"2x{i} + x{i % (size - 1) + 1} >= 9",
        "One sum": lambda i, size: f"x0 + x1 + ... + x{size - 1} = {3 * size}" * (i == 1),
    }
    for name, line in shapes.items():
        figures = []
        for size in SIZES:
            lines = [*(f"0 <= x{i} <= 9" for i in range(size)), *(line(i, size) for i in range(1, size))]
            bench.dice.shuffle(lines)
            bench.input.write_text("\n".join(lines))
            figures.append([*(str(bench.sumgrid(f"sums {verb}")) for verb in verbs), bench.memory(f"sums {verbs[0]}")])
        yield [name, *map(", ".join, zip(*figures, strict=True))]
