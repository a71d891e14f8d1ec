import math

import pytest
import sumgrid
from sumgrid import difference, sums

TWO_PARTS = "0 <= a <= b <= c <= 9; 0 <= p <= q + 1 <= 4; q >= 0"


@pytest.mark.parametrize("kind", [difference.System, sums.System])
@pytest.mark.parametrize("method", ["diagram", "elimination", "literals", "cones", "components"])
def test_the_named_method_counts_each_part(kind, method):
    system, parts = kind.parse(TWO_PARTS), []
    assert system.count(method=method, stats=parts.append) == 220 * 14
    assert sorted((part.variables, part.method) for part in parts) == [(2, method), (3, method)]
    assert all([it["status"] for it in part.methods] == ["won"] for part in parts)
    assert system.marginals(method=method).marginals == system.marginals().marginals
    assert all(system.check(drawn) for drawn in system.sample(5, method=method))


def test_a_count_that_stops_still_tells_its_stats(hungry):
    parts = []
    with pytest.raises(sumgrid.Stopped, match="memory"):
        hungry.count(max_memory="1M", stats=parts.append)
    assert [(part.variables, part.method) for part in parts] == [(256, None)]


def test_a_wrong_method_or_watcher_is_refused():
    system = sums.System.parse("0 <= a, b, c <= 3; a + 2b + 3c <= 7")
    with pytest.raises(ValueError, match="long-sum"):
        system.count(method="fastest")
    with pytest.raises(sumgrid.Stopped, match="suit"):
        system.count(method="ideals")
    with pytest.raises(TypeError, match="function"):
        system.count(stats=True)


def test_a_method_finds_a_polynomial():
    parts = []
    polynomial = sums.System.parse("0 <= a <= b <= c <= n").polynomial("n", method="cones", stats=parts.append)
    assert polynomial(1000) == math.comb(1003, 3)
    assert {part.method for part in parts} == {"cones"}
