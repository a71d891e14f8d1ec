"""ApproxMC with its defaults. It hashes the variables' binary digits, of which there are fewest."""

import itertools
import time
from collections import defaultdict
from collections.abc import Callable

import pyapproxmc

from peers import TRUE, Formula, Integer, Programme, difference_formula
from systems import System
from timing import Timed


def count(formula: Formula, digits: list[int]) -> Timed:
    counter = pyapproxmc.Counter()
    counter.add_clauses(formula.clauses)
    start = time.perf_counter()
    cells, hashes = counter.count(digits)
    return Timed(str(cells << hashes), time.perf_counter() - start)


def fresh(formula: Formula) -> int:
    return formula.integer(0, 1).literals[0]


def digits_of(formula: Formula, integer: Integer) -> list[int]:
    digits = [fresh(formula) for _ in range(integer.values()[-1].bit_length())]
    for value, (place, digit) in itertools.product(integer.values(), enumerate(digits)):
        formula.require(-integer.at_least(value), integer.at_least(value + 1), digit if value >> place & 1 else -digit)
    return digits


def difference(system: System) -> Timed:
    formula, unknowns = difference_formula(system)
    return count(formula, [digit for unknown in unknowns for digit in digits_of(formula, unknown)])


def gate(formula: Formula, inputs: list[int], is_on: Callable[[int], bool]) -> int:
    """A literal that depends on how many of the inputs hold."""
    output = fresh(formula)
    for values in itertools.product((False, True), repeat=len(inputs)):
        differs = (-literal if value else literal for literal, value in zip(inputs, values, strict=True))
        formula.require(*differs, output if is_on(sum(values)) else -output)
    return output


def at_most(formula: Formula, terms: list[tuple[int, int]], bound: int) -> None:
    """For literals with weights above 0, by a network of adders."""
    columns = defaultdict[int, list[int]](list)
    for literal, weight in terms:
        for place in range(weight.bit_length()):
            columns[place] += [literal] * (weight >> place & 1)
    total: list[int] = []
    for place in range(max(sum(weight for _, weight in terms), bound).bit_length()):
        column = columns[place]
        while len(column) > 1:
            inputs, column = column[:3], column[3:]
            column.append(gate(formula, inputs, lambda on: on % 2 == 1))
            columns[place + 1].append(gate(formula, inputs, lambda on: on > 1))
        total.append(column[0] if column else -TRUE)
    for place, digit in enumerate(total):
        if not bound >> place & 1:
            formula.require(-digit, *(-total[above] for above in range(place, len(total)) if bound >> above & 1))


def sums(programme: Programme) -> Timed:
    """Its variables take every value of their digits."""
    formula, places = Formula(), range(programme.top.bit_length())
    digits = [[fresh(formula) for _ in places] for _ in programme.objective]
    for terms, bound in programme.rows:
        signed = [(digits[it][place], weight << place) for it, weight in terms for place in places]
        room = bound - sum(min(weight, 0) for _, weight in signed)
        at_most(formula, [(digit if weight > 0 else -digit, abs(weight)) for digit, weight in signed], room)
    return count(formula, list(itertools.chain(*digits)))
