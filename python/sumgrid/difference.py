"""Difference systems: integers under constraints of the form ``x <= y + w``."""

from . import _system

__all__ = ["System"]


class System(_system.System):
    """Integer variables, and bounds on them and on their differences. A solution is a dictionary by name.

    >>> system = System()
    >>> x, y = system.variable("x", 0, 10), system.variable("y", 0, 10)
    >>> system.add(x <= y - 3)
    >>> system.count()
    36
    >>> System.parse("0 <= x <= y <= n").polynomial("n").coefficients
    [Fraction(1, 1), Fraction(3, 2), Fraction(1, 2)]
    """

    _DIFFERENCES = True
