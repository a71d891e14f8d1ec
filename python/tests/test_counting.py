import itertools
import math
import operator
import random
from fractions import Fraction

import numpy
import pytest
from sumgrid import beautiful, difference, sums

RELATIONS = [operator.le, operator.ge, operator.lt, operator.gt, operator.le, operator.ge, operator.eq]


def random_rule(kind, dice):
    """A function of the values, which Python's integers and sumgrid's variables both go through."""
    relation, constant, (i, j) = dice.choice(RELATIONS), dice.randint(-2, 2), dice.sample(range(4), 2)
    if kind is difference.System:
        return lambda x: relation(x[i], constant + x[j])
    weights = [dice.randint(-3, 3) for _ in range(4)]
    return lambda x: relation(constant - x[i], sum(weight * value for weight, value in zip(weights, x, strict=True)))


@pytest.mark.parametrize("kind", [difference.System, sums.System])
def test_every_verb_matches_brute_force(kind):
    dice, solvable = random.Random(1), 0
    for _ in range(100):
        system, rules = kind(), [random_rule(kind, dice) for _ in range(dice.randint(0, 4))]
        variables = [system.variable(name, -1, 2) for name in "abcd"]
        system.add(*(rule(variables) for rule in rules))
        points = [x for x in itertools.product(range(-1, 3), repeat=4) if all(rule(x) for rule in rules)]
        expected = [dict(zip("abcd", point, strict=True)) for point in points]
        assert system.count() == kind.parse(str(system)).count() == len(points)
        assert sorted(tuple(x.values()) for part in system.split(5) for x in part.solutions()) == points
        assert system.solve() in (expected or [None])
        assert bool(system.check(dict.fromkeys(variables, 0))) == ((0, 0, 0, 0) in points)
        if points:
            values = [point[0] for point in points]
            assert system.analyze().ranges["a"] == (min(values), max(values))
            assert system.marginals(variables[0]).marginals == {"a": {value: values.count(value) for value in values}}
            assert all(drawn in expected for drawn in system.sample(3))
            solvable += 1
    assert solvable > 50


def test_numbers_are_as_large_as_they_need_to_be():
    system = difference.System()
    for index in range(300):
        system.variable(f"x[{index}]", 1, 10**18)
    assert system.count() == 10**5400
    assert system.count(mod=10**40 + 1) == 10**5400 % (10**40 + 1)
    far = difference.System.parse("x0 = 10^18;" + ";".join(f"x{i + 1} - x{i} = 10^18" for i in range(20)))
    assert far.solve()["x20"] == far.analyze().ranges["x20"][0] == 21 * 10**18
    assert far.check(far.solve())


def test_endless_solutions():
    for puzzle in difference.System.parse("x <= y"), beautiful.Puzzle([[None, None], [None, 1]]):
        assert puzzle.count() == puzzle.count(mod=7) == math.inf
        assert puzzle.analyze().verdict == "infinite" and puzzle.check(puzzle.solve())
        for verb in puzzle.solutions, puzzle.sample, puzzle.marginals:
            with pytest.raises(ValueError, match="infinite"):
                verb()


def test_solutions_are_lazy():
    solutions = difference.System.parse("0 <= a, b, c <= 10^18").solutions()
    assert len({tuple(x.values()) for x in itertools.islice(solutions, 1000)}) == 1000


def test_a_seed_fixes_a_sample():
    system = difference.System.parse("0 <= a <= b <= 10^9")
    assert system.sample(3, seed=1) == system.sample(3, seed=1) != system.sample(3, seed=2)


def test_a_conflict_names_the_calls_of_add():
    system = difference.System()
    x, y, z = map(system.variable, "xyz")
    system.add(x < y)
    system.add(z <= 5)
    system.add(y <= x)
    assert sorted(system.analyze().conflict) == [1, 3]


def test_numpy_integers_are_operands():
    system = sums.System()
    x = numpy.array([system.variable(name, numpy.int64(0)) for name in "abc"])
    system.add(numpy.int64(100) == numpy.array([1, 5, 10]) @ x)
    assert system.count() == 121


