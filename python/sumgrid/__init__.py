"""Solves, counts and explains grids ruled by sums, exactly.

=============  ================================  ==================================================
Family         Start from                        A solution
=============  ================================  ==================================================
Pinemi         ``pinemi.Board``                  Strokes that meet the clues and the line totals
Beautiful      ``beautiful.Puzzle``              A grid whose transversals all have the same sum
Differences    ``difference.System``             Integers under constraints such as ``x <= y + 3``
Sums           ``sums.System``, ``sums.Table``   Integers under any linear constraints
=============  ================================  ==================================================

All have ``parse``, ``solve``, ``count``, ``solutions``, ``sample``, ``analyze``, ``marginals`` and ``check``.
All but beautiful grids have ``estimate``. ``sums.fisher`` is Fisher's exact test.

Long calls take ``timeout``, in seconds, and ``max_memory``, in bytes or as a size such as ``"8G"``. They raise
``Stopped`` at either. By default there is no timeout, and the memory is 2 GiB.
"""

from . import _native, beautiful, difference, pinemi, sums
from ._errors import ReadError, ReadWarning, Stopped
from ._expression import Constraint, Expression, Variable, all_different, maximum, minimum
from ._reports import Analysis, Check, Estimate, Fisher, Marginals, Polynomial, Series, Stats, Volume

__all__ = [
    "Analysis",
    "Check",
    "Constraint",
    "Estimate",
    "Expression",
    "Fisher",
    "Marginals",
    "Polynomial",
    "ReadError",
    "ReadWarning",
    "Series",
    "Stats",
    "Stopped",
    "Variable",
    "Volume",
    "all_different",
    "beautiful",
    "difference",
    "maximum",
    "minimum",
    "pinemi",
    "sums",
]
__version__: str = _native.VERSION

# A pickle names its class's module, so that must be one that stays.
for _name in __all__:
    if isinstance(_kind := globals()[_name], type):
        _kind.__module__ = __name__
