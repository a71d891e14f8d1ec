"""The library's reports as objects, with the field names of the command's JSON."""

import json
import math
import operator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Literal, NamedTuple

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


def how_many(text: str) -> int | float:
    return math.inf if text == "infinite" else integer(text)


def number(value: int | str) -> Number:
    above, _, below = str(value).partition("/")
    return Fraction(integer(above), integer(below)) if below else integer(above)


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

    @property
    def disclosed(self) -> dict[str, Number]:
        """The unknowns that have only one value."""
        return {name: low for name, (low, high) in (self.ranges or {}).items() if low is not None and low == high}


class Series(NamedTuple):
    """A generating function: the coefficients of its numerator, and the k of each factor 1 - t**k below it."""

    numerator: list[int]
    denominator: list[int]


@dataclass(frozen=True)
class Polynomial(Report):
    """The count for each value of the parameter from ``from_`` on. Call it for a value.

    ``constituents[k]`` has the coefficients for the values that leave k when divided by the ``period``, starting with
    the constant. ``series`` is None unless ``from_`` is 0, and ``h_star`` unless the period is 1 too.
    """

    constituents: list[list[Fraction]]
    from_: int
    normalized_volume: Number
    series: Series | None

    @property
    def period(self) -> int:
        """The least."""
        return len(self.constituents)

    @property
    def coefficients(self) -> list[Fraction] | None:
        """The one constituent, or None if there are several."""
        return self.constituents[0] if self.period == 1 else None

    @property
    def h_star(self) -> list[int] | None:
        """The numerator of the series."""
        return self.series.numerator if self.series and self.period == 1 else None

    def __call__(self, n: int) -> int:
        """Its value, also below ``from_``, where that need not be the count."""
        n = operator.index(n)
        return int(sum(coefficient * n**power for power, coefficient in enumerate(self.constituents[n % self.period])))

    def _version(self) -> int:
        return 1 if self.period == 1 else 2

    def _state(self) -> dict[str, Any]:
        shared = {"text": self.text, "from_": self.from_, "normalized_volume": self.normalized_volume}
        if self.period == 1:
            return {**shared, "coefficients": self.coefficients, "h_star": self.h_star}
        return {**shared, "constituents": self.constituents, "series": self.series and tuple(self.series)}

    def _restore(self, state: dict[str, Any]) -> None:
        if "coefficients" in state:
            coefficients, h_star = state.pop("coefficients"), state.pop("h_star")
            poles = [1] * len(coefficients) if h_star else []
            state.update(constituents=[coefficients], series=None if h_star is None else (h_star, poles))
        vars(self).update(state, series=state["series"] and Series(*state["series"]))


@dataclass(frozen=True)
class Volume(Report):
    """The leading term of a count, along the multiples of its period.

    ``volume`` is its coefficient, and ``normalized_volume`` is that times the factorial of the ``degree``.
    """

    degree: int
    volume: Number
    normalized_volume: Number

    def _version(self) -> int:
        return 2


@dataclass(frozen=True)
class Estimate(Report):
    """A count that lies from ``low`` to ``high`` with this ``confidence``: 0.99, or 1 if it is exact.

    The interval rests on statistics, and is no proof. If the solutions are endless, all three are ``math.inf``.
    """

    estimate: int | float
    low: int | float
    high: int | float
    confidence: float

    def _version(self) -> int:
        return 2


@dataclass(frozen=True)
class Fisher(Report):
    """The two-sided p-value of Fisher's test. Below 1e-308 a float is too coarse for it, and ``log10_p`` holds it.

    It lies from ``low`` to ``high`` with this ``confidence``: 0.99 for an estimate, or 1 if it is exact.
    """

    p: float
    log10_p: float
    low: float
    high: float
    confidence: float

    def _version(self) -> int:
        return 2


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


def estimate(told: tuple[str, str]) -> Estimate:
    found, text = opened(told)
    middle, low, high = (how_many(found[it]) for it in ("estimate", "low", "high"))
    return Estimate(text, middle, low, high, found["confidence"])


def fisher(told: tuple[str, str]) -> Fisher:
    found, text = opened(told)
    p = found["p"]
    return Fisher(text, p, found["log10_p"], found.get("low", p), found.get("high", p), found.get("confidence", 1))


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


def finite(told: tuple[str, str]) -> tuple[dict[str, Any], str]:
    found, text = opened(told)
    if "why" in found:
        raise ValueError(f"there are infinitely many solutions: {found['why']}")
    return found, text


def polynomial(told: tuple[str, str]) -> Polynomial:
    found, text = finite(told)
    constituents = [[Fraction(number(ratio)) for ratio in ratios] for ratios in found["constituents"]]
    series = found.get("series")
    series = series and Series([integer(entry) for entry in series["numerator"]], series["denominator"])
    return Polynomial(text, constituents, int(found["from"]), number(found["normalized_volume"]), series)


def volume(told: tuple[str, str]) -> Volume:
    found, text = finite(told)
    return Volume(text, found["degree"], number(found["volume"]), number(found["normalized_volume"]))


def analysis(told: tuple[str, str]) -> Analysis:
    found, text = opened(told)
    ranges = found.get("ranges")
    if ranges is not None:
        ranges = {name: tuple(None if end is None else number(end) for end in ends) for name, ends in ranges.items()}
    return Analysis(text, found["verdict"], ranges, found.get("why"), found.get("conflict"), found.get("free"))
