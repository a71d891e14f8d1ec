"""What the package raises, and warns of."""

from typing import Literal

from ._reports import Estimate


class ReadError(ValueError):
    """Text that cannot be read. ``line`` and ``column`` count from 1, and are None where there is no such place."""

    def __init__(
        self,
        message: str,
        line: int | None = None,
        column: int | None = None,
        excerpt: tuple[str, int, int] | None = None,
    ) -> None:
        super().__init__(message, line, column, excerpt)
        self.message = message
        self.line = line
        self.column = column
        self._excerpt = excerpt

    def __str__(self) -> str:
        place = ", ".join(f"{name} {at}" for name, at in [("line", self.line), ("column", self.column)] if at)
        told = f"{place}: {self.message}" if place else self.message
        if self._excerpt is None:
            return told
        text, start, end = self._excerpt
        return f"{told}\n    {text.expandtabs(1)}\n    {' ' * start}{'^' * max(end - start, 1)}"


class ReadWarning(UserWarning):
    """What reading has skipped, such as a title or a header."""


class Stopped(Exception):
    """Work ended without an answer. More time or memory can help only if ``reason`` is "timeout" or "memory".

    From ``estimate``, its ``estimate`` has the interval so far, if that can be trusted.
    """

    estimate: Estimate | None = None

    def __init__(self, message: str, reason: Literal["timeout", "memory", "limit", "method", "unreliable"]) -> None:
        super().__init__(message, reason)
        self.reason = reason

    def __str__(self) -> str:
        return str(self.args[0])
