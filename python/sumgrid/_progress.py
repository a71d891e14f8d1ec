"""A progress bar that works in a terminal and in a notebook."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache

Advance = Callable[[float], object]
Progress = bool | Advance

_WIDTH = 40


@contextmanager
def shown(progress: Progress) -> Iterator[Advance]:
    """Gives the function that takes the share done. It gets 0 at the start, and 1 if the work succeeds."""

    @lru_cache(maxsize=1)  # An unchanged bar is not drawn again.
    def draw(percent: int) -> None:
        print(f"\r[{'#' * (percent * _WIDTH // 100):<{_WIDTH}}] {percent:3}%", end="", file=sys.stderr, flush=True)

    def bar(done: float) -> None:
        if progress:
            draw(int(100 * done))

    advance = progress if callable(progress) else bar
    try:
        advance(0.0)
        yield advance
        advance(1.0)
    finally:
        if progress and advance is bar:
            print(file=sys.stderr)
