"""Sums: integers under any linear equations and inequalities, such as a table's totals."""

from typing import Any, Literal

from . import _linear, _native, _puzzle, _system
from ._arguments import Rows, Text, cells, encoded, warn
from ._native import Limits

__all__ = ["System", "Table"]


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


class Table(_linear.Linear[list[list[int]]], _puzzle.Grid):
    """Whole numbers from 0, whose last row and last column are their totals. None is an unknown cell.

    A given may be negative, so -1 is no blank here. A solution has the same shape, totals included.

    >>> Table([[None, None, 3], [None, None, 4], [2, 5, 7]]).count()
    3
    """

    def __init__(self, rows: Rows) -> None:
        self._native = _native.table(cells(rows, blank=None))

    @classmethod
    def parse(
        cls,
        text: Text,
        *,
        header: bool | None = None,
        row_names: bool | None = None,
        dash: Literal["zero", "unknown"] | None = None,
    ) -> "Table":
        """Reads a table as a spreadsheet saves it. A skipped header gives a ``ReadWarning``.

        ``header`` and ``row_names`` say whether the first row and the first column are to be skipped, and ``dash`` what
        a dash stands for.
        """
        native, notes = _native.read_table(encoded(text), (header, row_names), dash, Limits())
        warn(notes)
        return cls._of(native)

    @property
    def rows(self) -> list[list[int | None]]:
        """The cells, with None for an unknown one."""
        return _native.table_rows(self._native)

    def system(self) -> System:
        """Its constraints, to add to or to split. Each unknown cell is a variable such as "r1c2"."""
        return System._of(_native.table_system(self._native))

    def _state(self) -> dict[str, Any]:
        return {"rows": self.rows}

    def _restore(self, state: dict[str, Any]) -> None:
        self._native = _native.table(state["rows"])

    def __repr__(self) -> str:
        return f"Table({self.rows})"
