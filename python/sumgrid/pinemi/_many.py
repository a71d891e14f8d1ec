"""Many boards in one call."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from .. import _native
from .._arguments import Rows, Size, Text, encoded, seed_of, warn, whole
from .._native import Limits
from .._puzzle import MAX_DRAWN
from .._stored import Stored
from ._board import Board, line_total

if TYPE_CHECKING:
    import numpy
    from numpy.typing import NDArray

Grade = Literal["easy", "medium", "hard", "expert", "extreme"]
MAX_EFFORT = 2**32 - 1


@dataclass(frozen=True)
class Generated(Stored):
    """A puzzle with one solution, which the techniques find."""

    board: Board
    grade: str
    effort: int
    solution: list[list[int]]

    @property
    def id(self) -> str:
        """The board's ID. To keep a puzzle, store this and not its seed."""
        return self.board.id

    def _repr_svg_(self) -> str:
        return self.board._repr_svg_()


def _effort(ends: tuple[int, int]) -> tuple[int, int]:
    if not isinstance(ends, tuple | list) or len(ends) != 2:
        raise TypeError("effort must be the least and the most, as in (60, 70)")
    least = whole("the least effort", ends[0], 0, MAX_EFFORT)
    return least, whole("the most effort", ends[1], least, MAX_EFFORT)


def _board(puzzle: Board | Generated) -> Board:
    if not isinstance(puzzle, Board | Generated):
        raise TypeError("exclude must hold boards or generated puzzles; Board.parse_all reads them from text")
    return puzzle.board if isinstance(puzzle, Generated) else puzzle


def generate(
    n: int = 1,
    *,
    grade: Grade | Sequence[Grade] | None = None,
    effort: tuple[int, int] | None = None,
    exclude: Iterable[Board | Generated] = (),
    size: int | None = None,
    template: Text | None = None,
    symmetric: bool = False,
    start: int = 1,
    seed: int | None = None,
    timeout: float | None = None,
    max_memory: Size | None = None,
) -> list[Generated]:
    """Makes ``n`` different puzzles. For a seed they are the command's, from its puzzle number ``start`` on.

    A list of grades takes turns, as the five do by default. ``effort`` is the least and the most that a puzzle may take.
    No puzzle is one of ``exclude``, however turned or mirrored. ``size`` is the side, by default 10 and at most 20.
    ``template`` is a design to finish, as text: a number is that clue, X any clue, . a blank, and * is left open.
    ``symmetric`` makes the clue cells symmetric under a half turn.
    """
    if size is not None and template is not None:
        raise ValueError("give size or template, not both")
    order = {
        "n": whole("n", n, 0, MAX_DRAWN),
        "start": whole("start", start, 1, 10**12),
        "seed": seed_of(seed),
        "size": None if size is None else whole("size", size, 0),
        "grades": [] if grade is None else grade.split(",") if isinstance(grade, str) else list(grade),
        "effort": None if effort is None else _effort(effort),
        "exclude": [_board(puzzle)._native for puzzle in exclude],
        "symmetric": bool(symmetric),
        "template": None if template is None else encoded(template),
    }
    records, notes = _native.generate(order, Limits(timeout, max_memory))
    warn(notes)
    return [
        Generated(Board.parse(made["id"]), made["grade"], made["effort"], made["solution"])
        for made in map(json.loads, records)
    ]


def solve_many(
    boards: Iterable[Board | Rows],
    *,
    total: int | None = None,
    timeout: float | None = None,
    max_memory: Size | None = None,
) -> "NDArray[numpy.int8]":
    """Solves an array of shape (boards, side, side), with -1 or a mask for a blank. It needs NumPy.

    Boards of one size in any other form will do too, but take longer. The result has that shape, and zeros for a board
    that has no solution.
    """
    import numpy

    limits = Limits(timeout, max_memory)
    if isinstance(boards, numpy.ndarray) and numpy.can_cast(boards.dtype, numpy.int64):
        array = numpy.asarray(boards, numpy.int64)
        # Asking `numpy.ma` would import it, which takes longer than most calls.
        if hasattr(boards, "mask"):
            array = numpy.where(boards.mask, -1, array)
    else:
        each = [numpy.asarray(board if isinstance(board, Board) else Board(board)) for board in boards]
        if len({len(board) for board in each}) > 1:
            raise ValueError("the boards differ in size; call solve() on each")
        array = numpy.array(each)
    if array.ndim != 3 or array.shape[1] != array.shape[2]:
        raise ValueError(f"expected an array of shape (boards, side, side), not {array.shape}")
    solutions = numpy.zeros(array.shape, numpy.int8)
    _native.solve_many(numpy.require(array, numpy.int64, ["C", "A"]), solutions, line_total(total), limits)
    return solutions
