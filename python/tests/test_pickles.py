import copy
import pickle
from pathlib import Path

import pytest
from sumgrid import beautiful, difference, pinemi, sums

STORED = Path(__file__).with_name("version1.pickle")


def puzzles():
    board = pinemi.Board([["||", None, 7], [None, None, None], [5, None, None]], total=4)
    return [
        board,
        beautiful.Puzzle([[0, None, None], [None, 10**18, None]], max=9),
        beautiful.Puzzle.from_givens(10**6, 10**6, {(5, 7): 2}),
        difference.System.parse("0 <= größe < x[1,2] <= 10^18\n\ny = x[1,2] - 4\nz <= z"),
        sums.System.parse("a, b >= 0\n3a + 5b = 45\na - 2b <= 7"),
        sums.Table([[None, None, 3], [None, 2, 4], [2, 5, None]]),
    ]


def test_a_copy_is_equal_and_answers_alike():
    for puzzle in puzzles():
        for other in pickle.loads(pickle.dumps(puzzle)), copy.copy(puzzle), copy.deepcopy(puzzle):
            assert (other, repr(other), other.count()) == (puzzle, repr(puzzle), puzzle.count())


def test_a_copied_system_changes_alone():
    system = difference.System.parse("0 <= x <= 5")
    other = system.copy()
    other.add(other.variable("x") <= 2)
    assert (system.count(), other.count()) == (6, 3)


def test_a_formula_is_of_the_first_version_that_holds_it():
    for text, version in ("0 <= x <= n", 1), ("0 <= x <= n - 5", 1), ("x = n; x < n", 1), ("0 <= 2x <= n", 2):
        system = sums.System.parse(text)
        assert system.polynomial("n").__getstate__()["version"] == version
        for report in system.polynomial("n"), system.volume("n"):
            assert repr(pickle.loads(pickle.dumps(report))) == repr(report)


def test_a_conflict_keeps_its_lines():
    system = pickle.loads(pickle.dumps(sums.System.parse("a, b >= 0\n\n2a + 2b = 7")))
    assert system.analyze().conflict == [3]


def test_version_1_opens_whole():
    """The first release with pickles wrote this file. It is never written again."""
    stored = pickle.loads(STORED.read_bytes())
    assert stored["puzzles"] == puzzles()
    assert [str(part) for part in stored["algebra"]] == ["x", "2*x - y + 3", "x - y <= -3"]
    made = stored["generated"]
    assert (made.board.solve(), made.grade, made.effort) == (made.solution, "easy", 5)
    check, marginals, analysis, polynomial, board_analysis, explanation, hint, mending = stored["reports"]
    assert (check.valid, marginals.marginals, analysis.ranges) == (True, {"x": {0: 1, 1: 1}}, {"x": (0, 1)})
    assert (polynomial(9), str(polynomial).splitlines()[0]) == (10, "n + 1")
    assert (polynomial.period, polynomial.h_star, polynomial.series) == (1, [1], ([1], [1, 1]))
    assert (board_analysis.repairs[0].clue, explanation.grade, hint.status) == ("r1c3", "easy", "hint")
    assert mending.edits[0].cell == "r1c3" and explanation.steps[0].technique == "single"
    assert mending.first_edits == []


def test_a_later_version_is_refused():
    with pytest.raises(pickle.UnpicklingError, match="later release"):
        difference.System().__setstate__({"version": 3})