def test_a_polynomial_counts_for_each_value():
    text = "0 <= a <= b <= d <= n; a <= c <= d"
    polynomial = difference.System.parse(text).polynomial("n")
    assert [polynomial(n) for n in range(8)] == [difference.System.parse(text, let={"n": n}).count() for n in range(8)]
    assert (polynomial.coefficients[-1], polynomial.normalized_volume, polynomial.h_star) == (
        Fraction(1, 12),
        2,
        [1, 1],
    )


def test_a_formula_has_a_period_and_a_volume():
    system = sums.System()
    x, n, y = system.variable("x", 0), system.variable("n"), system.variable("y", 0)
    system.add(2 * x + 3 * y == n, x != y)
    formula, volume = system.polynomial(n), system.volume(n)
    pairs = [(a, b) for a in range(50) for b in range(50) if a != b]
    assert [formula(at) for at in range(99)] == [sum(2 * a + 3 * b == at for a, b in pairs) for at in range(99)]
    assert (formula.period, formula.from_, formula.coefficients, formula.h_star) == (30, 0, None, None)
    assert formula.constituents[0] == [0, Fraction(1, 6)] and formula.series.denominator == [2, 3, 5]
    assert (volume.degree, volume.volume, volume.normalized_volume) == (1, Fraction(1, 6), formula.normalized_volume)


def test_a_built_system_has_a_polynomial():
    system = difference.System()
    n = system.variable("n", 0)
    system.add(system.variable("x", 0) < system.variable("y", high=n))
    assert [system.polynomial(n)(at) for at in (3, 10)] == [6, 55]


def test_beautiful_grids():
    grid = beautiful.Puzzle(numpy.where(numpy.eye(4), numpy.arange(4), -1))
    assert (
        grid
        == beautiful.Puzzle.from_givens(4, 4, {(at, at): at for at in range(4)})
        == eval(repr(grid), vars(beautiful))
    )
    assert grid.count() == grid.reduce().count() == len(list(grid.solutions())) == 24
    for rows in grid.solutions():
        assert {sum(map(operator.getitem, rows, picks)) for picks in itertools.permutations(range(4))} == {6}
    assert beautiful.Puzzle([[None] * 2] * 2, max=1).count() == 6


def test_tables():
    table = sums.Table([[None, None, 3], [None, None, 4], [2, 5, 7]])
    expected = [[[a, 3 - a, 3], [2 - a, 2 + a, 4], [2, 5, 7]] for a in range(3)]
    assert sorted(table.solutions()) == expected
    assert table.check(expected[1]) and not table.check([[0, 0, 3], [0, 0, 4], [2, 5, 7]])
    assert table.analyze().ranges["r2c2"] == (2, 4)
    assert table.system().count() == 3
    assert sums.Table.parse(str(table)) == table


def test_a_parameter_may_have_a_coefficient():
    text = "0 <= x <= 2n; 0 <= y <= x + n"
    polynomial = sums.System.parse(text).polynomial("n")
    assert [polynomial(n) for n in range(5)] == [difference.System.parse(text, let={"n": n}).count() for n in range(5)]


def test_a_tables_given_may_be_minus_one():
    table = sums.Table([[-1, None, 2], [None, None, 4], [2, 4, 6]])
    assert list(table.solutions()) == [[[-1, 3, 2], [3, 1, 4], [2, 4, 6]]]
    assert table.check(table.solve())


def test_a_variable_is_a_key():
    system = difference.System()
    assert {system.variable("x"): 1}[system.variable("x")] == 1


def test_a_huge_grid_prints_in_short():
    assert "1000000×1000000" in str(beautiful.Puzzle.from_givens(10**6, 10**6, {}))


def test_a_report_holds_counts_of_any_length():
    system = difference.System()
    for index in range(500):
        system.variable(f"x{index}", 1, 10**18 - 1 if index else 2)
    assert system.marginals("x0").marginals == {"x0": dict.fromkeys([1, 2], (10**18 - 1) ** 499)}


def test_a_comparison_of_numbers_is_a_constraint():
    system = difference.System.parse("0 <= x <= 5")
    system.add(numpy.int64(0) <= numpy.int64(3), sum([]) == 0)
    assert system.count() == 6
    system.add(sum([]) == 1)
    assert system.count() == 0
