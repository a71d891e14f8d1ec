"""Fisher's exact test beside R's fisher.test, with 100 times its default workspace."""

import math
import random
import subprocess

from timing import Bench, Table, Timed, ratio, total

PATIENCE = 10
SHAPES = [(2, 15, 40), (2, 12, 50), (2, 6, 200), (3, 3, 400), (3, 5, 50), (4, 4, 50), (5, 5, 30), (6, 6, 25)]
"""Rows, columns, and the cases in the first table. Each further one has twice as many."""
ASSOCIATION = 2
"""With association, the cells along a diagonal are expected to have about so many standard deviations more."""
MOST_DOUBLINGS = 8

# R is started once for each table, and only the call is timed. The first call loads what it needs.
SCRIPT = """
counts <- as.matrix(read.table(file("stdin")))
invisible(fisher.test(matrix(1:6, 2)))
start <- Sys.time()
p <- fisher.test(counts, workspace = 2e7)$p.value
cat(sprintf("%.12g %.6f", p, as.numeric(Sys.time() - start, units = "secs")))
"""


def drawn(rows: int, columns: int, cases: int, is_associated: bool, dice: random.Random) -> str:
    cells = [(row, column) for row in range(rows) for column in range(columns)]
    extra = is_associated * ASSOCIATION / math.sqrt(cases / len(cells))
    chosen = dice.choices(cells, [1 + extra * (column % rows == row) for row, column in cells], k=cases)
    return "".join(" ".join(str(chosen.count((row, at))) for at in range(columns)) + "\n" for row in range(rows))


def in_r(table: str) -> Timed:
    """A failure counts as giving up."""
    try:
        done = subprocess.run(
            ["Rscript", "-e", SCRIPT], input=table, text=True, capture_output=True, timeout=PATIENCE + 0.5, check=False
        )
    except subprocess.TimeoutExpired:
        return Timed(None, PATIENCE)
    if done.returncode:
        assert "FEXACT" in done.stderr or done.returncode < 0, done
        return Timed(None, PATIENCE)
    p, seconds = done.stdout.split()
    return Timed(p, float(seconds))


def in_sumgrid(bench: Bench, table: str) -> Timed:
    bench.input.write_text(table)
    run = bench.sumgrid("sums fisher", runs=1)
    return bench.sumgrid("sums fisher") if run.seconds < 0.3 else run


def beside_r(bench: Bench) -> Table:
    """Doubles the cases until each gives up. The times are those of the tables that both answer."""
    yield ["Table", "Association", "Both answer", "sumgrid", "R", "Ratio", "Worst", "sumgrid gives up", "R gives up"]
    hasty, everything = Bench(bench.folder, bench.seed, PATIENCE), []

    def summary(pairs: list[tuple[Timed, Timed]]) -> list[str]:
        if not pairs:
            return ["0", "", "", "", ""]
        theirs, ours = map(total, zip(*pairs, strict=True))
        worst = min(pairs, key=lambda pair: pair[0].seconds / pair[1].seconds)
        return [str(len(pairs)), str(ours), str(theirs), ratio(theirs, ours), ratio(*worst)]

    for rows, columns, first in SHAPES:
        for is_associated in False, True:
            pairs = []
            ends: dict[str, str] = {}
            for cases in (first << doublings for doublings in range(MOST_DOUBLINGS + 1)):
                table = drawn(rows, columns, cases, is_associated, bench.dice)
                ours = in_sumgrid(hasty, table)
                theirs = Timed(None, PATIENCE) if "R" in ends else in_r(table)
                if theirs.answer is None:
                    ends.setdefault("R", f"{cases:,}")
                if ours.answer is None:
                    ends["sumgrid"] = f"{cases:,}"
                    break
                if theirs.answer is not None:
                    # R merges probabilities that are close, so its later digits differ.
                    p = float(ours.text.split()[-1])
                    assert math.isclose(p, float(theirs.text), rel_tol=1e-4), (table, p, theirs.text)
                    pairs.append((theirs, ours))
            everything += pairs
            limits = [ends.get(name, f"beyond {cases:,}") for name in ("sumgrid", "R")]
            yield [f"{rows}×{columns}", "yes" if is_associated else "no", *summary(pairs), *limits]
    yield ["All", "", *summary(everything), "", ""]
