"""The verbs that all families have."""

import json
import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from . import _reports
from ._arguments import Rows, Size, Text, cells, encoded, seed_of, whole
from ._errors import ReadError
from ._expression import Expression
from ._native import Limits
from ._native import Puzzle as Native
from ._reports import Check, Marginals
from ._stored import Stored

if TYPE_CHECKING:
    from typing_extensions import Self

Solution = TypeVar("Solution")
Unknowns = str | Expression | Iterable[str | Expression] | None
MAX_DRAWN = 10_000_000


def spelled(of: Unknowns) -> list[str] | None:
    picked = [of] if isinstance(of, str | Expression) else of
    return None if picked is None else [str(unknown) for unknown in picked]


class Puzzle(Stored, Generic[Solution]):
    """A puzzle of any family."""

    _native: Native

    @classmethod
    def _of(cls, native: Native) -> "Self":
        puzzle = cls.__new__(cls)
        puzzle._native = native
        return puzzle

    def __str__(self) -> str:
        return str(self._native)

    def _converter(self) -> Callable[[list[Any]], Solution]:
        """Gives the function that turns the native module's solutions into those of this family."""
        raise NotImplementedError

    def _plain(self, answer: Any) -> object:
        """An answer as JSON holds it."""
        raise NotImplementedError

    def solve(self, *, timeout: float | None = None, max_memory: Size | None = None) -> Solution | None:
        """One solution, or None."""
        solution = self._native.solve(Limits(timeout, max_memory))
        return None if solution is None else self._converter()(solution)

    def _count(self, mod: int | None, limits: Limits) -> int | float:
        modulus = 0 if mod is None else whole("mod", mod, 1, math.inf)
        digits = self._native.count(modulus.to_bytes((modulus.bit_length() + 7) // 8, "little"), limits)
        return math.inf if digits is None else int.from_bytes(digits, "little")

    def count(
        self, *, mod: int | None = None, timeout: float | None = None, max_memory: Size | None = None
    ) -> int | float:
        """The exact number of solutions, or its remainder modulo ``mod``. If they are endless, ``math.inf``."""
        return self._count(mod, Limits(timeout, max_memory))

    def solutions(self, *, timeout: float | None = None, max_memory: Size | None = None) -> Iterator[Solution]:
        """Every solution once, each found when it is asked for. ``timeout`` is for each, and ends the listing.

        Raises ValueError if there are infinitely many.
        """
        stream = self._native.stream(None, Limits(timeout, max_memory))
        # A generator would seem complete after an exception.
        return map(self._converter(), iter(stream.next, None))

    def sample(
        self, n: int = 1, *, seed: int | None = None, timeout: float | None = None, max_memory: Size | None = None
    ) -> list[Solution]:
        """``n`` independent, exactly uniform solutions, or an empty list if there is none.

        Raises ValueError if there are infinitely many.
        """
        return self._sample(n, seed, Limits(timeout, max_memory))

    def _sample(self, n: int, seed: int | None, limits: Limits) -> list[Solution]:
        n = whole("n", n, 0, MAX_DRAWN)
        stream = self._native.stream(seed_of(seed), limits)
        convert = self._converter()
        drawn: list[Solution] = []
        while len(drawn) < n and (batch := stream.batch(n - len(drawn))):
            drawn += map(convert, batch)
        return drawn

    def marginals(
        self,
        of: Unknowns = None,
        *,
        timeout: float | None = None,
        max_memory: Size | None = None,
    ) -> Marginals:
        """How many solutions give each unknown each value. ``of`` picks variables, or cells such as "r1c2".

        Raises ValueError if there are infinitely many.
        """
        return self._marginals(of, Limits(timeout, max_memory))

    def _marginals(self, of: Unknowns, limits: Limits) -> Marginals:
        return _reports.marginals(self._native.marginals(spelled(of), limits))

    def check(
        self,
        answer: Rows | Mapping[Any, int] | Text | None,
        *,
        timeout: float | None = None,
        max_memory: Size | None = None,
    ) -> Check:
        """Judges any answer: one in the form that ``solve`` gives, None for "no solution", or the command's text."""
        limits = Limits(timeout, max_memory)
        if isinstance(answer, Text):
            return _reports.check(self._native.check(encoded(answer), limits))
        written = json.dumps({"solution": None if answer is None else self._plain(answer)}, indent=0)
        try:
            return _reports.check(self._native.check(written.encode(), limits))
        except ReadError as error:
            # The user has not seen that JSON, so its lines mean nothing to them.
            raise ValueError(error.message) from None


class Grid(Puzzle[list[list[int]]]):
    """A puzzle of cells, which never changes."""

    def _converter(self) -> Callable[[list[Any]], list[list[int]]]:
        return list

    def _plain(self, answer: Any) -> object:
        return [[-1 if cell is None else cell for cell in row] for row in cells(answer, blank=None)]

    def _identity(self) -> dict[str, Any]:
        return self._state()

    def __eq__(self, other: object) -> bool:
        return self._identity() == other._identity() if isinstance(other, type(self)) else NotImplemented

    def __hash__(self) -> int:
        return hash(repr(self._identity()))
