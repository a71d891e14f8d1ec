"""The ranges of a published table's hidden cells, beside a linear programme for each end."""

import json
import math
import time
from functools import partial

import numpy as np
from scipy import optimize, sparse

from timing import Bench, Table, Timed, ratio

HIDDEN = 0.2
ROW_GROUP, COLUMN_GROUP = 10, 4
CASES = [
    (50, 10, 0, 5, 60),
    (100, 12, 1, 5, 60),
    (100, 12, 1, 5, 100_000),
    (100, 12, 2, 5, 60),
    (300, 40, 0, 1, 100_000),
    (300, 40, 1, 5, 100_000),
    (150, 150, 0, 100, 100_000),
]
"""Rows, columns, the ways in which it has subtotals, the rounding, and the greatest cell."""

Axis = list[tuple[str, range]]
"""The name of each line, and the inner lines that it takes in."""


def axis(size: int, group: int | None) -> Axis:
    lines: Axis = []
    for at in range(size):
        lines.append((f"Kind {at}", range(at, at + 1)))
        if group and (at + 1) % group == 0:
            lines.append(("Subtotal", range(at + 1 - group, at + 1)))
    return [*lines, ("Total", range(size))]


def sums(lines: Axis) -> sparse.csr_array:
    """A row for each total, which is 0 if that adds up."""
    inner = [at for at, (name, _) in enumerate(lines) if name.startswith("Kind")]
    rows = [
        [(at in inner and own[0] in parts) - (at == total) for at, (_, own) in enumerate(lines)]
        for total, (_, parts) in enumerate(lines)
        if total not in inner
    ]
    return sparse.csr_array(rows)


def highs(rows: Axis, columns: Axis, figures: list[int | None], rounding: int) -> Timed:
    across = sparse.kron(sparse.eye_array(len(rows)), sums(columns))
    equations = sparse.vstack([across, sparse.kron(sums(rows), sparse.eye_array(len(columns)))]).tocsr()
    bounds = [(0, None) if it is None else (max(0, it - rounding // 2), it + rounding // 2) for it in figures]
    solve = partial(optimize.linprog, A_eq=equations, b_eq=np.zeros(equations.shape[0]), bounds=bounds)
    start = time.perf_counter()
    units = (np.eye(1, len(figures), at)[0] for at, figure in enumerate(figures) if figure is None)
    ends = [[math.ceil(solve(unit).fun - 1e-6), math.floor(1e-6 - solve(-unit).fun)] for unit in units]
    return Timed(json.dumps(ends), time.perf_counter() - start)


def beside_highs(bench: Bench) -> Table:
    yield ["Table", "Subtotals", "Rounded to", "Cells up to", "Hidden", "sumgrid", "HiGHS", "Ratio"]
    for height, width, ways, rounding, top in CASES:
        rows, columns = axis(height, ROW_GROUP if ways else None), axis(width, COLUMN_GROUP if ways > 1 else None)
        cells = np.array([[bench.dice.randint(0, top) for _ in range(width)] for _ in range(height)])
        text, figures = ",".join(["Area", *(name for name, _ in columns)]), []
        for name, own_rows in rows:
            text += f"\n{name}"
            for heading, own_columns in columns:
                value = int(cells[np.ix_(own_rows, own_columns)].sum())
                is_hidden = name.startswith("Kind") and heading.startswith("Kind") and bench.dice.random() < HIDDEN
                figures.append(None if is_hidden else (value + rounding // 2) // rounding * rounding)
                text += ",x" if is_hidden else f",{figures[-1]}"
        bench.input.write_text(text)
        ours = bench.sumgrid(f"sums analyze --table --round {rounding} --json")
        theirs = bench.peer(partial(highs, rows, columns, figures, rounding))
        ranges = list(json.loads(ours.text)["ranges"].values())
        assert theirs.answer is None or json.loads(theirs.text) == ranges
        shape = [f"{height}×{width}", ["none", "rows", "both ways"][ways], str(rounding), f"{top:,}"]
        yield [*shape, f"{len(ranges):,}", str(ours), str(theirs), ratio(theirs, ours)]
