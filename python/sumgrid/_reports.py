"""The library's reports as objects, with the field names of the command's JSON."""

import json
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, Literal

from ._stored import Stored

Verdict = Literal["none", "unique", "several", "infinite"]


def integer(digits: str | int) -> int:
    """Unlike ``int``, it takes more than 4,300 digits."""
    return int(Decimal(digits))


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
    marginals: dict[str, dict[int, int]]


@dataclass(frozen=True)
class Analysis(Report):
    """How many solutions there are, and why.

    ``ranges`` has each unknown's least and greatest value, with None for an open end. ``conflict`` has the givens or
    the lines that leave no solution, and ``free`` an unknown, row or column without a bound.
    """

    verdict: Verdict
    ranges: dict[str, tuple[int | None, int | None]] | None
    why: str | None
    conflict: list[int] | list[str] | None
    free: str | None


def check(told: tuple[str, str]) -> Check:
    found, text = opened(told)
    return Check(text, found["valid"], found["faults"])


def marginals(told: tuple[str, str]) -> Marginals:
    found, text = opened(told)
    counts = {
        name: {int(value): integer(count) for value, count in values.items()}
        for name, values in found["marginals"].items()
    }
    return Marginals(text, integer(found["count"]), counts)


def analysis(told: tuple[str, str]) -> Analysis:
    found, text = opened(told)
    ranges = found.get("ranges")
    if ranges is not None:
        ranges = {name: tuple(None if end is None else int(end) for end in ends) for name, ends in ranges.items()}
    return Analysis(text, found["verdict"], ranges, found.get("why"), found.get("conflict"), found.get("free"))
