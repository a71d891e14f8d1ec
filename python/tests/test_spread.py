import asyncio
import concurrent.futures
import math
import multiprocessing
import os
import signal

import pytest
import sumgrid
from distributed import Client
from sumgrid import difference, sums


@pytest.fixture
def threads():
    with concurrent.futures.ThreadPoolExecutor(2) as pool:
        yield pool


@pytest.fixture
def processes():
    with concurrent.futures.ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        yield pool


@pytest.fixture
def cluster():
    with Client(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as client:
        yield client


@pytest.mark.parametrize("kind", ["threads", "processes", "cluster"])
def test_any_executor_gives_the_count(kind, request, dense, hungry):
    executor, system = request.getfixturevalue(kind), dense(12)
    assert system.count(executor=executor) == system.count()
    assert system.count(executor=executor, mod=1000, parts=5) == system.count() % 1000
    assert sums.System.parse("a, b, c >= 0; a + 5b + 10c = 100").count(executor=executor, parts=5) == 121
    assert difference.System.parse("x < x").count(executor=executor) == 0
    assert difference.System.parse("x < y").count(executor=executor, mod=7) == math.inf
    with pytest.raises(sumgrid.Stopped, match="max_memory"):
        hungry.count(executor=executor, parts=2, max_memory="16M")
    with pytest.raises(sumgrid.Stopped, match="timeout"):
        dense(90).count(executor=executor, parts=2, timeout=0.5)


@pytest.mark.parametrize("kind", ["processes", "cluster"])
def test_any_executor_gives_the_same_estimate(kind, request, threads, dense):
    executor, system = request.getfixturevalue(kind), dense(12)
    asked = {"error": 0.01, "seed": 1, "method": "monte-carlo"}
    found = system.estimate(executor=executor, **asked)
    assert found == system.estimate(executor=threads, **asked) != system.estimate(executor=threads, runs=3, **asked)
    assert 0.99 * found.estimate <= found.low <= system.count() <= found.high <= 1.01 * found.estimate
    assert system.estimate(executor=executor).low == system.count()
    with pytest.raises(sumgrid.Stopped, match="timeout"):
        dense(90).estimate(executor=executor, error=0.0001, timeout=0.5)


def test_progress_runs_from_nothing_to_all(threads, dense, capsys):
    shares = []
    dense(8).count(executor=threads, parts=4, progress=shares.append)
    assert sorted(set(shares)) == [0, 0.25, 0.5, 0.75, 1] and shares == sorted(shares)
    assert capsys.readouterr().err == ""
    dense(8).count(executor=threads, parts=4, progress=True)
    assert capsys.readouterr().err.endswith("#] 100%\n")


def killing(pick):
    """A progress function that kills the chosen process when a quarter is done, and the list of those killed."""
    killed = []

    def progress(done):
        if done >= 0.25 and not killed:
            killed.append(pick())
            os.kill(killed[0], signal.SIGKILL)

    return progress, killed


def test_a_killed_dask_worker_loses_no_part(cluster, dense):
    system, workers = dense(40), list(cluster.run(os.getpid).values())
    progress, killed = killing(workers.pop)
    assert system.count(executor=cluster, progress=progress) == system.count()
    assert killed and killed[0] not in cluster.run(os.getpid, on_error="ignore").values()


def test_the_timeout_ends_a_count_whose_workers_are_gone(cluster, dense):
    def progress(done):
        if done > 0:
            cluster.cluster.scale(0)

    with pytest.raises(sumgrid.Stopped, match="timeout"):
        dense(48).count(executor=cluster, progress=progress, timeout=2)


def test_a_broken_pool_raises(processes, dense):
    worker = processes.submit(os.getpid).result()
    with pytest.raises(concurrent.futures.BrokenExecutor):
        dense(48).count(executor=processes, progress=killing(lambda: worker)[0])


def test_an_executor_s_own_timeout_raises(dense):
    class Impatient(concurrent.futures.Executor):
        def submit(self, *_):
            future = concurrent.futures.Future()
            future.set_exception(TimeoutError())
            return future

    with pytest.raises(TimeoutError):
        dense(8).count(executor=Impatient())


def test_cancelled_parts_raise(threads, dense):
    def progress(done):
        if done > 0:
            threads.shutdown(wait=False, cancel_futures=True)

    with pytest.raises(concurrent.futures.CancelledError):
        dense(48).count(executor=threads, progress=progress)


def test_an_asynchronous_client_is_refused_in_its_loop_and_counts_from_a_thread() -> None:
    system = difference.System.parse("0 <= x <= y <= 9")

    async def count() -> int | float:
        async with Client(asynchronous=True, n_workers=1, host="127.0.0.1", dashboard_address=None) as client:
            for executor in client, client.get_executor():
                with pytest.raises(TypeError, match="to_thread"):
                    system.count(executor=executor, timeout=5)
            return await asyncio.to_thread(system.count, executor=client, parts=4, timeout=20)

    assert asyncio.run(count()) == 55
