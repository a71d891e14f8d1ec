"""The language: expanding indices, choices beside encodings by hand, and questions about an expression."""

import itertools
import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from json import loads

import peers
from timing import Bench, Table, Timed, agree, ratio, total

SMOOTH = """a[i,j] in 0..3 for i in 1..n, j in 1..5
|a[i,j] - a[i+1,j]| <= 1 for i in 1..n-1, j in 1..5
|a[i,j] - a[i,j+1]| <= 1 for i in 1..n, j in 1..4"""
PARTITIONS = """p[i,j] in 0..6 for i, j in 1..6
p[i,j] >= p[i+1,j], p[j,i] >= p[j,i+1] for i in 1..5, j in 1..6"""
LATIN = """x[i,j] in 1..5 for i, j in 1..5
alldifferent(x[i,j] for j in 1..5), alldifferent(x[j,i] for j in 1..5) for i in 1..5"""
QUEENS = """q[i] in 1..10 for i in 1..10
q[i] != q[j], |q[i] - q[j]| != j - i for i, j in 1..10 if i < j"""
DRAWS = 10


def run(bench: Bench, text: str, arguments: str, runs: int = 3) -> Timed:
    bench.input.write_text(text)
    return bench.sumgrid(arguments, runs)


def colourings(length: int, width: int, colours: int) -> list[str]:
    """Of a grid: with `!=`, with a switch on each edge, and with an indicator for each colour."""

    def edges(rule: Callable[[str, str, str], str], more: str = "") -> str:
        down = f"{rule('i,j', 'i+1,j', 'd[i,j]')} for i in 1..{length - 1}, j in 1..{width}{more}"
        return f"{down}\n{rule('i,j', 'i,j+1', 'r[i,j]')} for i in 1..{length}, j in 1..{width - 1}{more}"

    cells, each = f"for i in 1..{length}, j in 1..{width}", f", c in 1..{colours}"
    ranges = f"x[i,j] in 1..{colours} {cells}\n"
    return [
        ranges + edges(lambda a, b, _: f"x[{a}] != x[{b}]"),
        ranges + edges(lambda a, b, s: f"{s} in 0..1, 1 <= x[{a}] - x[{b}] + {colours}*{s} < {colours}"),
        f"x[i,j,c] >= 0 {cells}{each}\nsum(x[i,j,c] for c in 1..{colours}) = 1 {cells}\n"
        + edges(lambda a, b, _: f"x[{a},c] + x[{b},c] <= 1", each),
    ]


def notation(bench: Bench) -> Table:
    yield ["Work", "sumgrid", "By hand", "Its time", "Ratio"]
    pairs = itertools.product(range(1, 1001), repeat=2)
    texts = "x[i] <= x[j] + 3 for i, j in 1..1000", "\n".join(f"x[{i}] <= x[{j}] + 3" for i, j in pairs)
    ours, theirs = (run(bench, text, "difference solve") for text in texts)
    agree(ours, theirs)
    yield ["Solve a million constraints", str(ours), "Written out", str(theirs), ratio(theirs, ours)]

    ours = run(bench, SMOOTH, "difference count --let n=1..210")
    alone = [bench.sumgrid(f"difference count --let n={size}", runs=1) for size in range(1, 211)]
    assert [line.split()[1] for line in ours.text.splitlines()] == [term.text.strip() for term in alone]
    theirs = total(alone)
    yield ["210 terms of smooth n×5 arrays", str(ours), "A process for each", str(theirs), ratio(theirs, ours)]

    for length, width, colours in (10, 10, 3), (30, 6, 4), (20, 4, 8):
        ours, *by_hand = (run(bench, text, "sums count") for text in colourings(length, width, colours))
        agree(ours, *by_hand)
        theirs, name = min(zip(by_hand, ["Switches", "Indicators"], strict=True), key=lambda it: it[0].seconds)
        yield [f"A {length}×{width} grid in {colours} colours", str(ours), name, str(theirs), ratio(theirs, ours)]

    for name, text, count in ("5×5 Latin squares", LATIN, 161280), ("10 queens", QUEENS, 724):
        ours = run(bench, text, "sums count")
        assert int(ours.text) == count
        yield [name, str(ours), "", "", ""]

    ours = run(bench, PARTITIONS, "difference marginals --of sum(p) --json")
    macmahon = math.prod(Fraction(r + c + 7, r + c + 1) for r, c in itertools.product(range(6), repeat=2))
    assert (int(loads(ours.text)["count"]), loads(ours.text)["means"]) == (macmahon, {"sum(p)": "108"})
    yield ["6×6×6 plane partitions by volume", str(ours), "", "", ""]


def knapsack(bench: Bench, worth: Callable[[int], int]) -> peers.Programme:
    weights = [bench.dice.randint(1, 1000) for _ in range(100)]
    return peers.Programme(1, [(list(enumerate(weights)), sum(weights) // 2)], list(map(worth, weights)))


def programmes(bench: Bench) -> Iterator[tuple[str, Callable[[], peers.Programme]]]:
    between = bench.dice.randint

    def differences() -> peers.Programme:
        rows = [([(i, 1), (j, -1)], between(1, 9)) for i, j in itertools.permutations(range(50), 2)]
        return peers.Programme(18, rows, [between(-9, 9) for _ in range(50)])

    yield "Knapsacks of 100 items, with any worth", lambda: knapsack(bench, lambda _: between(1, 1000))
    yield "The same, with a worth near the weight", lambda: knapsack(bench, lambda it: max(1, it + between(-100, 100)))
    yield "The same, with the weight plus 100", lambda: knapsack(bench, lambda it: it + 100)
    yield "50 variables with a difference on every pair", differences


def best(bench: Bench) -> Table:
    yield [f"{DRAWS} of each", "sumgrid", "CP-SAT", "Ratio", "Those that CP-SAT wins"]
    for name, draw in programmes(bench):
        races = []
        for programme in (draw() for _ in range(DRAWS)):
            objective = "+".join(f"{weight}*x{index}" for index, weight in enumerate(programme.objective))
            found = run(bench, str(programme), f"sums solve --json --maximize {objective}")
            ours = Timed(str(loads(found.text)["value"]), found.seconds)
            races.append((ours, peers.cp_sat_best(programme, bench.patience)))
            agree(*races[-1])
        ours, theirs = map(total, zip(*races, strict=True))
        lost = sum(own.seconds > other.seconds for own, other in races)
        yield [name, str(ours), str(theirs), ratio(theirs, ours), str(lost)]
