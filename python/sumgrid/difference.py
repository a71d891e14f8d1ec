"""Difference systems: integers under constraints of the form ``x <= y + w``."""

import operator
from dataclasses import dataclass
from fractions import Fraction

from . import _native, _reports, _system
from ._arguments import Size
from ._expression import Variable
from ._native import Limits

__all__ = ["Polynomial", "System"]


@dataclass(frozen=True)
class Polynomial(_reports.Report):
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


class System(_system.System):
    """Integer variables, and bounds on them and on their differences. A solution is a dictionary by name.

    >>> system = System()
    >>> x, y = system.variable("x", 0, 10), system.variable("y", 0, 10)
    >>> system.add(x <= y - 3)
    >>> system.count()
    36
    """

    _DIFFERENCES = True

    def polynomial(
        self,
        parameter: str | Variable,
        *,
        threads: int | None = None,
        timeout: float | None = None,
        max_memory: Size | None = None,
    ) -> Polynomial:
        """The number of solutions as a polynomial in one of the variables.

        Raises ValueError if they are infinitely many for its large values.

        >>> System.parse("0 <= x <= y <= n").polynomial("n").coefficients
        [Fraction(1, 1), Fraction(3, 2), Fraction(1, 2)]
        """
        told = _native.polynomial(self._native, str(parameter), Limits(timeout, max_memory, threads))
        found, text = _reports.opened(told)
        if found["coefficients"] is None:
            raise ValueError(f"there are infinitely many solutions: {found['why']}")
        coefficients = [Fraction(*map(_reports.integer, ratio.split("/"))) for ratio in found["coefficients"]]
        h_star = [_reports.integer(entry) for entry in found["h_star"]] if "h_star" in found else None
        return Polynomial(text, coefficients, int(found["from"]), _reports.integer(found["normalized_volume"]), h_star)
