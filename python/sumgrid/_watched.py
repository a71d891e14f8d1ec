"""The limits of a call whose methods can be chosen and watched."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from . import _reports
from ._arguments import Size
from ._native import Limits
from ._reports import Stats

Watcher = Callable[[Stats], object] | None


@contextmanager
def watched(
    method: str | None,
    stats: Watcher,
    timeout: float | None,
    max_memory: Size | None,
    threads: int | None = 1,
    poll: Callable[[float | None], object] | None = None,
) -> Iterator[Limits]:
    """Gives the limits of a call. Once that has ended in any way, ``stats`` gets each part."""
    if stats is not None and not callable(stats):
        raise TypeError(f"stats must be a function such as print, not {type(stats).__name__}")
    limits = Limits(timeout, max_memory, threads, poll, method, stats is not None)
    try:
        yield limits
    finally:
        if stats is not None:
            for part in limits.stats():
                stats(_reports.stats(part))
