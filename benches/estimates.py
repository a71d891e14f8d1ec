"""Estimates beside ApproxMC, and coupling from the past beside numpy."""

import itertools
import json
import math
from collections.abc import Callable, Iterator
from functools import partial

import approximate
import puzzles
import scripts
import systems
from boards import BLANK, rows_text
from peers import Programme
from timing import Bench, Table, Timed, ratio, timed, total

Peer = Callable[[], Timed] | None


def cases(bench: Bench) -> Iterator[tuple[str, str, int, str, Peer]]:
    """The name, the family with its options, the error in percent, the text and the peer."""
    dice, pairs = bench.dice, list(itertools.permutations(range(50), 2))
    weighted = [(f"weights {least} to 9 on all pairs", least, pairs) for least in (1, 2, 5, 8)]
    sparse = [(f"{count} random constraints", 0, dice.sample(pairs, count)) for count in (100, 200, 500)]
    for name, least, linked in weighted + sparse:
        system = systems.System([18] * 50, [(i, j, dice.randint(least, 9)) for i, j in linked])
        yield f"50 variables, {name}", "difference", 1, system.text(), partial(approximate.difference, system)
    for terms in 5, 10, 20:
        programme = Programme.random(20, 20, terms, dice)
        yield f"20 variables, 20 rows of {terms} terms", "sums", 5, str(programme), partial(approximate.sums, programme)
    for height, width, largest in (20, 25, 1), (10, 10, 10), (10, 10, 1000), (10, 10, 10**6):
        table = puzzles.table(height, width, largest, dice)
        caps = [f"{puzzles.name(cell)} <= 1" for cell in table.planted if largest == 1]
        name = f"Table {height}×{width}, " + ("of 0 and 1" if largest == 1 else f"totals near {5 * largest:,}")
        yield name, "sums", 5, "\n".join([*table.constraints(), *caps]), None
    yield "Pinemi 10×10, no clues, total 20", "pinemi --total 20", 5, rows_text([[BLANK] * 10] * 10), None


def beside_approxmc(bench: Bench) -> Table:
    yield ["System", "Estimate", "Error", "sumgrid", "Memory", "Two threads", "ApproxMC"]
    patient = Bench(bench.folder, bench.seed, 3 * bench.patience)
    for name, arguments, error, text, peer in cases(bench):
        family, _, options = arguments.partition(" ")
        bench.input.write_text(text)
        command = f"{family} estimate {options} --error={error}% --seed={bench.seed} --json"
        ours, both = (patient.sumgrid(command, runs=2, threads=threads) for threads in (1, 2))
        assert ours.text == both.text
        found = json.loads(ours.text)
        count, theirs = int(found["estimate"]), peer and bench.peer(peer)
        # ApproxMC's default is a factor of 1.8, four times in five.
        assert not theirs or theirs.answer is None or 1 / 4 < int(theirs.answer) / count < 4
        digits = int(math.log10(count))
        figures = [f"{count / 10**digits:.3f}e{digits}", "exact" if found["confidence"] == 1 else f"{error}%"]
        yield [name, *figures, str(ours), bench.memory(command), str(both), str(theirs or "")]


def coupling(bench: Bench) -> Table:
    yield ["Plane partitions", "Draws", "sumgrid", "Memory", "numpy", "Ratio"]
    for side, draws in (20, 5), (40, 5), (100, 1):
        bench.input.write_text(systems.disguised(systems.box_order(side, side, cap=side).constraints(), bench.dice))
        command = f"difference sample -n {draws} --seed={bench.seed}"
        ours = bench.sumgrid(command, runs=2)
        assert len(ours.text.split("=")) == draws * side**2 + 1
        theirs = total(timed(partial(scripts.plane_partition, side, seed)) for seed in range(draws))
        yield [
            "×".join([str(side)] * 3),
            str(draws),
            str(ours),
            bench.memory(command),
            str(theirs),
            ratio(theirs, ours),
        ]
