"""The verb ``estimate``, which boards, systems and tables have."""

import math
from contextlib import closing
from typing import Any

from . import _native, _reports
from ._arguments import Size, seed_of, whole
from ._errors import Stopped
from ._progress import Advance, Progress, shown
from ._puzzle import Puzzle, Solution
from ._reports import Estimate
from ._spread import Executor, Order, gathered
from ._watched import Watcher, watched

_DEFAULT_RUNS = 16
_MOST_RUNS = 10_000
# Far from the seeds that a user would try next.
_SEED_STEP = 2**41 + 1

_Found = tuple[tuple[str, str], tuple[float, float] | None]


def estimate_once(job: tuple[Puzzle[Any], float, int], order: Order) -> _Found:
    puzzle, error, seed = job
    return _native.estimate(puzzle._native, error, seed, order.limits())


class Estimable(Puzzle[Solution]):
    """A puzzle whose count can be out of exact reach."""

    def estimate(
        self,
        *,
        error: float = 0.01,
        seed: int | None = None,
        executor: Executor | None = None,
        runs: int | None = None,
        progress: Progress = False,
        method: str | None = None,
        stats: Watcher = None,
        threads: int | None = None,
        timeout: float | None = None,
        max_memory: Size | None = None,
    ) -> Estimate:
        """The number of solutions, with a 99% interval that reaches at most ``error`` times as much to each side.

        Where an exact count comes as soon, that is given, unless ``method`` is "monte-carlo". A seed fixes the result,
        whatever the number of threads. It raises ``Stopped`` at a limit, with any wider interval as its ``estimate``,
        and also if no interval can be trusted.

        With ``executor``, a ``concurrent.futures.Executor`` or a Dask client, it pools so many independent ``runs``
        from there, by default 16. ``max_memory`` and ``threads`` are then for each. The other arguments are those of
        ``System.count``.
        """
        _native.expect_error(error)
        if executor is None and runs is not None:
            raise ValueError("runs needs an executor")
        if executor is not None and stats is not None:
            raise ValueError("stats is for an estimate without an executor")
        with shown(progress) as advance:
            if executor is not None:
                order = Order(timeout, max_memory, 1 if threads is None else threads, method)
                runs = _DEFAULT_RUNS if runs is None else whole("runs", runs, 1, _MOST_RUNS)
                return self._pooled(executor, order, runs, error, seed_of(seed), advance)
            with watched(method, stats, timeout, max_memory, threads, lambda done: done and advance(done)) as limits:
                try:
                    return _reports.estimate(_native.estimate(self._native, error, seed_of(seed), limits)[0])
                except Stopped as stop:
                    so_far = _native.estimate_so_far(limits)
                    stop.estimate = None if so_far is None else _reports.estimate(so_far)
                    raise

    def _pooled(
        self, executor: Executor, order: Order, runs: int, error: float, seed: int, advance: Advance
    ) -> Estimate:
        # The mean of so many has that much less error. Their unequal weights add a little.
        each = 0.99 * error * math.sqrt(runs)
        jobs = [(self, each, (seed + run * _SEED_STEP) % 2**64) for run in range(runs)]
        found = []
        with closing(gathered(executor, estimate_once, lambda: jobs, order, advance)) as results:
            for told, plain in results:
                if plain is None:
                    return _reports.estimate(told)
                found.append(plain)
        # They end in any order, and a sum of floats depends on that.
        return _reports.estimate(_native.pooled(sorted(found)))
