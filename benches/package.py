"""The Python package: what a call costs, and a hard count on a Dask cluster."""

import collections
import heapq
import random
import signal
import threading
import time
from collections.abc import Callable
from functools import partial

import numpy
import sumgrid
from distributed import Client

import peers
import systems
from boards import contest_text, is_solution, rows_text
from pinemi import CP_SAT_BOARDS, published_like
from timing import Bench, Table, Timed, agree, best_in_turns, ratio, timed, total

# A dense system of this size takes long enough to be worth splitting.
HARD = 60
WORKERS = 100


def calls(bench: Bench) -> Table:
    yield ["A board of 10×10", "From Python", "Comparison"]
    rows = published_like(bench.seed)
    array, boards = numpy.array(rows), list(map(sumgrid.pinemi.Board, rows))
    solutions = sumgrid.pinemi.solve_many(array).tolist()
    assert all(map(is_solution, rows, solutions)) and solutions == [board.solve() for board in boards]

    def each(runs: int, work: Callable[[], object]) -> Timed:
        return Timed("", min(timed(work).seconds for _ in range(runs)) / len(rows))

    bench.input.write_text(contest_text(list(map(rows_text, rows))))

    def inside() -> Timed:
        [(run, solved)] = bench.inside("pinemi")
        assert solved == len(rows)
        return Timed("", run.seconds / len(rows))

    engine, many, single = best_in_turns(
        10,
        inside,
        partial(each, 20, lambda: len(sumgrid.pinemi.solve_many(array))),
        partial(each, 3, lambda: collections.deque((board.solve() for board in boards), 0)),
    )
    yield ["`solve_many`", str(many), f"{ratio(many, engine)} as long as the Rust library"]
    peer = total(peers.cp_sat(board, 1, bench.patience) for board in rows[:CP_SAT_BOARDS])
    peer.seconds /= CP_SAT_BOARDS
    yield ["`Board.solve()`", str(single), f"{ratio(peer, single)} as fast as CP-SAT"]


def interrupt(bench: Bench) -> Table:
    yield ["Ctrl-C in", "Slowest of 5"]
    dense = sumgrid.difference.System.parse(systems.dense(90, bench.dice).text())
    order = sumgrid.difference.System.parse(systems.box_order(150, 150, cap=150).text())
    jobs: dict[str, Callable[[], object]] = {
        "`count` of a dense system, on two threads": partial(dense.count, threads=2),
        "`sample` of plane partitions": order.sample,
        "`count` of an empty board": sumgrid.pinemi.Board(numpy.full((30, 30), -1), total=60).count,
        "`generate`": partial(sumgrid.pinemi.generate, 10**6, size=20),
    }

    # A process that was started in the background ignores it.
    signal.signal(signal.SIGINT, signal.default_int_handler)

    def delay(job: Callable[[], object], wait: float) -> float:
        due = time.perf_counter() + wait
        threading.Timer(wait, signal.raise_signal, [signal.SIGINT]).start()
        try:
            job()
        except KeyboardInterrupt:
            return time.perf_counter() - due
        raise AssertionError("the job ended by itself")

    for name, job in jobs.items():
        yield [name, str(Timed("", max(delay(job, wait) for wait in (0.1, 0.3, 0.7, 1.5, 3))))]


def hard(bench: Bench) -> sumgrid.difference.System:
    return sumgrid.difference.System.parse(systems.dense(HARD, bench.dice).text())


def cluster(bench: Bench) -> Table:
    yield ["64 parts", "One worker", "Two workers", "Gain"]
    system, runs = hard(bench), []
    for workers in 1, 2:
        with Client(n_workers=workers, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as client:
            runs.append(timed(partial(system.count, executor=client)))
    agree(*runs)
    yield [f"Dense, {HARD} variables", *map(str, runs), ratio(*runs)]


def parts(bench: Bench) -> Table:
    yield ["System", "Parts", "`split`", "Longest part", "Work beside the whole", f"Gain from {WORKERS} workers"]
    wide = sumgrid.difference.System.parse(systems.dense(12, random.Random(bench.seed), unit=10**6).text())
    for name, system in (f"Dense, {HARD} variables", hard(bench)), ("Dense, 12 variables, ranges near 10^7", wide):
        whole = timed(partial(system.count, threads=1))
        for most in 16, 256:
            start = time.perf_counter()
            pieces = system.split(most)
            split = Timed("", time.perf_counter() - start)
            runs = [timed(partial(piece.count, threads=1)) for piece in pieces]
            assert sum(int(run.text) for run in runs) == int(whole.text)
            # Each part in turn goes to the worker that is free first.
            free = [split.seconds] * WORKERS
            for run in runs:
                heapq.heapreplace(free, free[0] + run.seconds)
            longest = max(runs, key=lambda run: run.seconds)
            work, gain = ratio(total([split, *runs]), whole), ratio(whole, Timed("", max(free)))
            yield [name, str(most), str(split), str(longest), work, gain]
