import pickle
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy
import pandas
import pytest
import sumgrid
from sumgrid import _native, beautiful, difference, sums
from sumgrid.pinemi import Board, generate, solve_many

BLANK = [[None] * 3] * 3
x, y = map(difference.System().variable, "xy")


def system():
    return difference.System.parse("0 <= x <= y <= 5")


def test_a_read_error_points_into_the_text():
    with pytest.raises(sumgrid.ReadError) as raised:
        difference.System.parse("0 <= größe\ngröße <= 5 @ 3")
    error = pickle.loads(pickle.dumps(raised.value))
    *_, text, pointer = str(error).splitlines()
    assert (error.line, error.column, text[pointer.index("^")]) == (2, 12, "@")


def test_a_choice_in_reading_warns_at_the_callers_line():
    with pytest.warns(sumgrid.ReadWarning, match="header") as warnings:
        assert sums.Table.parse("Eyes,Dark,Fair,Total\nBrown,,,3\nBlue,,,4\nTotal,2,5,7").count() == 3
    assert warnings[0].filename == __file__


def test_two_readings_are_refused_with_their_keywords():
    sized, coded = "2 2\n1 ?\n? 3", "Age,Yes,No,Total\n20,-,x,9\n30,x,x,7\n,6,10,16"
    with pytest.raises(sumgrid.ReadError, match="header=True.*header=False"):
        beautiful.Puzzle.parse(sized)
    assert beautiful.Puzzle.parse(sized, header=False).count() == 1
    with pytest.raises(sumgrid.ReadError, match="row_names=True"):
        sums.Table.parse(coded)
    with pytest.raises(sumgrid.ReadError, match="dash='zero'"):
        sums.Table.parse(coded, row_names=True)
    with pytest.warns(sumgrid.ReadWarning):
        assert beautiful.Puzzle.parse(sized, header=True).count() == 5
    with pytest.warns(sumgrid.ReadWarning):
        assert [sums.Table.parse(coded, row_names=True, dash=dash).count() for dash in ("zero", "unknown")] == [1, 7]
    with pytest.warns(sumgrid.ReadWarning):
        assert Board.parse("20 . . 3\n30 . . .\n40 3 . .", row_names=True).count() == 1


def test_empty_lines_part_grids():
    text = "1 ?\n? 2\n\n2 ?\n? 3"
    assert [puzzle.count() for puzzle in beautiful.Puzzle.parse_all(text)] == [4, 6]
    with pytest.raises(sumgrid.ReadError, match="a second starts"):
        beautiful.Puzzle.parse(text)


def test_bytes_are_decoded_as_the_command_does():
    text = "0 <= x <= y <= 5\r\n"
    assert {difference.System.parse(text.encode(code)).count() for code in ["utf-8-sig", "utf-16"]} == {21}


@pytest.mark.parametrize(
    "call, words",
    [
        (lambda: 0 <= x <= 5, r"add\(0 <= x, x <= 5\)"),
        (lambda: bool(x != y), "neither true nor false"),
        (lambda: (x <= 1) == (y <= 1), "no constraint"),
        (lambda: (x <= 1) != (y <= 1), "no constraint"),
        (lambda: beautiful.Puzzle({(0, 0): 1, (1, 1): 2}), "dict"),
        (lambda: x * y, "only by an integer"),
        (lambda: x <= 0.5, "not float"),
        (lambda: system().add("x <= 3"), "parse"),
        (lambda: system().add([x <= 3]), r"add\(\*constraints\)"),
        (lambda: system().check([0, 1]), "dictionary"),
        (lambda: system().sample(1.5), "n must be an integer"),
        (lambda: system().count(executor=4), "Executor"),
        (lambda: Board(". . ."), "parse"),
        (lambda: Board([[None, 2.5, None]] * 3), "r1c2"),
        (lambda: Board.parse(BLANK), "text"),
        (lambda: solve_many(numpy.full((1, 3, 3), 0.5)), "r1c1"),
        (lambda: solve_many(generate(size=6)), "not Generated"),
        (lambda: system().variable(1), "name must be a string"),
        (lambda: system().count(executor=ThreadPoolExecutor), "Executor"),
        (lambda: x % y, "only by an integer from 1"),
    ],
)
def test_wrong_types(call, words):
    with pytest.raises(TypeError, match=words):
        call()


