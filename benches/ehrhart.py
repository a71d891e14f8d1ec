"""Quasi-polynomials and volumes beside Normaliz and barvinok, and the linear extensions of random posets."""

import itertools
import json
import re
import subprocess
from collections.abc import Iterator
from fractions import Fraction
from functools import partial

import peers
from timing import Bench, Table, Timed, ratio, timed

Row = tuple[list[int], str, int]
"""The weights of variables that are not negative, `=` or `>=`, and the multiple of n on the right."""

PATIENCE = 30
TERMS = 300
TIMED_OUT = "124"


def squares(side: int, *, diagonals: bool) -> list[Row]:
    lines = [[r * side + c for c in range(side)] for r in range(side)]
    lines += [list(line) for line in zip(*lines, strict=True)]
    lines += [[i * (side + 1) for i in range(side)], [(i + 1) * (side - 1) for i in range(side)]] * diagonals
    return [([int(cell in line) for cell in range(side * side)], "=", 1) for line in lines]


def condorcet(candidates: int) -> list[Row]:
    """The profiles in which the first candidate loses to no other."""
    orders = list(itertools.permutations(range(candidates)))
    duels = ([1 if it.index(0) < it.index(rival) else -1 for it in orders] for rival in range(1, candidates))
    return [([1] * len(orders), "=", 1), *((duel, ">=", 0) for duel in duels)]


def flows(nodes: int) -> list[Row]:
    """Those from the first node to the last of a complete acyclic graph: the polytope of Chan, Robbins and Yuen."""
    arcs = list(itertools.combinations(range(nodes), 2))
    return [([(tail == at) - (head == at) for tail, head in arcs], "=", int(at == 0)) for at in range(nodes - 1)]


