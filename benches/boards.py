"""Random Pinemi boards, and the rules by which answers are checked."""

import random

Board = list[list[int]]
Cell = tuple[int, int]
BLANK = -1


def around(side: int, row: int, col: int) -> list[Cell]:
    rows, cols = (range(max(middle - 1, 0), min(middle + 2, side)) for middle in (row, col))
    return [(r, c) for r in rows for c in cols]


def sums(board: Board) -> list[tuple[list[Cell], int]]:
    """Each rule as its blanks and their total."""
    side, lines = len(board), range(len(board))
    rules = [([(r, c) for c in lines], side) for r in lines] + [([(r, c) for r in lines], side) for c in lines]
    rules += [(around(side, r, c), board[r][c]) for r in lines for c in lines if board[r][c] != BLANK]
    return [([(r, c) for r, c in cells if board[r][c] == BLANK], total) for cells, total in rules]


def is_solution(board: Board, answer: Board) -> bool:
    pairs = [pair for rows in zip(board, answer, strict=True) for pair in zip(*rows, strict=True)]
    cells_fit = all(1 <= value <= 3 if given == BLANK else value == given for given, value in pairs)
    return cells_fit and all(sum(answer[r][c] for r, c in cells) == total for cells, total in sums(board))


def planted(side: int, clues: int, dice: random.Random) -> Board:
    """A solvable board, whose clues are read off a random filling."""
    while True:
        taken = set(dice.sample(range(side * side), clues))
        strokes = [[int(r * side + c not in taken) for c in range(side)] for r in range(side)]
        if fill_lines(strokes, dice):
            return [
                [BLANK if strokes[r][c] else sum(strokes[y][x] for y, x in around(side, r, c)) for c in range(side)]
                for r in range(side)
            ]


def fill_lines(strokes: Board, dice: random.Random) -> bool:
    """Gives each row its total, then moves strokes within rows from long columns to the others."""
    side = len(strokes)
    if any(3 * sum(line) < side for line in [*strokes, *zip(*strokes, strict=True)]):
        return False
    for row in strokes:
        room = [col for col in range(side) if row[col]] * 2
        for col in dice.sample(room, side - sum(row)):
            row[col] += 1
    surplus = [sum(column) - side for column in zip(*strokes, strict=True)]

    def drain(source: int, seen: set[int]) -> bool:
        """Moves a stroke out of a column, along an augmenting path to a short one."""
        seen.add(source)
        moves = [(row, col) for row in strokes if row[source] > 1 for col in range(side) if row[col] in (1, 2)]
        direct = [(row, col) for row, col in moves if surplus[col] < 0]
        for row, target in [dice.choice(direct)] if direct else dice.sample(moves, len(moves)):
            if direct or (target not in seen and drain(target, seen)):
                for col, change in (source, -1), (target, 1):
                    row[col] += change
                    surplus[col] += change
                return True
        return False

    return all(drain(col, set()) for col in range(side) for _ in range(surplus[col]))


def misprinted(board: Board, dice: random.Random) -> Board:
    """The board with one clue off by one."""
    row, col = dice.choice([(r, c) for r, line in enumerate(board) for c, clue in enumerate(line) if clue > 0])
    copy = [list(line) for line in board]
    copy[row][col] += dice.choice([-1, 1])
    return copy


def rows_text(board: Board) -> str:
    return "".join(" ".join(map(str, row)) + "\n" for row in board)


def contest_text(grids: list[str]) -> str:
    return f"{len(grids)}\n" + "".join(f"{label}\n{grid}" for label, grid in enumerate(grids, 1))


def read_answers(text: str, side: int) -> list[Board]:
    rows = [[int(word) for word in line.split()] for line in text.splitlines()]
    return [rows[first : first + side] for first in range(1, len(rows), side + 1)]
