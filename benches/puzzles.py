"""Planted tables and puzzles, as equations over unknowns that run from 0."""

import itertools
import random
from collections.abc import Iterable
from dataclasses import dataclass

Cell = tuple[int, int]


def name(cell: Cell) -> str:
    return f"r{cell[0] + 1}c{cell[1] + 1}"


@dataclass
class Puzzle:
    planted: dict[Cell, int]
    """A value for each unknown."""
    cap: int | None
    sums: list[dict[Cell, int]]
    """The weights of each sum, whose total is that of the planted values."""

    def total(self, weights: dict[Cell, int]) -> int:
        return sum(weight * self.planted[cell] for cell, weight in weights.items())

    def constraints(self) -> list[str]:
        lines = [f"0 <= {name(cell)}" + ("" if self.cap is None else f" <= {self.cap}") for cell in self.planted]
        for weights in filter(None, self.sums):
            terms = " + ".join(f"{weight}*{name(cell)}" for cell, weight in weights.items())
            lines.append(f"{terms} = {self.total(weights)}")
        return lines

    def is_solved_by(self, values: dict[str, int]) -> bool:
        other = Puzzle({cell: values[name(cell)] for cell in self.planted}, self.cap, self.sums)
        is_within = all(0 <= value <= (self.cap or value) for value in other.planted.values())
        return is_within and all(other.total(weights) == self.total(weights) for weights in self.sums)


def cells(rows: int, columns: int) -> list[Cell]:
    return list(itertools.product(range(rows), range(columns)))


def block(centre: Cell, within: Iterable[Cell]) -> dict[Cell, int]:
    """The cells that touch one or are it, each with a weight of 1."""
    row, column = centre
    near = itertools.product(range(row - 1, row + 2), range(column - 1, column + 2))
    return {cell: 1 for cell in near if cell in within}


def lines(unknowns: Iterable[Cell], is_weighted: bool = False) -> list[dict[Cell, int]]:
    """The rows and the columns. A weight is the cell's place in its line."""
    found: dict[tuple[int, int], dict[Cell, int]] = {}
    for cell, axis in itertools.product(unknowns, (0, 1)):
        found.setdefault((axis, cell[axis]), {})[cell] = cell[1 - axis] + 1 if is_weighted else 1
    return list(found.values())


def table(rows: int, columns: int, largest: int, dice: random.Random, hidden: float = 1) -> Puzzle:
    planted = {cell: dice.randint(0, largest) for cell in cells(rows, columns) if dice.random() < hidden}
    return Puzzle(planted, None, lines(planted))


def mosaic(side: int, dice: random.Random) -> Puzzle:
    """Half the cells are black, and 40% count the black ones in their block."""
    planted = {cell: dice.randint(0, 1) for cell in cells(side, side)}
    return Puzzle(planted, 1, [block(cell, planted) for cell in planted if dice.random() < 0.4])


def kakurasu(side: int, dice: random.Random) -> Puzzle:
    planted = {cell: dice.randint(0, 1) for cell in cells(side, side)}
    return Puzzle(planted, 1, lines(planted, is_weighted=True))


def position(board: list[Cell], mines: set[Cell], opened: set[Cell]) -> Puzzle:
    """Minesweeper: each open cell counts the mines around it, and their number is known."""
    covered = {cell: int(cell in mines) for cell in board if cell not in opened}
    return Puzzle(covered, 1, [*(block(cell, covered) for cell in sorted(opened)), dict.fromkeys(covered, 1)])


def minesweeper(side: int, dice: random.Random) -> Puzzle:
    """As in print: a fifth of the cells are mines, and half of the others are open."""
    board = cells(side, side)
    mines = set(dice.sample(board, len(board) // 5))
    return position(board, mines, {cell for cell in board if cell not in mines and dice.random() < 0.5})


def half_game(dice: random.Random) -> Puzzle:
    """An expert game with half its safe cells open. The player opens what a single number shows to be safe, and is
    otherwise lucky at the edge of what is open."""
    board, start = cells(16, 30), (dice.randrange(16), dice.randrange(30))
    everywhere = set(board)
    mines = set(dice.sample([cell for cell in board if cell not in block(start, everywhere)], 99))
    opened, flagged = {start}, set[Cell]()
    while 2 * len(opened) < len(board) - len(mines):
        around = [set(block(cell, everywhere)) - opened for cell in sorted(opened)]
        flagged.update(*(covered for covered in around if covered <= mines))
        safe = {cell for covered in around if covered & mines <= flagged for cell in covered - flagged}
        edge = set[Cell]().union(*around) - mines
        opened.add(dice.choice(sorted(safe or edge or everywhere - opened - mines)))
    return position(board, mines, opened)
