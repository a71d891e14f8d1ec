"""The verbs of systems and tables, whose counting methods can be chosen and watched."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from . import _reports
from ._arguments import Size
from ._expression import Expression
from ._native import Limits
from ._puzzle import Puzzle, Solution, Unknowns, spelled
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

    def solve(
        self,
        *,
        maximize: Expression | str | None = None,
        minimize: Expression | str | None = None,
        timeout: float | None = None,
        max_memory: Size | None = None,
    ) -> Solution | None:
        """One solution, or None. It can be one that makes an expression greatest, or least.

        Raises ValueError if the expression has no such value.
        """
        if maximize is not None and minimize is not None:
            raise ValueError("give maximize or minimize, but not both")
        if (objective := minimize if maximize is None else maximize) is None:
            return super().solve(timeout=timeout, max_memory=max_memory)
        solution = self._native.best(str(objective), minimize is None, Limits(timeout, max_memory))
        return None if solution is None else self._converter()(solution)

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
        """How many solutions give each unknown each value. ``of`` picks variables, cells such as "r1c2",
        or expressions in them.

        Raises ValueError if there are infinitely many.
        """
        with watched(method, stats, timeout, max_memory) as limits:
            return self._marginals(of, limits)

    def analyze(self, of: Unknowns = None, *, timeout: float | None = None, max_memory: Size | None = None) -> Analysis:
        """Whether there are solutions, with each unknown's range or the lines that conflict.

        ``of`` asks for the ranges of some expressions instead.
        """
        return _reports.analysis(self._native.analyze(spelled(of), Limits(timeout, max_memory)))
