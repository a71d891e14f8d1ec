"""One board, and its verbs."""

from typing import TYPE_CHECKING, Any, Literal, cast

from .. import _native, _puzzle
from .._arguments import Rows, Size, Text, cells, encoded, warn, whole
from .._estimable import Estimable
from .._native import Limits
from . import _reports
from ._reports import Analysis, Explanation, Hint, Mending

if TYPE_CHECKING:
    from numpy.typing import DTypeLike, NDArray


def line_total(total: int | None) -> int | None:
    return None if total is None else whole("total", total, 0, 2**32 - 1)


class Board(Estimable[list[list[int]]], _puzzle.Grid):
    """A square of clues and blanks. Each blank takes 1 to 3 strokes, and each line holds ``total``, or the side.

    A blank is None or -1, and strokes already drawn are "|", "||" or "|||". A solution has the clues, and each blank's
    strokes.

    >>> Board([[None, None, 3], [None, None, None], [3, None, None]]).solve()
    [[2, 1, 3], [1, 1, 1], [3, 1, 2]]
    """

    def __init__(self, rows: Rows, *, total: int | None = None) -> None:
        self._native = _native.board(cells(rows, strokes=True), line_total(total))

    @classmethod
    def parse(
        cls, text: Text, *, total: int | None = None, header: bool | None = None, row_names: bool | None = None
    ) -> "Board":
        """Reads one board in any form that the command does: a grid, a spreadsheet's cells, JSON or an ID.

        ``header`` and ``row_names`` say whether the first row and the first column are to be skipped.
        """
        native, notes = _native.read_board(encoded(text), (header, row_names), line_total(total), Limits())
        warn(notes)
        return cls._of(native)

    @classmethod
    def parse_all(
        cls, text: Text, *, total: int | None = None, header: bool | None = None, row_names: bool | None = None
    ) -> list["Board"]:
        """Reads all boards of a text, such as a contest's file."""
        boards = _native.read_boards(encoded(text), (header, row_names), line_total(total), Limits())
        warn(note for _, notes in boards for note in notes)
        return [cls._of(native) for native, _ in boards]

    @property
    def rows(self) -> list[list[int | str | None]]:
        """The cells, with None for a blank."""
        return _native.board_state(self._native)[0]

    @property
    def total(self) -> int:
        """The strokes in each row and column."""
        return _native.board_state(self._native)[1]

    @property
    def id(self) -> str:
        """A short text that holds the whole board. ``parse``, the command and the page read it."""
        return _native.board_state(self._native)[2]

    def count(
        self,
        *,
        mod: int | None = None,
        limit: int | None = None,
        timeout: float | None = None,
        max_memory: Size | None = None,
    ) -> int:
        """The exact number of solutions, or its remainder modulo ``mod``.

        With ``limit`` it stops at so many, so ``count(limit=2) == 1`` is the quick test for uniqueness.
        """
        if limit is None:
            return cast(int, self._count(mod, Limits(timeout, max_memory)))
        if mod is not None:
            raise ValueError("give mod or limit, not both")
        return _native.count_up_to(self._native, whole("limit", limit, 1), Limits(timeout, max_memory))

    def analyze(self, *, timeout: float | None = None, max_memory: Size | None = None) -> Analysis:
        """The values that each blank can take, or the rules that conflict and the clues that repair them."""
        return _reports.analysis(self._native.analyze(None, Limits(timeout, max_memory)))

    def explain(self, *, timeout: float | None = None, max_memory: Size | None = None) -> Explanation:
        """Solves it as a person would, step by step, and grades it."""
        return _reports.explanation(_native.explain(self._native, Limits(timeout, max_memory)))

    def hint(
        self,
        reveal: Literal["where", "how", "value"] = "value",
        *,
        timeout: float | None = None,
        max_memory: Size | None = None,
    ) -> Hint:
        """The next deduction from the strokes drawn so far, or the mistake among them."""
        return _reports.hint(_native.hint(self._native, reveal, Limits(timeout, max_memory)))

    def mend(self, *, timeout: float | None = None, max_memory: Size | None = None) -> Mending:
        """The edits of one cell that leave exactly one solution, or else those to make first."""
        return _reports.mending(_native.mend(self._native, Limits(timeout, max_memory)))

    def _state(self) -> dict[str, Any]:
        return {"id": self.id}

    def _restore(self, state: dict[str, Any]) -> None:
        self._native, _ = _native.read_board(state["id"].encode(), (None, None), None, Limits())

    def __repr__(self) -> str:
        rows, total, _ = _native.board_state(self._native)
        return f"Board({rows})" if total == len(rows) else f"Board({rows}, total={total})"

    def _repr_svg_(self) -> str:
        return _native.svg(self._native)

    def __array__(self, dtype: "DTypeLike | None" = None, copy: bool | None = None) -> "NDArray[Any]":
        import numpy

        rows, total, _ = _native.board_state(self._native)
        if total != len(rows) or any(isinstance(cell, str) for row in rows for cell in row):
            raise ValueError("an array of clues would lose this board's strokes or its total; use its rows")
        return numpy.array([[-1 if cell is None else cell for cell in row] for row in rows], dtype)