def hypersimplex(size: int) -> list[Row]:
    caps = [([-int(at == capped) for at in range(size)], ">=", -1) for capped in range(size)]
    return [([1] * size, "=", size // 2), *caps]


def metrics(points: int) -> list[Row]:
    """The metric polytope, each of whose vertices lies on many facets."""
    pairs, rows = list(itertools.combinations(range(points), 2)), []
    for triangle in itertools.combinations(range(points), 3):
        sides = list(itertools.combinations(triangle, 2))
        rows += [([(pair in sides) - 2 * (pair == side) for pair in pairs], ">=", 0) for side in sides]
        rows.append(([-(pair in sides) for pair in pairs], ">=", -2))
    return rows


def cases() -> Iterator[tuple[str, list[Row]]]:
    for side in 4, 5:
        yield f"Birkhoff polytope, {side}×{side}", squares(side, diagonals=False)
    for side in 4, 5:
        yield f"Magic squares, {side}×{side}", squares(side, diagonals=True)
    yield "Condorcet winner, 4 candidates", condorcet(4)
    yield "Change in 8 coins", [([1, 2, 5, 10, 20, 50, 100, 200], "=", 1)]
    yield "Partitions into at most 12 parts", [(list(range(1, 13)), "=", 1)]
    yield "Hypersimplex, 12 variables", hypersimplex(12)
    for nodes in 8, 9:
        yield f"Flows on {nodes} nodes", flows(nodes)
    yield "Metric polytope, 5 points", metrics(5)


def constraints(rows: list[Row]) -> list[str]:
    sums = (" + ".join(f"{weight}*x{at}" for at, weight in enumerate(row[0]) if weight) for row in rows)
    lines = [f"{left} {sign} {slope}*n".replace("+ -", "- ") for left, (_, sign, slope) in zip(sums, rows, strict=True)]
    return [f"x{at} >= 0" for at in range(len(rows[0][0]))] + lines


def normaliz(bench: Bench, rows: list[Row], goal: str) -> Timed:
    """Its report on the cone over the polytope."""
    size, source = len(rows[0][0]) + 1, bench.folder / "cone.in"
    lines = [f"amb_space {size}", "nonnegative", "grading", f"unit_vector {size}"]
    for kind, sign in ("equations", "="), ("inequalities", ">="):
        chosen = [" ".join(map(str, [*weights, -slope])) for weights, own, slope in rows if own == sign]
        lines += [f"{kind} {len(chosen)}", *chosen] * bool(chosen)
    source.write_text("\n".join([*lines, goal, "NoGradingDenom", ""]))
    command = ["timeout", str(PATIENCE), "normaliz", "-x=1", str(source)]
    run = timed(lambda: subprocess.run(command, check=False).returncode)
    if run.answer == TIMED_OUT:
        return Timed(None, PATIENCE)
    assert run.answer == "0"
    return Timed(source.with_suffix(".out").read_text(), run.seconds)


def terms(numerator: list[str], denominator: list[int]) -> list[int]:
    series = [*map(int, numerator), *[0] * TERMS][:TERMS]
    for step in denominator:
        for at in range(step, TERMS):
            series[at] += series[at - step]
    return series


def found(pattern: str, report: Timed) -> tuple[str, ...]:
    match = re.search(pattern, report.text)
    assert match, report.text
    return match.groups()


def formulas(bench: Bench) -> Table:
    yield ["System", "Degree", "Period", "sumgrid", "Normaliz", "Ratio", "barvinok", "Ratio"]
    patient = Bench(bench.folder, bench.seed, PATIENCE)
    for name, rows in cases():
        bench.input.write_text("\n".join(constraints(rows)))
        ours = patient.sumgrid("sums polynomial --in n")
        record = json.loads(patient.sumgrid("sums polynomial --in n --json", runs=1).text)
        counts, theirs = terms(**record["series"]), normaliz(bench, rows, "HilbertSeries")
        assert counts[-1] == int(bench.sumgrid(f"sums count --let n={TERMS - 1} --method cones", runs=1).text)
        if theirs.answer:
            numerator, factors = found(r"Hilbert series:\n(.*)\n.*\n(.*)", theirs)
            powers = (map(int, pair) for pair in re.findall(r"(\d+): *(\d+)", factors))
            assert counts == terms(numerator.split(), [step for step, times in powers for _ in range(times)])
        function = patient.peer(partial(peers.barvinok_polynomial, len(rows[0][0]), constraints(rows), at=TERMS - 1))
        assert function.answer is None or int(function.answer) == counts[-1]
        shape = [str(len(record["constituents"][0]) - 1), f"{record['period']:,}"]
        yield [name, *shape, str(ours), str(theirs), ratio(theirs, ours), str(function), ratio(function, ours)]


def volumes(bench: Bench) -> Table:
    yield ["System", "sumgrid", "Normaliz", "Ratio"]
    larger = [("Birkhoff polytope, 6×6", squares(6, diagonals=False)), ("Flows on 10 nodes", flows(10))]
    for name, rows in [*(case for case in cases() if re.search("5×5|Condorcet|simplex|Metric", case[0])), *larger]:
        bench.input.write_text("\n".join(constraints(rows)))
        ours, theirs = bench.sumgrid("sums volume --in n --json"), normaliz(bench, rows, "Multiplicity")
        if ours.answer and theirs.answer:
            (multiplicity,) = found(r"multiplicity = (.*)", theirs)
            assert Fraction(json.loads(ours.text)["normalized_volume"]) == Fraction(multiplicity)
        yield [name, str(ours), str(theirs), ratio(theirs, ours)]


def extensions(bench: Bench) -> Table:
    yield ["Elements", "Relations of each", "Median", "Slowest of 15"]
    for size, relations in (50, 3), (50, 4), (50, 5), (60, 4):
        runs = []
        for _ in range(15):
            pairs = [
                it for it in itertools.combinations(range(size), 2) if bench.dice.random() < relations / (size - 1)
            ]
            lines = [f"0 <= x{at} <= n" for at in range(size)] + [f"x{low} <= x{high}" for low, high in pairs]
            bench.input.write_text("\n".join(lines))
            runs.append(bench.sumgrid("difference volume --in n", runs=1))
        runs.sort(key=lambda run: (run.answer is None, run.seconds))
        yield [str(size), str(relations), str(runs[len(runs) // 2]), str(runs[-1])]
