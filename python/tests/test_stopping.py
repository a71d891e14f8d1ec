"""None of these counts would end, so a test that passes was stopped. The benchmark times how soon."""

import signal
import threading

import numpy
import pytest
import sumgrid
from sumgrid import difference
from sumgrid.pinemi import Board, generate


@pytest.fixture(params=["count", "threads", "sample", "marginals", "board", "generate"])
def endless(request, dense):
    return {
        "count": lambda **limits: dense(90).count(threads=1, **limits),
        "threads": lambda **limits: dense(90).count(threads=3, **limits),
        "sample": lambda **limits: dense(90).sample(**limits),
        "marginals": lambda **limits: dense(90).marginals(**limits),
        "board": lambda **limits: Board(numpy.full((30, 30), -1), total=60).count(**limits),
        "generate": lambda **limits: generate(10**6, size=20, **limits),
    }[request.param]


def test_a_timeout_stops_it(endless):
    with pytest.raises(sumgrid.Stopped, match="timeout") as raised:
        endless(timeout=0.1)
    assert raised.value.reason == "timeout"


def test_ctrl_c_from_another_thread_stops_it(endless):
    # A process that was started in the background ignores it.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer's thread runs only if the call has released the lock.
    threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        endless()


def test_memory_stops_it(hungry):
    for limit in "1M", 2**20:
        with pytest.raises(sumgrid.Stopped, match="max_memory") as raised:
            hungry.count(max_memory=limit)
        assert raised.value.reason == "memory"


def test_an_exception_in_the_progress_function_stops_it(dense):
    def progress(done):
        if done > 0:
            raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        dense(70).count(progress=progress)


def test_a_stopped_listing_never_seems_complete():
    solutions = difference.System.parse("0 <= x <= y <= 10^6").solutions(timeout=0)
    with pytest.raises(sumgrid.Stopped):
        list(solutions)
    with pytest.raises(ValueError, match="stopped before its end"):
        list(solutions)


def test_a_timeout_stops_the_reading_of_an_answer():
    with pytest.raises(sumgrid.Stopped):
        difference.System.parse("0 <= x").check({"x": 0}, timeout=0)
