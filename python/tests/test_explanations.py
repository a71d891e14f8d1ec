import math
import pickle

import pytest
import sumgrid
from sumgrid.beautiful import Part, Puzzle


def diagonal(values, **options):
    return Puzzle.from_givens(len(values), len(values), {(at, at): it for at, it in enumerate(values)}, **options)


@pytest.mark.parametrize("values", [range(4), [10**18, 7], range(1, 2001)])
def test_the_parts_give_the_count(values):
    explanation = diagonal(values).explain()
    assert explanation.parts == [Part([at], [at], least) for at, least in enumerate(values, 1)]
    assert explanation.count == math.prod(least + 1 for least in values) - math.prod(values)
    assert len(str(explanation)) < 2500


def test_each_kind_of_count_has_its_reason_and_survives_a_pickle():
    grids = diagonal(range(4)), diagonal(range(4), max=3), Puzzle([[5, 1], [2, None]]), Puzzle([[1], [None]])
    plain, capped, none, infinite = explanations = [grid.explain() for grid in grids]
    assert str(plain).endswith("1·2·3·4 − 0·1·2·3 = 24")
    assert (capped.count, capped.parts) == (10, plain.parts)
    assert (none.count, none.parts, sorted(none.conflict)) == (0, [], ["r1c1", "r1c2", "r2c1"])
    assert (infinite.count, infinite.free) == (math.inf, "r2")
    copies = pickle.loads(pickle.dumps(explanations))
    assert (copies, str(copies[0])) == (explanations, str(plain))


def test_it_stops_at_a_limit():
    with pytest.raises(sumgrid.Stopped):
        diagonal(range(2000)).explain(max_memory="10K")
