"""The verbs of systems and tables, whose counting methods can be chosen and watched."""

from . import _reports
from ._arguments import Size
from ._estimable import Estimable
from ._expression import Expression
from ._native import Limits
from ._puzzle import Solution, Unknowns, spelled
from ._reports import Analysis, Marginals
from ._watched import Watcher, watched


class Linear(Estimable[Solution]):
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
