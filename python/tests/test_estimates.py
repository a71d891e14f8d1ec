import math
import pickle

import pytest
import sumgrid
from sumgrid import difference, pinemi, sums

CHAIN, COUNT = "0 <= a <= b <= c <= d <= 99", math.comb(103, 4)


def test_each_family_holds_its_count():
    table = sums.Table([[None] * 3 + [30]] * 3 + [[30, 30, 30, 90]])
    for puzzle in difference.System.parse(CHAIN), table, table.system(), pinemi.Board([[None] * 5] * 5, total=10):
        count, found = puzzle.count(), puzzle.estimate(error=0.05, seed=1, method="monte-carlo")
        assert found.low <= count <= found.high <= 1.05 * found.estimate
        assert found.confidence == 0.99 and " ± " in str(found)
        assert pickle.loads(pickle.dumps(found)) == found
        exact = puzzle.estimate()
        assert (exact.low, exact.estimate, exact.high, exact.confidence, str(exact)) == (*[count] * 3, 1, str(count))
    assert difference.System.parse("x < y").estimate().high == math.inf


def test_a_seed_fixes_it_whatever_the_threads(dense):
    parts, shares = [], []
    found = dense(90).estimate(error=0.02, seed=3, threads=1, stats=parts.append, progress=shares.append)
    assert found == dense(90).estimate(error=0.02, seed=3, threads=3) != dense(90).estimate(error=0.02, seed=4)
    assert [part.method for part in parts] == ["monte-carlo"]
    assert (shares[0], shares[-1]) == (0, 1)


def test_a_stop_has_the_interval_so_far():
    def progress(done):
        if done > 0:
            raise sumgrid.Stopped("enough", "timeout")

    system = difference.System.parse(CHAIN)
    with pytest.raises(sumgrid.Stopped) as stop:
        system.estimate(error=0.0001, seed=1, method="monte-carlo", progress=progress)
    so_far = pickle.loads(pickle.dumps(stop.value)).estimate
    assert so_far.low <= COUNT <= so_far.high
    with pytest.raises(sumgrid.Stopped, match="max_memory") as stop:
        system.estimate(method="monte-carlo", max_memory="16K")
    assert stop.value.estimate is None


@pytest.mark.parametrize(
    ("arguments", "message"),
    [({"error": 5}, "0.01 is 1%"), ({"error": math.nan}, "error must be"), ({"runs": 4}, "needs an executor")],
)
def test_bad_arguments_are_refused(arguments, message):
    with pytest.raises(ValueError, match=message):
        difference.System.parse(CHAIN).estimate(**arguments)
