"""Pinemi puzzles: each blank takes 1 to 3 strokes, to meet the clues around it and its lines' totals."""

from ._board import Board
from ._many import Generated, generate, solve_many
from ._reports import Analysis, Edit, Explanation, Hint, Mending, Repair, Step

__all__ = [
    "Analysis",
    "Board",
    "Edit",
    "Explanation",
    "Generated",
    "Hint",
    "Mending",
    "Repair",
    "Step",
    "generate",
    "solve_many",
]

# A pickle names its class's module, so that must be one that stays.
for _kind in (Analysis, Board, Edit, Explanation, Generated, Hint, Mending, Repair, Step):
    _kind.__module__ = __name__
