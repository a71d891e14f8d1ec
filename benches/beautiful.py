"""How the cost of counting beautiful grids grows."""

import math

from timing import Bench, Table, ratio

PRIME = 1_000_000_007


def diagonal_count(givens: list[int]) -> int:
    """Modulo PRIME. Each given is a part of its own."""
    shifts, positive = 1, 1
    for given in givens:
        shifts, positive = shifts * (given + 1) % PRIME, positive * given % PRIME
    return (shifts - positive) % PRIME


def remainder(digits: str) -> int:
    value = 0
    for digit in digits:
        value = (10 * value + int(digit)) % PRIME
    return value


def write_scattered(bench: Bench, givens: list[int]) -> None:
    """One given in each row and column, in no order."""
    size = len(givens)
    rows, cols = (bench.dice.sample(range(1, size + 1), size) for _ in range(2))
    lines = (f"{row} {col} {given}\n" for row, col, given in zip(rows, cols, givens, strict=True))
    bench.input.write_text(f"{size} {size}\n{size}\n" + "".join(lines))


def scaling(bench: Bench) -> Table:
    yield ["Grid", "`count --mod`", "Peak memory", "Times as long as `wc -w`", "Exact `count`", "Digits"]

    def measure(name: str, flags: str, expected: int | None) -> list[str]:
        command = f"beautiful count {flags} --mod {PRIME}"
        reduced, exact = bench.sumgrid(command, runs=5), bench.sumgrid(f"beautiful count {flags}")
        digits = exact.text.strip()
        assert int(reduced.text) == remainder(digits) and expected in (None, int(reduced.text))
        reading = "" if expected is None else ratio(reduced, bench.command(["wc", "-w"], runs=5))
        return [name, str(reduced), bench.memory(command), reading, str(exact), f"{len(digits):,}"]

    for size in 10**5, 10**6:
        givens = [bench.dice.randint(1, 20) for _ in range(size)]
        write_scattered(bench, givens)
        yield measure(f"Sparse, {size:,} rows, columns and givens", "--sparse", diagonal_count(givens))
    for cells in 10**6, 10**7:
        side = math.isqrt(cells)
        givens = [bench.dice.randint(1, 20) for _ in range(side)]
        bench.input.write_text("".join(f"{'? ' * i}{given}{' ?' * (side - 1 - i)}\n" for i, given in enumerate(givens)))
        yield measure(f"Dense, {side:,}×{side:,}", "", diagonal_count(givens))
    write_scattered(bench, [bench.dice.randint(0, 500_000) for _ in range(50)])
    yield measure("50×50, `--max 1000000`", "--sparse --max 1000000", None)