@pytest.mark.parametrize(
    "call, words",
    [
        (lambda: system().add(x + y <= 3), "sumgrid.sums.System"),
        (lambda: system().add(x <= 2 * 10**18), "10\\^18"),
        (lambda: system().add(x <= 10**50), "10\\^18"),
        (lambda: difference.System().add(x <= 3), "no variable"),
        (lambda: system().variable("a b"), "a b"),
        (lambda: system().check({"x": 0}), "y"),
        (lambda: system().marginals("z"), "z"),
        (lambda: system().polynomial("n"), "n is no variable"),
        (lambda: sums.System.parse("x, y >= 0; 1009x + 1013y <= n").polynomial("n"), "period of 1022117.*volume"),
        (lambda: sums.System.parse("x >= 0; 2y = n").volume("n"), "infinitely many.*x has no upper bound"),
        (lambda: system().split(0), "at least 1"),
        (lambda: system().count(mod=0), "at least 1"),
        (lambda: system().count(parts=4), "executor"),
        (lambda: system().count(timeout=float("nan")), "timeout"),
        (lambda: system().count(max_memory="much"), "max_memory"),
        (lambda: system().count(threads=0), "threads"),
        (lambda: difference.System.parse("x + y <= 3"), "sumgrid.sums.System"),
        (lambda: sums.System.parse("0 <= x <= 10^18; 0 <= y <= 10x").count(), "bound"),
        (lambda: Board([[None] * 3, [None] * 2, [None] * 3]), "row 2"),
        (lambda: Board([[None] * 4] * 3), "square"),
        (lambda: Board([[None, -5, None]] * 3), "r1c2"),
        (lambda: Board(BLANK).marginals("r9c9"), "r9c9"),
        (lambda: Board(BLANK).hint("all"), "reveal"),
        (lambda: beautiful.Puzzle([]), "at least one cell"),
        (lambda: beautiful.Puzzle.from_givens(2, 2, {(2, 0): 1}), "r3c1"),
        (lambda: generate(grade="tricky"), "easy"),
        (lambda: generate(size=21), "20"),
        (lambda: solve_many([BLANK, [[None] * 4] * 4]), "differ in size"),
        (lambda: solve_many(numpy.full((3, 3), -1)), "shape"),
        (lambda: solve_many(numpy.full((1, 0, 0), -1)), "3"),
    ],
)
def test_wrong_values(call, words):
    with pytest.raises(ValueError, match=words):
        call()


@pytest.mark.parametrize("unfit", ["text", x + y <= 3, x <= 10**19])
def test_a_refused_call_adds_nothing(unfit):
    changed = system()
    with pytest.raises((TypeError, ValueError)):
        changed.add(x <= 1, unfit)
    assert changed == system()


@pytest.mark.parametrize("unfit", [5.0, x + y, 10**19])
def test_a_refused_bound_adds_no_variable(unfit):
    changed = system()
    for name in "zx":
        with pytest.raises((TypeError, ValueError)):
            changed.variable(name, 0, unfit if name == "z" else 0.5)
    assert changed == system()
    changed.variable("w", 0, 1)
    assert changed.count() == 2 * system().count()


@pytest.mark.parametrize("call", [Board, lambda rows: solve_many(numpy.array([numpy.full((3, 3), -1), rows]))])
def test_zeros_for_blanks_are_refused(call):
    with pytest.raises(ValueError, match="0 is a clue"):
        call(numpy.array([[0, 0, 3], [0, 0, 0], [3, 0, 0]]))


def test_a_polynomial_loses_no_variable():
    built = difference.System()
    built.add(built.variable("x", 0) <= built.variable("inf", None, built.variable("n")))
    assert built.polynomial("n")(2) == 6


def test_names_that_a_program_chose_are_no_indices():
    built = difference.System()
    built.add(built.variable("x_1", 0) <= built.variable("x_i", None, built.variable("n")))
    assert built.polynomial("n")(2) == 6


def test_a_panic_is_an_exception():
    with pytest.raises(RuntimeError, match="a fault in sumgrid"):
        _native.panic(_native.Limits())


@pytest.mark.parametrize(("dtype", "bits"), [("f2", 11), ("f4", 24), ("f8", 53)])
@pytest.mark.parametrize(
    "form",
    [
        lambda array: array,
        lambda array: array.astype(array.dtype.newbyteorder()),
        lambda array: array.view([("a", array.dtype), ("b", array.dtype)])[:, 0],
        numpy.ma.masked_invalid,
        list,
        lambda array: [list(row) for row in array],
        pandas.DataFrame,
        lambda array: pandas.DataFrame(array).astype({1: "Int64"}),
    ],
)
def test_a_float_that_may_have_been_rounded_is_refused(dtype: str, bits: int, form: Callable[[Any], Any]) -> None:
    exact, rounded = (form(numpy.array([[value, numpy.nan], [1, 2]], dtype)) for value in (2**bits - 1, 2**bits + 1))
    table = sums.Table(exact)
    assert table.rows == [[2**bits - 1, None], [1, 2]]
    for call in sums.Table, beautiful.Puzzle, table.check:
        with pytest.raises(ValueError, match=r"r1c1 .* rounded"):
            call(rounded)


def test_each_column_of_a_frame_has_its_own_precision() -> None:
    frame = pandas.DataFrame({"narrow": pandas.array([1, None], "Float32"), "wide": [2.0**30, 2.0**30]})
    assert sums.Table(frame).rows == [[1, 2**30], [None, 2**30]]
    with pytest.raises(ValueError, match=r"r1c2 .* rounded"):
        sums.Table(frame.astype("Float32"))
