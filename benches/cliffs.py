"""Hunts for cliffs: runs every verb on random systems, and reports the worst of each kind.

To look at one that it names: `python3 -c "import families; print(families.drawn('Thin', 1007))"`.
"""

import json
import re
import subprocess
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import families
from timing import STOPPED, SUMGRID, Bench, Table, Timed, two_digits

SYSTEMS = 60
PATIENCE = 5
# Below these, a ratio only shows the cost of starting.
LEAST_WORK, LEAST_SECONDS = 100_000, 0.005
# About what it takes to write a byte of a long number, which is left out of the other verbs' times.
PER_BYTE = 10e-9
VERBS = {"solve": [], "analyze": [], "sample": ["--seed=1"], "marginals": []}
COLUMNS = ["count", "work", *VERBS]


@dataclass
class Run:
    seconds: float
    # `None` if it was stopped or refused.
    report: dict[str, Any] | None
    is_stopped: bool
    printed: int

    @property
    def work(self) -> int:
        assert self.report is not None
        return max(LEAST_WORK, sum(it["work"] for part in self.report["stats"] for it in part["methods"]))


def run(bench: Bench, verb: str, *options: str, patience: float = PATIENCE) -> Run:
    limits = ["--threads=1", "--max-memory=1GiB", f"--timeout={patience:.3f}"]
    start = time.perf_counter()
    done = subprocess.run(
        [SUMGRID, "sums", verb, bench.input, "--json", *limits, *options], capture_output=True, check=False
    )
    seconds, is_stopped = time.perf_counter() - start, done.returncode == STOPPED
    assert done.returncode <= 1 or is_stopped or b"a million values" in done.stderr, done
    return Run(
        max(seconds, LEAST_SECONDS),
        json.loads(done.stdout) if done.returncode <= 1 else None,
        is_stopped,
        len(done.stdout),
    )


def methods() -> list[str]:
    listed = subprocess.run([SUMGRID, "sums", "count", "--method=?"], capture_output=True, text=True, check=False)
    return re.split(r"the methods are |\n", listed.stderr)[1].split(", ")


def verify(bench: Bench, count: int, reports: dict[str, Any]) -> None:
    for verb in "solve", "sample":
        if verb in reports:
            assert (reports[verb]["solution"] is None) == (count == 0)
            answer = bench.folder / "answer"
            answer.write_text(json.dumps(reports[verb]))
            assert (
                count == 0
                or subprocess.run(
                    [SUMGRID, "sums", "check", bench.input, answer], capture_output=True, check=False
                ).returncode
                == 0
            )
    if "analyze" in reports:
        assert reports["analyze"]["verdict"] == ["none", "unique", "several"][min(count, 2)]
    for name, counts in reports.get("marginals", {}).get("marginals", {}).items():
        assert sum(map(int, counts.values())) == count
        if "analyze" in reports:
            assert list(map(int, reports["analyze"]["ranges"][name])) == [min(map(int, counts)), max(map(int, counts))]


def findings(bench: Bench, names: list[str], wins: Counter[str]) -> Iterator[tuple[str, float]]:
    """The seconds of the count, its work beside the best method's, and each other verb's time in counts."""
    whole = run(bench, "count", "--stats")
    yield "count", whole.seconds
    if whole.report is None:
        return
    wins.update({part["method"] for part in whole.report["stats"]})
    alone = (run(bench, "count", "--stats", f"--method={name}", patience=2 * whole.seconds) for name in names)
    finished = [whole, *(it for it in alone if it.report is not None)]
    assert len({it.report["count"] for it in finished if it.report}) == 1
    yield "work", whole.work / min(it.work for it in finished)
    others = {verb: run(bench, verb, *options) for verb, options in VERBS.items()}
    verify(bench, int(whole.report["count"]), {verb: it.report for verb, it in others.items() if it.report})
    for verb, it in others.items():
        if it.report or it.is_stopped:
            yield verb, max(it.seconds - it.printed * PER_BYTE, 0) / whole.seconds


def hunt(bench: Bench) -> Table:
    yield [
        f"The worst of {SYSTEMS}, and its number",
        "`count`",
        "Work beside the best method",
        *(f"`{verb}`" for verb in VERBS),
        "Winners",
    ]
    names = methods()
    for kind in families.KINDS:
        wins: Counter[str] = Counter()
        worst = dict.fromkeys(COLUMNS, (0.0, 0))
        for seed in range(1000 * bench.seed, 1000 * bench.seed + SYSTEMS):
            bench.input.write_text(families.drawn(kind, seed))
            for column, figure in findings(bench, names, wins):
                worst[column] = max(worst[column], (figure, seed))
        seconds, seed = worst.pop("count")
        winners = ", ".join(f"`{name}` {times}" for name, times in wins.most_common())
        slowest = Timed(None if seconds >= PATIENCE else "", seconds)
        ratios = (f"{two_digits(figure)}× ({number})" for figure, number in worst.values())
        yield [kind, f"{slowest} ({seed})", *ratios, winners]
