"""The verbs of systems and tables, whose counting methods can be chosen and watched."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from . import _reports
from ._arguments import Size
from ._native import Limits
from ._puzzle import Puzzle, Solution, Unknowns
from ._reports import Analysis, Marginals, Stats

Watcher = Callable[[Stats], object] | None


@contextmanager
def watched(
    method: str | None,
    stats: Watcher,
    timeout: float | None,
    max_memory: Size | None,
    threads: int | None = 1,
    poll: Callable[[float | None], object] | None = None,
) -> Iterator[Limits]:
    """Gives the limits of a call. Once that has ended in any way, ``stats`` gets each part."""
    if stats is not None and not callable(stats):
        raise TypeError(f"stats must be a function such as print, not {type(stats).__name__}")
    limits = Limits(timeout, max_memory, threads, poll, method, stats is not None)
    try:
        yield limits
    finally:
        if stats is not None:
            for part in limits.stats():
                stats(_reports.stats(part))


class Linear(Puzzle[Solution]):
    """A puzzle that is counted part by part.

    ``method`` names the one method that may count, and ``stats`` is a function that takes the ``Stats`` of each part.
    """

    def count(
        self,
        *,
        mod: int | None = None,
        method: str | None = None,
        stats: Watcher = None,
        timeout: float | None = None,
        max_memory: Size | None = None,
    ) -> int | float:
        """The exact number of solutions, or its remainder modulo ``mod``. If they are endless, ``math.inf``."""
        with watched(method, stats, timeout, max_memory) as limits:
            return self._count(mod, limits)

    def sample(
        self,
        n: int = 1,
        *,
        seed: int | None = None,
        method: str | None = None,
        stats: Watcher = None,
        timeout: float | None = None,
        max_memory: Size | None = None,
    ) -> list[Solution]:
        """``n`` independent, exactly uniform solutions, or an empty list if there is none.

        Raises ValueError if there are infinitely many.
        """
        with watched(method, stats, timeout, max_memory) as limits:
            return self._sample(n, seed, limits)

    def marginals(
        self,
        of: Unknowns = None,
        *,
        method: str | None = None,
        stats: Watcher = None,
        timeout: float | None = None,
        max_memory: Size | None = None,
    ) -> Marginals:
        """How many solutions give each unknown each value. ``of`` picks variables, or cells such as "r1c2".

        Raises ValueError if there are infinitely many.
        """
        with watched(method, stats, timeout, max_memory) as limits:
            return self._marginals(of, limits)

    def analyze(self, *, timeout: float | None = None, max_memory: Size | None = None) -> Analysis:
        """Whether there are solutions, with each unknown's range or the lines that conflict."""
        return _reports.analysis(self._native.analyze(Limits(timeout, max_memory)))
