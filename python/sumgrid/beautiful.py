"""Beautiful grids, in which every choice of one cell per row and column has the same sum."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from . import _native, _puzzle, _reports, difference
from ._arguments import LARGEST, Rows, Size, Text, cells, encoded, warn, whole
from ._native import Limits
from ._reports import Analysis, Report
from ._stored import Stored

__all__ = ["Explanation", "Part", "Puzzle"]

_MAX_SHOWN_CELLS = 400
_MAX_PRINTED_CELLS = 1_000_000


@dataclass(frozen=True)
class Part(Stored):
    """Rows and columns that givens connect, counted from 1 as in "r1c2", and the least cell in which they cross."""

    rows: list[int]
    columns: list[int]
    least: int

    def _version(self) -> int:
        return 2


@dataclass(frozen=True)
class Explanation(Report):
    """Why the count is what it is. Print it for the argument in words.

    A count of 0 has ``why`` and the givens in ``conflict``, and no ``parts``. A count of ``math.inf`` has ``why`` and
    a ``free`` row or column.
    """

    count: int | float
    parts: list[Part]
    why: str | None
    conflict: list[str] | None
    free: str | None

    def _version(self) -> int:
        return 2


def _cap(most: int | None) -> int | None:
    return None if most is None else whole("max", most, 0, 2**32 - 1)


class Puzzle(_puzzle.Grid):
    """A grid to complete with whole numbers from 0, and at most ``max``. None or -1 is a blank.

    >>> Puzzle([[0, None], [None, 1]]).count()
    2
    """

    def __init__(self, rows: Rows, *, max: int | None = None) -> None:
        grid = cells(rows)
        givens = [(r, c, value) for r, row in enumerate(grid) for c, value in enumerate(row) if value is not None]
        self._native = _native.beautiful(len(grid), len(grid[0]), givens, _cap(max))

    @classmethod
    def from_givens(
        cls, height: int, width: int, givens: Mapping[tuple[int, int], int], *, max: int | None = None
    ) -> "Puzzle":
        """A grid that may be too large to write out. ``givens`` has values by row and column, counted from 0."""
        listed = [
            (whole("a row", r, 0), whole("a column", c, 0), whole("a given", value, -LARGEST))
            for (r, c), value in givens.items()
        ]
        return cls._of(_native.beautiful(whole("height", height, 1), whole("width", width, 1), listed, _cap(max)))

    @classmethod
    def parse(
        cls,
        text: Text,
        *,
        sparse: bool = False,
        max: int | None = None,
        header: bool | None = None,
        row_names: bool | None = None,
    ) -> "Puzzle":
        """Reads one grid as the command does. With ``sparse``, the text lists the size and then the givens.

        ``header`` and ``row_names`` say whether the first row and the first column are to be skipped.
        """
        native, notes = _native.read_beautiful(encoded(text), (header, row_names), sparse, _cap(max), Limits())
        warn(notes)
        return cls._of(native)

    @classmethod
    def parse_all(
        cls, text: Text, *, max: int | None = None, header: bool | None = None, row_names: bool | None = None
    ) -> list["Puzzle"]:
        """Reads all grids of a text, in which empty lines part them."""
        grids = _native.read_beautiful_all(encoded(text), (header, row_names), _cap(max), Limits())
        warn(note for _, notes in grids for note in notes)
        return [cls._of(native) for native, _ in grids]

    def analyze(self, *, timeout: float | None = None, max_memory: Size | None = None) -> Analysis:
        """Whether there are solutions, with each blank's range or the givens that conflict."""
        return _reports.analysis(self._native.analyze(None, Limits(timeout, max_memory)))

    def explain(self, *, timeout: float | None = None, max_memory: Size | None = None) -> Explanation:
        """The count, with the connected parts and their least cells, from which it follows.

        >>> Puzzle([[5, None, 7], [None, 3, None], [4, None, None]]).explain().parts
        [Part(rows=[1, 3], columns=[1, 3], least=4), Part(rows=[2], columns=[2], least=3)]
        """
        found, text = _reports.opened(_native.explain_beautiful(self._native, Limits(timeout, max_memory)))
        parts = [Part(part["rows"], part["columns"], int(part["least"])) for part in found["parts"]]
        count = _reports.how_many(found["count"])
        return Explanation(text, count, parts, found.get("why"), found.get("conflict"), found.get("free"))

    def reduce(self, *, timeout: float | None = None, max_memory: Size | None = None) -> difference.System:
        """A difference system with as many solutions."""
        return difference.System._of(_native.reduce(self._native, Limits(timeout, max_memory)))

    def _state(self) -> dict[str, Any]:
        height, width, givens, most = _native.beautiful_state(self._native)
        return {"height": height, "width": width, "givens": sorted(givens), "max": most}

    def _restore(self, state: dict[str, Any]) -> None:
        self._native = _native.beautiful(state["height"], state["width"], state["givens"], state["max"])

    def __str__(self) -> str:
        height, width, *_ = _native.beautiful_state(self._native)
        return repr(self) if height * width > _MAX_PRINTED_CELLS else super().__str__()

    def __repr__(self) -> str:
        height, width, givens, most = _native.beautiful_state(self._native)
        cap = "" if most is None else f", max={most}"
        if height * width > _MAX_SHOWN_CELLS:
            return f"<sumgrid.beautiful.Puzzle of {height}×{width} cells, {len(givens)} given{cap}>"
        values = {(r, c): value for r, c, value in givens}
        return f"Puzzle({[[values.get((r, c)) for c in range(width)] for r in range(height)]}{cap})"
