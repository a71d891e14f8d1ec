"""What difference systems and sums have in common."""

import copy
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

from . import _native, _reports
from ._arguments import Size, Text, encoded, given, warn, whole
from ._expression import Constraint, Operand, Variable
from ._linear import Linear
from ._native import Limits
from ._progress import Progress, shown
from ._reports import Polynomial, Volume
from ._spread import Executor, Order, spread_count
from ._watched import Watcher, watched

if TYPE_CHECKING:
    from typing_extensions import Self

_SIGNS = {"<=": [1], ">=": [-1], "==": [1, -1]}
_MAX_NUMBER = 10**18
_DEFAULT_PARTS = 64


class System(Linear[dict[str, int]]):
    """Named integers under linear constraints."""

    _DIFFERENCES: ClassVar[bool]

    def __init__(self) -> None:
        self._native = _native.system()

    @classmethod
    def parse(cls, text: Text, *, let: Mapping[str, int | Iterable[Any]] | None = None, latte: bool = False) -> "Self":
        """Reads constraints as the command does. ``let`` gives names a number or a list.

        ``latte`` reads LattE's format.
        """
        givens = {name: given(name, value) for name, value in (let or {}).items()}
        native, notes = _native.read_system(encoded(text), cls._DIFFERENCES, givens, latte, Limits())
        warn(notes)
        return cls._of(native)

    @cached_property
    def _indices(self) -> dict[str, int]:
        return {name: index for index, name in enumerate(self.names)}

    @cached_property
    def _variables(self) -> dict[str, Variable]:
        """One object for each name, so that a variable can be a dictionary's key."""
        return {}

    @cached_property
    def _last_line(self) -> int:
        lines = [line for _, _, line in _native.inequalities(self._native)]
        return max(lines + [line for _, line in _native.rules(self._native)], default=0)

    @property
    def names(self) -> list[str]:
        """The variables' names, in the order in which they first appeared."""
        return _native.names(self._native)

    def variable(self, name: str, low: Operand | None = None, high: Operand | None = None) -> Variable:
        """The variable with this name, such as "x" or "x[2,3]". It is added if it is new, and so are the bounds."""
        if not isinstance(name, str):
            raise TypeError(f"name must be a string such as 'x1' or 'x[2,3]', not {type(name).__name__}")
        indices = self._indices
        index, name = _native.add_variable(self._native, name)
        is_new, indices[name] = name not in indices, index
        variable = self._variables.setdefault(name, Variable(name))
        try:
            self.add(*([] if low is None else [variable >= low]), *([] if high is None else [variable <= high]))
        except (TypeError, ValueError):
            if is_new:
                del indices[name]
                _native.pop_variable(self._native)
            raise
        return variable

    def copy(self) -> "Self":
        """A system that can be changed apart from this one, with the same variables."""
        return copy.copy(self)

    def add(self, *constraints: Constraint | bool) -> None:
        """Adds comparisons of variables and integers, as in ``add(0 <= x, x < y - 3, x != z)``.

        Each call is one more line, by which ``analyze`` names a conflict, and so are the bounds given to ``variable``.
        True and False are taken too, as a sum over no variables is a number. If one is refused, none is added.
        """
        line = self._last_line + bool(constraints)
        sides = [(constraint, side) for constraint in constraints for side in self._sides(constraint)]
        rules = [(it._rule, line) for it in constraints if isinstance(it, Constraint) and it._rule]
        inequalities = [(*side, line) for _, side in sides]
        if unfit := _native.add_constraints(self._native, inequalities, rules, self._DIFFERENCES):
            index, why = unfit
            raise ValueError(f"`{[*sides, *rules][index][0]}` {why}")
        self._last_line = line

    def _sides(self, constraint: Constraint | bool) -> list[tuple[list[tuple[int, int]], int]]:
        """Terms that add up to at most a bound: once, or for an equation twice. Other rules have none."""
        # NumPy has a bool of its own.
        constraint = constraint.tolist() if hasattr(constraint, "tolist") else constraint
        if isinstance(constraint, bool):
            return [([], constraint - 1)]
        if not isinstance(constraint, Constraint):
            raise TypeError(
                f"expected a comparison such as x <= y + 3, not {type(constraint).__name__}; "
                "write add(*constraints) for several, and parse() for text"
            )
        if constraint._rule:
            return []
        if max(map(abs, [constraint._constant, *constraint._terms.values()])) > _MAX_NUMBER:
            raise ValueError(f"`{constraint}` has a number beyond 10^18")
        try:
            terms = [(self._indices[name], weight) for name, weight in constraint._terms.items()]
        except KeyError as name:
            raise ValueError(f"{name} is no variable of this system") from None
        return [
            ([(index, sign * weight) for index, weight in terms], sign * constraint._constant)
            for sign in _SIGNS[constraint._relation]
        ]

    def _converter(self) -> Callable[[list[Any]], dict[str, int]]:
        names = self.names
        # Another thread may have added a variable since the work began.
        return lambda solution: dict(zip(names, solution, strict=False))

    def _plain(self, answer: Any) -> object:
        if not isinstance(answer, Mapping):
            raise TypeError(f"expected a dictionary from names to integers, not {type(answer).__name__}")
        return {str(name): str(whole(str(name), value, -(10**38), 10**38)) for name, value in answer.items()}

    def _version(self) -> int:
        return 2 if _native.rules(self._native) else 1

    def _state(self) -> dict[str, Any]:
        more = {"rules": _native.rules(self._native), "given": _native.givens(self._native)}
        linear = {"names": self.names, "inequalities": _native.inequalities(self._native)}
        return linear | {key: value for key, value in more.items() if value}

    def _restore(self, state: dict[str, Any]) -> None:
        self._native = _native.system()
        for name in state["names"]:
            _native.add_variable(self._native, name)
        # A difference system that was read may have more terms, whose variables its equations fix.
        if unfit := _native.add_constraints(self._native, state["inequalities"], state.get("rules", []), False):
            raise ValueError(f"a constraint {unfit[1]}")
        _native.give(self._native, state.get("given", {}))

    def _essence(self) -> object:
        inequalities = {(frozenset(terms), bound) for terms, bound, _ in _native.inequalities(self._native)}
        return self.names, inequalities, {text for text, _ in _native.rules(self._native)}

    def __eq__(self, other: object) -> bool:
        return self._essence() == other._essence() if isinstance(other, type(self)) else NotImplemented

    def __repr__(self) -> str:
        kind, names = type(self), self.names
        listed = ", ".join(names if len(names) <= 6 else [*names[:3], "...", f"{names[-1]} ({len(names)} variables)"])
        inequalities = len(_native.inequalities(self._native))
        counted = f"{inequalities} {'inequality' if inequalities == 1 else 'inequalities'}"
        if rules := len(_native.rules(self._native)):
            counted += f" and {rules} {'choice' if rules == 1 else 'choices'}"
        return f"<{kind.__module__}.{kind.__name__} of {counted} in {listed or 'no variables'}>"

    def polynomial(
        self,
        parameter: str | Variable,
        *,
        method: str | None = None,
        stats: Watcher = None,
        threads: int | None = None,
        timeout: float | None = None,
        max_memory: Size | None = None,
    ) -> Polynomial:
        """The number of solutions as a polynomial in one of the variables, whose coefficients may have a period.

        Raises ValueError if the solutions are infinitely many for its large values, or the formula is too long.
        """
        with watched(method, stats, timeout, max_memory, threads) as limits:
            return _reports.polynomial(_native.formula(self._native, str(parameter), True, limits))

    def volume(
        self,
        parameter: str | Variable,
        *,
        method: str | None = None,
        stats: Watcher = None,
        threads: int | None = None,
        timeout: float | None = None,
        max_memory: Size | None = None,
    ) -> Volume:
        """The leading term of ``polynomial`` alone, which takes less work and has no limit on the period."""
        with watched(method, stats, timeout, max_memory, threads) as limits:
            return _reports.volume(_native.formula(self._native, str(parameter), False, limits))

    def split(self, k: int, *, timeout: float | None = None, max_memory: Size | None = None) -> list["Self"]:
        """At most ``k`` systems that share out the solutions, so that their counts add up.

        Each is this one with a few more constraints. The likely largest comes first.
        """
        return [self._of(part) for part in _native.split(self._native, whole("k", k, 1), Limits(timeout, max_memory))]

    def count(
        self,
        *,
        mod: int | None = None,
        executor: Executor | None = None,
        parts: int | None = None,
        progress: Progress = False,
        method: str | None = None,
        stats: Watcher = None,
        threads: int | None = None,
        timeout: float | None = None,
        max_memory: Size | None = None,
    ) -> int | float:
        """The exact number of solutions, or its remainder modulo ``mod``. If they are endless, ``math.inf``.

        With ``executor``, a ``concurrent.futures.Executor`` or a Dask client, it counts up to ``parts`` parts there,
        by default 64. If one fails, its exception is raised. ``max_memory`` and ``threads`` are then for each part.

        ``threads`` is by default all cores, or one for a part. ``progress`` is True for a bar on standard error, or a
        function that takes the share done, from 0 to 1. ``method`` names the one method that may count, and
        ``stats`` is a function, such as ``print``, that takes the ``Stats`` of each independent part.
        """
        if executor is None and parts is not None:
            raise ValueError("parts needs an executor")
        if executor is not None and (method is not None or stats is not None):
            raise ValueError("method and stats are for a count without an executor")
        with shown(progress) as advance:
            if executor is None:
                with watched(method, stats, timeout, max_memory, threads, lambda done: done and advance(done)) as it:
                    return self._count(mod, it)
            most = _DEFAULT_PARTS if parts is None else whole("parts", parts, 1)
            order = Order(timeout, max_memory, 1 if threads is None else threads)
            return spread_count(self, executor, most, mod, order, advance)
