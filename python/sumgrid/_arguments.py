"""Python's values as the native module takes them."""

import itertools
import math
import operator
import random
import warnings
from collections.abc import Iterable, Iterator, Mapping
from collections.abc import Set as AbstractSet
from fractions import Fraction
from typing import Any, SupportsIndex

from ._errors import ReadWarning

Text = str | bytes
Size = int | str
#: Lists, an array or a data frame.
Rows = Iterable[Iterable[Any]]

LARGEST = 2**63 - 1
# From 2 to this power a float may be the rounding of another integer. The keys are the names of types.
_DOUBLE_BITS = 53
_NARROW_BITS = {"bfloat16": 8, "float16": 11, "float32": 24}


def whole(name: str, value: SupportsIndex, least: int, most: float = LARGEST) -> int:
    """An argument that must be an integer in a range."""
    if not isinstance(value, SupportsIndex):
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}")
    number = operator.index(value)
    if not least <= number <= most:
        raise ValueError(f"{name} must be at least {least}" if number < least else f"{name} must be at most {most}")
    return number


def given(name: str, value: Any) -> str:
    """An integer, or nested lists or an array of numbers, as constraints spell it."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if not isinstance(value, list | tuple | range):
        return str(whole(name, value, -LARGEST))
    items = (str(item) if isinstance(item, Fraction | float) else given(name, item) for item in value)
    return f"[{', '.join(items)}]"


def seed_of(seed: int | None) -> int:
    """Without one, ``random.seed`` decides."""
    return random.getrandbits(64) if seed is None else whole("seed", seed, 0, 2**64 - 1)


def encoded(text: Text) -> bytes:
    if not isinstance(text, Text):
        raise TypeError(f"expected text as str or bytes, not {type(text).__name__}; for a file, use Path.read_bytes()")
    return text.encode() if isinstance(text, str) else text


def warn(notes: Iterable[str]) -> None:
    """Warns at the line that called the caller."""
    for note in notes:
        warnings.warn(note, ReadWarning, stacklevel=3)


def _bits(dtype: object) -> int:
    """The precision of a type's floats. As Python's floats, its values no longer show it."""
    name = str(getattr(dtype, "name", dtype)).lower().rpartition(".")[2]
    return _NARROW_BITS.get(name, _DOUBLE_BITS)


def _column_bits(holder: Any) -> Iterable[int]:
    """The precision of each column of a data frame, an array or a row."""
    if hasattr(holder, "iloc") and hasattr(holder, "columns"):
        # NumPy's type also shows through nullable, sparse and categorical columns.
        return [_bits(column.to_numpy().dtype) for _, column in holder.items()]
    if hasattr(holder, "iter_rows"):
        return [_bits(dtype) for dtype in holder.dtypes]
    dtype: Any = getattr(holder, "dtype", None)
    if getattr(dtype, "names", None):
        return [_bits(dtype[name]) for name in dtype.names]
    return itertools.repeat(_bits(dtype))


def _lists(rows: Any) -> Iterator[Iterable[tuple[Any, int]]]:
    """Each row's values, with their precision."""
    if isinstance(rows, Text):
        raise TypeError("expected rows of cells; parse() reads text")
    if isinstance(rows, Mapping | AbstractSet) or not isinstance(rows, Iterable):
        raise TypeError(f"expected a list of rows, not {type(rows).__name__}")
    columns = _column_bits(rows)
    # A data frame of pandas would iterate over its labels, and one of Polars over its columns.
    if hasattr(rows, "iloc"):
        rows = rows.to_numpy(object, na_value=None)  # type: ignore[attr-defined]
    elif hasattr(rows, "iter_rows"):
        rows = rows.iter_rows()
    for row in rows.tolist() if hasattr(rows, "tolist") else rows:
        if isinstance(row, Text | Mapping | AbstractSet) or not isinstance(row, Iterable):
            raise TypeError(f"expected each row as a list of cells, not {type(row).__name__}")
        values = row.tolist() if hasattr(row, "tolist") else row
        yield zip(values, _column_bits(row) if hasattr(row, "dtype") else columns, strict=False)


def labels(rows: Any) -> list[list[str]]:
    """Those of a data frame's rows and columns, where they do more than count."""

    def spelled(axis: Any) -> list[str]:
        if type(axis).__name__ == "RangeIndex":
            return []
        return [", ".join(filter(None, map(str, it))) if isinstance(it, tuple) else str(it) for it in axis]

    return [spelled(rows.index if hasattr(rows, "iloc") else ()), spelled(getattr(rows, "columns", ()))]


def cells(rows: Rows, *, blank: int | None = -1, strokes: bool = False, words: bool = False) -> list[list[Any]]:
    """Integers, and None for a blank, which may be given as None, NaN or ``blank``."""

    def cell(value: Any, bits: int, row: int, column: int) -> int | str | None:
        if hasattr(value, "dtype") and hasattr(value, "tolist"):
            value, bits = value.tolist(), _bits(value.dtype)
        if value is None or (isinstance(value, float) and math.isnan(value)):
            return None
        if isinstance(value, str) and (words or (strokes and value in ("|", "||", "|||"))):
            return value
        if isinstance(value, float) and value.is_integer():
            if abs(value) >= 2**bits:
                raise ValueError(
                    f"r{row}c{column} is {value!r}, and from 2**{bits} such a float may have been rounded; use integers"
                )
            value = int(value)
        if not hasattr(value, "__index__"):
            raise TypeError(f"r{row}c{column} must be an integer, or None for a blank, not {value!r}")
        number = operator.index(value)
        if abs(number) > LARGEST:
            raise ValueError(f"r{row}c{column} is too large")
        return None if number == blank else number

    listed = [[cell(*value, r, c) for c, value in enumerate(row, 1)] for r, row in enumerate(_lists(rows), 1)]
    if not listed or not listed[0]:
        raise ValueError("a grid needs at least one cell")
    for r, row in enumerate(listed, 1):
        if len(row) != len(listed[0]):
            raise ValueError(f"row {r} has length {len(row)}, but row 1 has length {len(listed[0])}")
    return listed
