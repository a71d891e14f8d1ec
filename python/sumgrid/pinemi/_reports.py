"""The reports that only Pinemi has."""

from dataclasses import dataclass
from typing import Any, Literal

from .._reports import Report, Verdict, integer, opened
from .._stored import Stored


@dataclass(frozen=True)
class Repair(Stored):
    """Changing this clue gives the board a solution, and if ``unique``, only one."""

    clue: str
    to: int
    unique: bool


@dataclass(frozen=True)
class Analysis(Report):
    """The ``values`` that each blank can take, or else the rules in ``conflict`` and their ``repairs``.

    ``count`` is None if it would take long.
    """

    verdict: Verdict
    count: int | None
    values: dict[str, list[int]] | None
    why: str | None
    conflict: list[str] | None
    repairs: list[Repair] | None


@dataclass(frozen=True)
class Step(Stored):
    """One deduction from the rules in ``because``. ``narrows`` has cells' new least and greatest values.

    What a hint holds back is None.
    """

    technique: str
    because: list[str]
    narrows: dict[str, tuple[int, int]] | None
    text: str | None


@dataclass(frozen=True)
class Explanation(Report):
    """A worked solution. ``grade`` and ``effort`` are None if the techniques do not finish."""

    verdict: Verdict
    grade: str | None
    effort: int | None
    techniques: dict[str, int]
    steps: list[Step]


@dataclass(frozen=True)
class Hint(Report):
    """The next steps, or why there are none. ``text`` says it in words."""

    status: Literal["hint", "mistake", "stuck", "solved"]
    steps: list[Step]


@dataclass(frozen=True)
class Edit(Stored):
    """This cell becomes the clue ``to``, or for -1 a blank. ``grade`` is None if the techniques do not finish."""

    cell: str
    to: int
    grade: str | None


@dataclass(frozen=True)
class Mending(Report):
    """The ``edits`` of one cell that leave exactly one solution.

    If a board has no solution and no such edit, ``first_edits`` leave it several: make one, and mend again.
    """

    verdict: Verdict
    edits: list[Edit]
    first_edits: list[Edit]

    def _restore(self, state: dict[str, Any]) -> None:
        # Earlier releases did not look for them.
        super()._restore({"first_edits": [], **state})


def analysis(told: tuple[str, str]) -> Analysis:
    found, text = opened(told)
    count = None if found["count"] is None else integer(found["count"])
    repairs = [Repair(**repair) for repair in found["repairs"]] if "repairs" in found else None
    return Analysis(
        text, found["verdict"], count, found.get("values"), found.get("why"), found.get("conflict"), repairs
    )


def _step(found: dict[str, Any]) -> Step:
    narrows = {cell: tuple(ends) for cell, ends in found["narrows"].items()} if "narrows" in found else None
    return Step(found["technique"], found["because"], narrows, found.get("text"))


def explanation(told: tuple[str, str]) -> Explanation:
    found, text = opened(told)
    steps = [_step(step) for step in found["steps"]]
    return Explanation(text, found["verdict"], found["grade"], found["effort"], found["techniques"], steps)


def hint(told: tuple[str, str]) -> Hint:
    found, text = opened(told)
    return Hint(text, found["status"], [_step(step) for step in found["steps"]])


def mending(told: tuple[str, str]) -> Mending:
    found, text = opened(told)
    edits, first_edits = ([Edit(**edit) for edit in found[name]] for name in ("edits", "first_edits"))
    return Mending(text, found["verdict"], edits, first_edits)
