import itertools
import random
from pathlib import Path
from xml.etree import ElementTree

import numpy
import pandas
import pytest
from sumgrid.pinemi import Board, generate, solve_many

EXAMPLES = Path(__file__).parents[2] / "examples"
SMALL = Board.parse((EXAMPLES / "small.txt").read_text())
SAMPLE = Board.parse((EXAMPLES / "sample.in").read_text())


def brute_force(rows, total):
    side = len(rows)

    def lines(row):
        options = itertools.product(*([1, 2, 3] if cell is None else [0] for cell in row))
        return [line for line in options if sum(line) == total]

    def holds(strokes):
        return all(sum(column) == total for column in zip(*strokes, strict=True)) and all(
            rows[r][c] in (None, sum(sum(line[max(c - 1, 0) : c + 2]) for line in strokes[max(r - 1, 0) : r + 2]))
            for r, c in itertools.product(range(side), repeat=2)
        )

    fillings = filter(holds, itertools.product(*map(lines, rows)))
    return sorted([[strokes[r][c] or rows[r][c] for c in range(side)] for r in range(side)] for strokes in fillings)


def test_every_verb_matches_brute_force():
    dice, solvable = random.Random(1), 0
    for _ in range(150):
        rows = [[dice.randint(4, 10) if dice.random() < 0.1 else None for _ in range(3)] for _ in range(3)]
        total = dice.randint(4, 6)
        board, expected = Board(rows, total=total), brute_force(rows, total)
        assert (board.count(), board.count(mod=4)) == (len(expected), len(expected) % 4)
        assert board.count(limit=2) == min(len(expected), 2)
        assert sorted(board.solutions()) == expected
        assert board.solve() in (expected or [None])
        assert board.check(board.solve())
        assert board.analyze().verdict == ["none", "unique", "several"][min(len(expected), 2)]
        assert [drawn in expected for drawn in board.sample(3)] == [True] * (3 if expected else 0)
        if expected and rows[1][1] is None:
            values = [solution[1][1] for solution in expected]
            assert board.marginals("r2c2").marginals == {"r2c2": {value: values.count(value) for value in values}}
            solvable += 1
    assert solvable > 40


def test_rows_come_in_any_container():
    array = numpy.array(SMALL)
    forms = [SMALL.rows, array, array.astype("int8"), numpy.where(array < 0, numpy.nan, array), map(tuple, array)]
    for rows in [*forms, pandas.DataFrame(SMALL.rows), pandas.DataFrame(SMALL.rows, dtype="Int64")]:
        assert Board(rows) == SMALL
    assert Board.parse(SMALL.id) == Board.parse(str(SMALL)) == eval(repr(SMALL)) == SMALL
    assert len({SMALL, Board(array), SAMPLE}) == 2


def test_a_wrong_answer_gets_its_faults():
    answer = SMALL.solve()
    answer[0][0] += 1
    verdict = SMALL.check(answer)
    assert not verdict and [fault.split(":")[0] for fault in verdict.faults] == ["r1c2", "r1", "c1"]
    assert not SMALL.check(None)
    assert SAMPLE.check((EXAMPLES / "sample.ans").read_text())


def test_hints_lead_to_the_solution():
    rows = SMALL.rows
    while (hint := Board(rows).hint()).status == "hint":
        for cell, (low, high) in hint.steps[-1].narrows.items():
            if low == high:
                rows[int(cell[1]) - 1][int(cell[3]) - 1] = "|" * low
    assert hint.status == "solved"
    assert [[len(cell) if isinstance(cell, str) else cell for cell in row] for row in rows] == SMALL.solve()
    assert SMALL.hint("where").steps[0].narrows is None


def test_each_edit_leaves_one_solution():
    edits = SAMPLE.mend().edits
    assert edits
    for edit in edits:
        rows, (row, column) = SAMPLE.rows, map(int, edit.cell[1:].split("c"))
        rows[row - 1][column - 1] = edit.to
        assert (Board(rows).count(), Board(rows).explain().grade) == (1, edit.grade)


