"""Runs commands and peers against the clock, and words the results."""

import json
import multiprocessing
import random
import resource
import subprocess
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
SUMGRID = str(ROOT / "target/release/sumgrid")
NO, STOPPED = 1, 3
PEER_MEMORY = 8 << 30
UNITS = [(1e6, "µs"), (1e3, "ms")]

Table = Iterator[list[str]]
"""A header, then rows."""


def two_digits(amount: float) -> str:
    """Runs differ too much for a third to mean anything."""
    rounded = float(f"{amount:.2g}")
    return f"{rounded:,.0f}" if rounded >= 10 else f"{rounded:#.2g}"


@dataclass
class Timed:
    """What a run printed, or None if it was given up after `seconds`."""

    answer: str | None
    seconds: float

    @property
    def text(self) -> str:
        assert self.answer is not None, "the run did not finish"
        return self.answer

    def __str__(self) -> str:
        scale, unit = next(((scale, unit) for scale, unit in UNITS if self.seconds * scale < 995), (1, "s"))
        amount = f"{two_digits(self.seconds * scale)} {unit}"
        return amount if self.answer is not None else f"over {amount}"


def timed(work: Callable[[], object]) -> Timed:
    start = time.perf_counter()
    result = work()
    seconds = time.perf_counter() - start
    return Timed(str(result), seconds)


def total(runs: Iterable[Timed]) -> Timed:
    runs = list(runs)
    return Timed("" if all(run.answer is not None for run in runs) else None, sum(run.seconds for run in runs))


def best_in_turns(rounds: int, *rivals: Callable[[], Timed]) -> list[Timed]:
    """Each rival's best run. Taking turns exposes all of them to the same changes in the machine's load."""
    best = [rival() for rival in rivals]
    for _ in range(rounds - 1):
        best = [min(known, rival(), key=lambda run: run.seconds) for known, rival in zip(best, rivals, strict=True)]
    return best


def ratio(theirs: Timed, ours: Timed) -> str:
    figure = f"{two_digits(theirs.seconds / ours.seconds)}×"
    if theirs.answer is None:
        return "unknown" if ours.answer is None else f"over {figure}"
    return "loses" if ours.answer is None else figure


class Bench:
    def __init__(self, folder: Path, seed: int, patience: float) -> None:
        self.folder, self.seed, self.patience = folder, seed, patience
        self.dice = random.Random(seed)
        self.input = folder / "input"

    def command(self, words: list[str], runs: int = 3) -> Timed:
        """The best time of a whole process that reads `self.input` and writes to a file."""
        output, times = self.folder / "output", []
        for _ in range(runs):
            with self.input.open() as source, output.open("w") as sink:
                start = time.perf_counter()
                done = subprocess.run(words, stdin=source, stdout=sink, stderr=subprocess.PIPE, check=False)
                times.append(time.perf_counter() - start)
            if done.returncode == STOPPED:
                return Timed(None, times[-1])
            assert done.returncode == 0 or (done.returncode == NO and words[0] == SUMGRID), done
        return Timed(output.read_text(), min(times))

    def sumgrid(self, arguments: str, runs: int = 3, threads: int = 1) -> Timed:
        return self.command([SUMGRID, *arguments.split(), f"--threads={threads}", f"--timeout={self.patience}"], runs)

    def inside(self, verb: str) -> list[tuple[Timed, Any]]:
        """The times and results of `inside.rs` on `self.input`."""
        manifest = f"--manifest-path={ROOT}/Cargo.toml"
        cargo = ["cargo", "bench", "--quiet", "--no-default-features", manifest, "--bench=inside", "--", verb]
        lines = (line.split(" ", 1) for line in self.command(cargo, runs=1).text.splitlines())
        return [(Timed("", float(seconds)), json.loads(report)) for seconds, report in lines]

    def memory(self, arguments: str, threads: int = 1) -> str:
        """Peak resident memory. GNU time starts the process, because a child of Python inherits Python's peak."""
        report = self.folder / "peak"
        self.command(["time", "-f%M", f"-o{report}", SUMGRID, *arguments.split(), f"--threads={threads}"], runs=1)
        return f"{two_digits(int(report.read_text()) * 1024 / 1e6)} MB"

    def peer(self, count: Callable[[], Timed]) -> Timed:
        """Runs a counter that has no time limit of its own in a process that can be ended."""
        receiver, sender = multiprocessing.Pipe(duplex=False)

        def work() -> None:
            resource.setrlimit(resource.RLIMIT_AS, (PEER_MEMORY, PEER_MEMORY))
            sender.send(count())

        process = multiprocessing.get_context("fork").Process(target=work)
        process.start()
        sender.close()
        # The extra time is for building the model, which is not counted.
        result: Timed = receiver.recv() if receiver.poll(self.patience + 2) else Timed(None, self.patience)
        process.kill()
        process.join()
        return result


def agree(*counts: Timed) -> None:
    answers = {count.answer.strip() for count in counts if count.answer is not None}
    assert len(answers) <= 1, f"the counts differ: {answers}"
