import math
import pickle

import numpy as np
import pandas as pd
import pytest
import sumgrid
from sumgrid import sums

pytestmark = pytest.mark.filterwarnings("ignore::sumgrid.ReadWarning")

PUBLISHED = "Zone,Total,A,B\nTotal,65,15,50\nCoast total,25,5,20\nNorth,25,<5,20\nInland total,40,10,30\nSouth,40,10,x"


def cases():
    return pd.DataFrame({"arm": list("aaaabbbb"), "site": list("ppqqppqq"), "cured": [1, 1, 1, 0, 1, 0, 0, 0]})


@pytest.mark.parametrize("margins", [{}, {"margins": True}])
def test_a_crosstab_is_tested_without_its_margins(margins):
    frame = pd.crosstab(cases().arm, cases().cured, **margins)
    assert math.isclose(sums.fisher(frame).p, 17 / 35)
    assert sums.Table.observed(frame).rows == [[None, None, 4], [None, None, 4], [4, 4, 8]]
    assert "r1c2 (a, 1)" in str(sums.Table.observed(frame, max=2).analyze())
    nested = pd.crosstab([cases().arm, cases().site], cases().cured, **margins)
    assert sums.fisher(nested) == sums.fisher([[0, 2], [1, 1], [1, 1], [2, 0]])


def test_every_cell_of_an_array_is_a_count():
    rows = [[3, 7, 10], [6, 4, 10], [9, 11, 20]]
    for counts in rows, np.array(rows), pd.DataFrame(rows):
        assert sums.fisher(counts) != sums.fisher(counts, totals=True) == sums.fisher([[3, 7], [6, 4]])
    named = pd.DataFrame(rows[:2], columns=["Left", "Right", "N"])
    with pytest.raises(ValueError, match="totals=False"):
        sums.fisher(named)
    assert sums.fisher(named, totals=False) == sums.fisher(rows[:2])


@pytest.mark.parametrize("cell", [-1, None, 2.5, "<5"])
def test_what_is_no_count_is_refused_at_its_cell(cell):
    with pytest.raises((ValueError, TypeError), match="r2c1 must be"):
        sums.fisher([[3, 1], [cell, 3]])


def test_a_tiny_p_keeps_its_logarithm():
    found = sums.fisher([[1000, 0], [0, 1000]])
    assert math.isclose(found.log10_p, math.log10(2) - math.log10(math.comb(2000, 1000)))
    assert (found.p, str(found)) == (0, "p = 9.764902040e-601")
    assert pickle.loads(pickle.dumps(found)) == found


def test_a_stopped_test_points_to_the_estimate():
    large = np.random.default_rng(1).integers(5, 30, (8, 8))
    with pytest.raises(sumgrid.Stopped, match="estimate=True") as stop:
        sums.fisher(large, max_memory="1M")
    assert stop.value.reason == "memory"
    shares = []
    drawn = sums.fisher([[3, 1], [1, 3]], estimate=True, seed=1, progress=shares.append)
    assert drawn.low < 17 / 35 < drawn.high and drawn.confidence == 0.99 and shares[-1] == 1


def test_a_frame_means_what_its_text_does(tmp_path):
    (tmp_path / "table").write_text(PUBLISHED)
    parsed, framed = (
        sums.Table.parse(PUBLISHED, round=5),
        sums.Table(pd.read_csv(tmp_path / "table", index_col=0), round=5),
    )
    assert parsed == framed and str(parsed.analyze()) == str(framed.analyze())
    assert parsed.analyze().ranges == {"r1c1": (3, 4), "r2c2": (28, 32)}
    assert sums.Table.parse("Kind,A,B\nShy,3,7\nBold,6,4", observed=True, max=6).count() == 2


def test_a_pickle_keeps_every_form():
    for table, version in [
        (sums.Table.parse(PUBLISHED, round=5, max=30), 2),
        (sums.Table([["<1", "1-4", ">2", 9]]), 2),
        (sums.Table([[None, None, 9]]), 2),
        (sums.Table([[None, None, 3], [None, None, 4], [2, 5, "x"]]), 2),
        (sums.Table.parse("Zone,A,B,Total\nNorth,x,x,3\nSouth,x,x,4\nTotal,2,5,7"), 1),
    ]:
        copy = pickle.loads(pickle.dumps(table))
        assert (copy, str(copy.analyze()), copy.count()) == (table, str(table.analyze()), table.count())
        assert table.__getstate__()["version"] == version
    assert table == sums.Table([[None, None, 3], [None, None, 4], [2, 5, 7]])
    for damaged in [[], [(0, [0])]], [[]]:
        with pytest.raises(ValueError, match="do not fit"):
            table.__setstate__({"version": 2, "rows": [[1, 1]], "sums": damaged})


def test_a_cell_of_text_is_tidied_as_in_a_file():
    assert sums.Table([["\u22125", "1\u20134", "\xa0<9", "1,000"]]) == sums.Table([[-5, "1-4", "<=8", 1000]])