def test_a_repair_and_a_second_edit_leave_one_solution():
    rows = SAMPLE.rows
    rows[3][5] = 15
    (repair,), mending = Board(rows).analyze().repairs, Board(rows).mend()
    assert (mending.edits, [(edit.cell, edit.to) for edit in mending.first_edits]) == ([], [(repair.clue, repair.to)])
    rows[3][5] = repair.to
    assert repair.clue == "r4c6" and Board(rows).mend().edits


def test_generated_puzzles_are_what_was_asked_for():
    puzzles = generate(4, grade="hard", size=7, seed=5)
    for puzzle in puzzles:
        explained = puzzle.board.explain()
        assert list(puzzle.board.solutions()) == [puzzle.solution]
        assert (len(puzzle.solution), explained.grade, explained.effort) == (7, "hard", puzzle.effort)
    assert generate(2, grade="hard", size=7, seed=5, start=3) == puzzles[2:]
    assert generate(template=(EXAMPLES / "heart.txt").read_text(), seed=1)[0].board.count() == 1


def test_solve_many_is_solve_for_each():
    boards = numpy.array([puzzle.board for puzzle in generate(6, seed=1)])
    boards[2, 0, 0] = 24
    expected = [Board(rows).solve() or [[0] * 10] * 10 for rows in boards]
    assert not numpy.any(expected[2])
    for form in boards, boards.astype("int8"), boards.astype(">i4"), numpy.asfortranarray(boards), boards.tolist():
        assert solve_many(form).tolist() == expected
    assert solve_many(boards[::-2]).tolist() == expected[::-2]
    assert solve_many(numpy.tile(boards, (50, 1, 1))).tolist() == expected * 50
    assert solve_many(boards[:0]).shape == (0, 10, 10)


@pytest.mark.parametrize("index", [1, 998])
@pytest.mark.parametrize("cell", [-2, 10**9, 2**32 + 3, -(2**63), 2**63 - 1])
def test_solve_many_names_a_bad_cell(cell, index):
    boards = numpy.array([SMALL] * 1000)
    boards[index, 2, 3] = cell
    with pytest.raises(ValueError, match=rf"boards\[{index}, 2, 3\]"):
        solve_many(boards)


def test_a_board_draws_itself():
    picture = ElementTree.fromstring(SMALL._repr_svg_())
    clues = [str(cell) for row in SMALL.rows for cell in row if cell is not None]
    assert sorted(text.text for text in picture.iter("{http://www.w3.org/2000/svg}text")) == sorted(clues)


def test_solve_many_takes_what_a_board_does():
    rows = [[None, None, 3], [None, None, None], [3, None, None]]
    forms = [rows, Board(rows), numpy.array(rows, float)]
    assert solve_many(forms).tolist() == [Board(rows).solve()] * 3


@pytest.mark.parametrize("dtype", ["i8", "u1", "f4"])
def test_masked_cells_are_blanks(dtype: str) -> None:
    masked = numpy.ma.array(SMALL.solve(), dtype, mask=numpy.array(SMALL) < 0)
    for boards in masked[None], [masked], [list(masked)], [[list(row) for row in masked]]:
        assert solve_many(boards).tolist() == [SMALL.solve()]


def test_a_series_goes_round_its_grades_and_leaves_out_earlier_puzzles():
    order = {"grade": ["hard", "medium"], "effort": (25, 35), "size": 7, "seed": 1}
    first = generate(3, **order)
    assert [puzzle.grade for puzzle in first] == ["hard", "medium", "hard"]
    assert all(25 <= puzzle.effort <= 35 for puzzle in first)
    second = generate(3, exclude=[first[0], Board(first[1].board.rows[::-1])], **order)
    assert [one.id == other.id for one, other in zip(first, second, strict=True)] == [False, False, True]
    with pytest.raises(ValueError, match="most effort"):
        generate(effort=(9, 3))
    with pytest.raises(TypeError, match="parse_all"):
        generate(exclude="earlier.txt")
