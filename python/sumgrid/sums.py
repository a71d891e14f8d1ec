"""Sums: integers under any linear equations and inequalities, such as a table's totals."""

from typing import Any, Literal

from . import _linear, _native, _puzzle, _reports, _system
from ._arguments import Rows, Size, Text, cells, encoded, labels, seed_of, warn, whole
from ._errors import Stopped
from ._native import Limits
from ._progress import Progress, shown
from ._reports import Fisher
from ._watched import watched

__all__ = ["System", "Table", "fisher"]


class System(_system.System):
    """Integer variables under linear constraints and choices such as ``x != y``.

    A solution is a dictionary by name.

    A value beyond ±4 × 10^18 raises ValueError, unless all constraints are differences.

    >>> system = System()
    >>> dimes, quarters = system.variable("dimes", 0), system.variable("quarters", 0)
    >>> system.add(10 * dimes + 25 * quarters == 500)
    >>> system.count()
    11
    """

    _DIFFERENCES = False


def _rounding(base: int | None) -> int:
    return 1 if base is None else whole("round", base, 1, 2**32 - 1)


def _cap(most: int | None) -> int | None:
    return None if most is None else whole("max", most, 0)


def _counts(rows: Rows, totals: bool | None) -> tuple[list[list[Any]], list[list[str]], bool | None]:
    names = labels(rows)
    return cells(rows, blank=None, words=True), names, totals if any(names) else bool(totals)


class Table(_linear.Linear[list[list[int]]], _puzzle.Grid):
    """Whole numbers with their totals. None is a hidden cell from 0 up, and text such as "<5" is one with bounds.

    The totals are the last row and the last column, unless a data frame's labels name others. With ``round``, every
    number is rounded to a multiple of that. With ``max``, no hidden cell is larger. A given may be negative, so -1 is no
    blank here. A solution has the same shape, totals included.

    >>> Table([[None, None, 3], [None, None, 4], [2, 5, 7]]).count()
    3
    """

    def __init__(self, rows: Rows, *, round: int | None = None, max: int | None = None) -> None:
        self._native = _native.table(
            cells(rows, blank=None, words=True), labels(rows), None, _rounding(round), _cap(max)
        )

    @classmethod
    def observed(cls, counts: Rows, *, max: int | None = None, totals: bool | None = None) -> "Table":
        """The table whose solutions are all those with the totals of these counts. They are taken as by ``fisher``.

        >>> Table.observed([[3, 7], [6, 4]])
        Table([[None, None, 10], [None, None, 10], [9, 11, 20]])
        """
        return cls._of(_native.observed(*_counts(counts, totals), _cap(max)))

    @classmethod
    def parse(
        cls,
        text: Text,
        *,
        header: bool | None = None,
        row_names: bool | None = None,
        dash: Literal["zero", "unknown"] | None = None,
        round: int | None = None,
        max: int | None = None,
        observed: bool = False,
        totals: bool | None = None,
    ) -> "Table":
        """Reads a table as a spreadsheet saves it. A skipped header gives a ``ReadWarning``.

        ``header`` and ``row_names`` say whether the first row and the first column are to be skipped, and ``dash`` what
        a dash stands for. With ``observed`` the text holds counts, as for ``Table.observed``, and ``totals`` can say
        whether it has any.
        """
        if observed and round is not None:
            raise ValueError("observed counts cannot be rounded")
        if totals is not None and not observed:
            raise ValueError("totals is for observed counts")
        options = (header, row_names), (dash, _rounding(round)), (observed, totals)
        native, notes = _native.read_table(encoded(text), *options, _cap(max), Limits())
        warn(notes)
        return cls._of(native)

    @property
    def rows(self) -> list[list[int | None]]:
        """The cells, with None for a hidden one."""
        return [[None if isinstance(it, str) else it for it in row] for row in _native.table_state(self._native)[0]]

    def system(self) -> System:
        """Its constraints, to add to or to split. Each hidden or rounded cell is a variable such as "r1c2"."""
        return System._of(_native.table_system(self._native))

    def _identity(self) -> dict[str, Any]:
        rows, _, sums, rounding, most = _native.table_state(self._native)
        more = {"round": rounding if rounding > 1 else None, "max": most, "sums": sums or None}
        return {"rows": rows, **{name: value for name, value in more.items() if value is not None}}

    def _state(self) -> dict[str, Any]:
        names = _native.table_state(self._native)[1]
        return {**self._identity(), **({"names": names} if any(map(any, names)) else {})}

    def _version(self) -> int:
        rows = self.rows
        return 1 if self._identity() == {"rows": rows} and len(rows) > 1 and len(rows[0]) > 1 else 2

    def _restore(self, state: dict[str, Any]) -> None:
        rows, names = state["rows"], state.get("names", [[], []])
        # Its names are not asked again, as a later release may read them otherwise.
        self._native = _native.table(rows, names, state.get("sums", []), state.get("round", 1), state.get("max"))

    def __repr__(self) -> str:
        state = self._identity()
        more = "".join(f", {name}={value}" for name, value in state.items() if name != "rows")
        return f"<Table of {state['rows']}{more}>" if "sums" in state else f"Table({state['rows']}{more})"


def fisher(
    counts: Rows,
    *,
    totals: bool | None = None,
    estimate: bool = False,
    seed: int | None = None,
    progress: Progress = False,
    timeout: float | None = None,
    max_memory: Size | None = None,
) -> Fisher:
    """Fisher's exact test of a table of counts of any shape, two-sided.

    Every cell of lists or an array is a count. A data frame's margins, such as a crosstab's "All", are skipped.
    ``totals`` says that a first or last line that adds up holds totals, or that none does. With ``estimate``, p comes
    from random tables, with an interval. ``progress`` is as for ``System.count``.

    >>> fisher([[3, 1], [1, 3]]).p
    0.4857142857
    """
    if seed is not None and not estimate:
        raise ValueError("seed is for estimate=True")
    with (
        shown(progress) as advance,
        watched(None, None, timeout, max_memory, poll=lambda done: done and advance(done)) as limits,
    ):
        try:
            return _reports.fisher(
                _native.fisher(*_counts(counts, totals), seed_of(seed) if estimate else None, limits)
            )
        except Stopped as stop:
            if estimate:
                raise
            raise Stopped(f"{stop}; estimate=True gives p with an interval", stop.reason) from None
