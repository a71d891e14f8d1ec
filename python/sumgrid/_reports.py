"""The library's reports as objects, with the field names of the command's JSON."""

import json
import operator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Literal

from ._stored import Stored

Verdict = Literal["none", "unique", "several", "infinite"]
#: Only an expression with fractions has values that are not whole.
Number = int | Fraction


# Python can be set to convert no more.
_MAX_DIGITS = 640


def integer(digits: str) -> int:
    """Like ``int``, but for any number of digits."""
    if len(digits) <= _MAX_DIGITS:
        return int(digits)
    if digits[0] == "-":
        return -integer(digits[1:])
    half = len(digits) // 2
    scale: int = 10**half
    return integer(digits[:-half]) * scale + integer(digits[-half:])


def number(value: int | str) -> Number:
    return Fraction(value) if "/" in str(value) else int(value)


def opened(told: tuple[str, str]) -> tuple[dict[str, Any], str]:
    return json.loads(told[0]), told[1]


@dataclass(frozen=True)
class Report(Stored):
    """It prints as the command does."""

    text: str = field(repr=False, compare=False)

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Check(Report):
    """Whether an answer is right, and a sentence for each rule that it breaks. It is true if ``valid``."""

    valid: bool
    faults: list[str]

    def __bool__(self) -> bool:
        return self.valid


@dataclass(frozen=True)
class Marginals(Report):
    """Of ``count`` solutions, ``marginals[name][value]`` give that unknown that value."""

    count: int
    marginals: dict[str, dict[Number, int]]

    @property
    def means(self) -> dict[str, Fraction]:
        """Each unknown's mean."""
        totals = {name: sum(value * count for value, count in own.items()) for name, own in self.marginals.items()}
        return {name: Fraction(total, self.count) for name, total in totals.items()}


@dataclass(frozen=True)
class Analysis(Report):
    """How many solutions there are, and why.

    ``ranges`` has each unknown's least and greatest value, with None for an open end. ``conflict`` has the givens or
    the lines that leave no solution, and ``free`` an unknown, row or column without a bound.
    """

    verdict: Verdict
    ranges: dict[str, tuple[Number | None, Number | None]] | None
    why: str | None
    conflict: list[int] | list[str] | None
    free: str | None


@dataclass(frozen=True)
class Polynomial(Report):
    """The count for each value of the parameter from ``from_`` on. Call it for a value.

    ``coefficients`` start with the constant. ``h_star`` is None unless ``from_`` is 0.
    """

    coefficients: list[Fraction]
    from_: int
    normalized_volume: int
    h_star: list[int] | None

    def __call__(self, n: int) -> int:
        """Its value, also below ``from_``, where that need not be the count."""
        n = operator.index(n)
        return int(sum(coefficient * n**power for power, coefficient in enumerate(self.coefficients)))


@dataclass(frozen=True)
class Stats(Report):
    """How one independent part was counted. ``method`` is the winner, or None if the work was stopped.

    ``methods`` has a dictionary for each method that had a turn, with its ``method``, ``status``, ``work`` and
    ``memory``.
    """

    variables: int
    constraints: int
    method: str | None
    methods: list[dict[str, str | int]]


def stats(told: tuple[str, str]) -> Stats:
    found, text = opened(told)
    return Stats(text, **found)


def check(told: tuple[str, str]) -> Check:
    found, text = opened(told)
    return Check(text, found["valid"], found["faults"])


def marginals(told: tuple[str, str]) -> Marginals:
    found, text = opened(told)
    counts = {
        name: {number(value): integer(count) for value, count in values.items()}
        for name, values in found["marginals"].items()
    }
    return Marginals(text, integer(found["count"]), counts)


def polynomial(told: tuple[str, str]) -> Polynomial:
    found, text = opened(told)
    if found["coefficients"] is None:
        raise ValueError(f"there are infinitely many solutions: {found['why']}")
    coefficients = [Fraction(*map(integer, ratio.split("/"))) for ratio in found["coefficients"]]
    h_star = [integer(entry) for entry in found["h_star"]] if "h_star" in found else None
    return Polynomial(text, coefficients, int(found["from"]), integer(str(found["normalized_volume"])), h_star)


def analysis(told: tuple[str, str]) -> Analysis:
    found, text = opened(told)
    ranges = found.get("ranges")
    if ranges is not None:
        ranges = {name: tuple(None if end is None else number(end) for end in ends) for name, ends in ranges.items()}
    return Analysis(text, found["verdict"], ranges, found.get("why"), found.get("conflict"), found.get("free"))
