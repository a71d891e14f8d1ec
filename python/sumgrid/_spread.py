"""Hands jobs to an executor: a system's parts to be counted, or the runs of an estimate."""

import concurrent.futures
import math
import queue
import time
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Future
from functools import partial
from typing import Any, Protocol, TypeVar

from ._arguments import Size, whole
from ._errors import Stopped
from ._native import Limits
from ._progress import Advance
from ._puzzle import Puzzle

# A wait without end hears no Ctrl-C on Windows.
_WAIT = 0.05

Job = TypeVar("Job")
Result = TypeVar("Result")


class Client(Protocol):
    """Dask's client."""

    def get_executor(self, **options: Any) -> concurrent.futures.Executor: ...

    def submit(self, function: Any, /, *arguments: Any, pure: bool) -> Any: ...


class Divisible(Protocol):
    def split(self, k: int, *, timeout: float | None, max_memory: Size | None) -> Sequence[Puzzle[Any]]: ...


Executor = concurrent.futures.Executor | Client


class Order:
    """The limits of each job. Workers in this process also see when the whole is given up."""

    def __init__(self, timeout: float | None, max_memory: Size | None, threads: int, method: str | None = None) -> None:
        self.timeout, self.max_memory, self.threads, self.method = timeout, max_memory, threads, method
        self.is_over = False
        # Bad arguments fail here, and not on each worker.
        self.limits()

    def limits(self) -> Limits:
        return Limits(self.timeout, self.max_memory, self.threads, self.poll, self.method)

    def poll(self, _: float | None) -> None:
        if self.is_over:
            raise concurrent.futures.CancelledError


def _submitter(executor: Executor) -> Callable[..., Future[Any]]:
    if isinstance(executor, type) or not hasattr(executor, "submit"):
        raise TypeError(f"executor must be a concurrent.futures.Executor or a Dask client, not {executor!r}")
    # Such a client, or its executor, needs the event loop that waiting for it here would block.
    if getattr(getattr(executor, "_client", executor), "asynchronous", False):
        raise TypeError(
            "an asynchronous Dask client cannot work while this call waits; "
            "use `await asyncio.to_thread(system.count, executor=client)`"
        )
    # A client's own futures outlast a worker that dies while a result is fetched, and those of its executor do not.
    return partial(executor.submit, pure=False) if hasattr(executor, "get_executor") else executor.submit


def gathered(
    executor: Executor,
    work: Callable[[Job, Order], Result],
    make_jobs: Callable[[], Sequence[Job]],
    order: Order,
    advance: Advance,
) -> Generator[Result, None, None]:
    """The results as they come, up to the first failure. Closing it cancels the rest."""
    import asyncio  # For the kind of timeout that Dask raises. At the top, it would slow `import sumgrid`.

    deadline = time.monotonic() + (math.inf if order.timeout is None else order.timeout)
    submit, jobs = _submitter(executor), make_jobs()
    # Unlike `as_completed`, a callback also hears of futures that a pool cancels as it shuts down.
    ended: queue.SimpleQueue[Future[Result]] = queue.SimpleQueue()
    futures: list[Future[Result]] = []
    done = 0
    try:
        while done < len(jobs):
            if time.monotonic() > deadline:
                raise Stopped("the work took longer than its timeout", "timeout")
            if len(futures) < len(jobs):
                futures.append(submit(work, jobs[len(futures)], order))
                futures[-1].add_done_callback(ended.put)
                continue
            try:
                # If its worker has died since, Dask does an ended job again, so `result` can wait too.
                future = ended.get(timeout=_WAIT)
                result = future.result(None if order.timeout is None else deadline - time.monotonic())
            except queue.Empty:
                continue
            except asyncio.TimeoutError:
                # Before the deadline, it is the job's own failure.
                if time.monotonic() <= deadline:
                    raise
                continue
            done += 1
            advance(done / len(jobs))
            yield result
    finally:
        order.is_over = True
        for future in reversed(futures):
            if not future.done():
                future.cancel()


def count_part(job: tuple[Puzzle[Any], int | None], order: Order) -> int | float:
    part, mod = job
    return part._count(mod, order.limits())


def spread_count(
    system: Divisible, executor: Executor, most: int, mod: int | None, order: Order, advance: Advance
) -> int | float:
    """The total of up to so many parts."""
    mod = None if mod is None else whole("mod", mod, 1, math.inf)

    def jobs() -> list[tuple[Puzzle[Any], int | None]]:
        return [(part, mod) for part in system.split(most, timeout=order.timeout, max_memory=order.max_memory)]

    total = sum(gathered(executor, count_part, jobs, order, advance))
    return total if mod is None or total == math.inf else total % mod
