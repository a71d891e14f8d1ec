"""Hands a system's parts to an executor, and adds up their counts."""

import concurrent.futures
import math
import queue
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial
from typing import Any, Protocol

from ._arguments import Size, whole
from ._errors import Stopped
from ._native import Limits
from ._progress import Advance
from ._puzzle import Puzzle

# A wait without end hears no Ctrl-C on Windows.
_WAIT = 0.05


class Client(Protocol):
    """Dask's client."""

    def get_executor(self, **options: Any) -> concurrent.futures.Executor: ...

    def submit(self, function: Any, /, *arguments: Any, pure: bool) -> Any: ...


class Divisible(Protocol):
    def split(self, k: int, *, timeout: float | None, max_memory: Size | None) -> Sequence[Puzzle[Any]]: ...


Executor = concurrent.futures.Executor | Client


class _Order:
    """How to count each part. Workers in this process also see when the count is given up."""

    def __init__(self, mod: int | None, timeout: float | None, max_memory: Size | None, threads: int) -> None:
        self.mod = None if mod is None else whole("mod", mod, 1, math.inf)
        self.limits = (timeout, max_memory, threads)
        self.is_over = False
        # Bad arguments fail here, and not on each worker.
        Limits(*self.limits)

    def poll(self, _: float | None) -> None:
        if self.is_over:
            raise concurrent.futures.CancelledError


def count_part(part: Puzzle[Any], order: _Order) -> int | float:
    return part._count(order.mod, Limits(*order.limits, order.poll))


def _submitter(executor: Executor) -> Callable[..., Future[int | float]]:
    if isinstance(executor, type) or not hasattr(executor, "submit"):
        raise TypeError(f"executor must be a concurrent.futures.Executor or a Dask client, not {executor!r}")
    # Such a client, or its executor, needs the event loop that waiting for it here would block.
    if getattr(getattr(executor, "_client", executor), "asynchronous", False):
        raise TypeError(
            "an asynchronous Dask client cannot work while count() waits; "
            "use `await asyncio.to_thread(system.count, executor=client)`"
        )
    # A client's own futures outlast a worker that dies while a result is fetched, and those of its executor do not.
    return partial(executor.submit, pure=False) if hasattr(executor, "get_executor") else executor.submit


def spread(
    system: Divisible,
    executor: Executor,
    most: int,
    advance: Advance,
    mod: int | None,
    timeout: float | None,
    max_memory: Size | None,
    threads: int,
) -> int | float:
    """The total of all parts, or else the first failure."""
    import asyncio  # For the kind of timeout that Dask raises. At the top, it would slow `import sumgrid`.

    order = _Order(mod, timeout, max_memory, threads)
    deadline = time.monotonic() + (math.inf if timeout is None else timeout)
    submit = _submitter(executor)
    parts = system.split(most, timeout=timeout, max_memory=max_memory)
    # Unlike `as_completed`, a callback also hears of futures that a pool cancels as it shuts down.
    ended: queue.SimpleQueue[Future[int | float]] = queue.SimpleQueue()
    futures: list[Future[int | float]] = []
    counts: list[int | float] = []
    try:
        while len(counts) < len(parts):
            if time.monotonic() > deadline:
                raise Stopped("the work took longer than its timeout", "timeout")
            if len(futures) < len(parts):
                futures.append(submit(count_part, parts[len(futures)], order))
                futures[-1].add_done_callback(ended.put)
                continue
            try:
                # If its worker has died since, Dask counts an ended part again, so `result` can wait too.
                counts.append(ended.get(timeout=_WAIT).result(None if timeout is None else deadline - time.monotonic()))
            except queue.Empty:
                continue
            except asyncio.TimeoutError:
                # Before the deadline, it is the part's own failure.
                if time.monotonic() <= deadline:
                    raise
                continue
            advance(len(counts) / len(parts))
    finally:
        order.is_over = True
        for future in reversed(futures):
            if not future.done():
                future.cancel()
    total = sum(counts)
    return total if order.mod is None or total == math.inf else total % order.mod
