import itertools
import pickle
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
import sumgrid
from sumgrid import difference, sums


def dice():
    system = sums.System()
    a, b, c = (system.variable(name, 1, 6) for name in "abc")
    system.add(a != b, sumgrid.all_different([b, c, 4]), abs(a - c) >= 1)
    system.add(sumgrid.maximum(a, b) - 2 * ((a + c) % 3) <= sumgrid.minimum(np.array([b, 5])))
    return system, (a, b, c)


ROLLS = [
    (a, b, c)
    for a, b, c in itertools.product(range(1, 7), repeat=3)
    if a != b and len({b, c, 4}) == 3 and a != c and max(a, b) - 2 * ((a + c) % 3) <= min(b, 5)
]


def test_choices_and_functions_mean_what_they_do_in_python():
    system, _ = dice()
    assert sorted(tuple(solution.values()) for solution in system.solutions()) == ROLLS
    assert sum(part.count() for part in system.split(4)) == system.count() == len(ROLLS)
    assert system.check({"a": 1, "b": 1, "c": 2}).faults[0].startswith("line 4: a - b != 0")


def test_questions_take_expressions_or_text():
    system, (a, b, c) = dice()
    assert sum(system.solve(maximize=a + b + c).values()) == max(map(sum, ROLLS))
    assert sum(system.solve(minimize="a + b + c").values()) == min(map(sum, ROLLS))
    assert system.marginals(a + b + c).means == {"a + b + c": Fraction(sum(map(sum, ROLLS)), len(ROLLS))}
    assert system.analyze("a/2").ranges == {"a/2": (Fraction(1, 2), 3)}
    assert sums.Table([[None, None, 3], [None, None, 4], [2, 5, 7]]).solve(maximize="r1c1")[0] == [2, 1, 3]
    with pytest.raises(ValueError, match="no upper bound"):
        sums.System.parse("x >= 0").solve(maximize="x")
    with pytest.raises(ValueError, match="not both"):
        system.solve(maximize=a, minimize=b)


def test_a_refused_choice_adds_nothing():
    system = difference.System()
    x, y = system.variable("x", 0, 3), system.variable("y", 0, 3)
    with pytest.raises(ValueError, match=r"sums\.System"):
        system.add(x <= 1, abs(x - y) <= 2, x != y)
    with pytest.raises(ValueError, match="no variable"):
        system.add(abs(sumgrid.Variable("z")) <= 1)
    system.add(abs(x - y) <= 1)
    assert system.count() == 10


def test_lists_come_from_let_and_stay_in_a_copy():
    text = "x[i] in 0..w[i,2] for i in 1..len(w)"
    system = sums.System.parse(text, let={"w": np.array([[5, 1], [7, 2]])}).copy()
    assert system.analyze("sum(w[i,1]*x[i] for i in 1..2)").ranges.popitem()[1] == (0, 19)
    with pytest.raises(ValueError, match="ragged"):
        sums.System.parse(text, let={"w": [[1, 2], [3]]})


def test_only_the_new_constraints_take_version_2():
    system, (a, b, _) = dice()
    held = [system, a != b, abs(a), sums.System.parse("x >= 0"), a <= b, a + b]
    assert [one.__getstate__()["version"] for one in held] == [2, 2, 2, 1, 1, 1]
    assert pickle.loads(pickle.dumps(system)) == system != sums.System.parse("a, b, c in 1..6")


def test_version_2_opens_whole():
    """The first release with choices wrote this file. It is never written again."""
    system, parsed, constraint, expression = pickle.loads(Path(__file__).with_name("version2.pickle").read_bytes())
    assert (system, system.count()) == (dice()[0], len(ROLLS))
    assert (parsed.count(), parsed.analyze("x[n] + v[2]").ranges) == (3, {"x[n] + v[2]": (9, 12)})
    assert (str(constraint), str(expression)) == ("alldifferent(a, b + 1)", "abs(a) + ((b) % 2)")
