"""Random systems of each everyday kind, written in a random order."""

import itertools
import random
from collections.abc import Callable, Iterable, Sequence

Lines = list[str]
Term = tuple[int, str]


def added(terms: Iterable[Term]) -> str:
    return " ".join(f"{weight:+}*{name}" for weight, name in terms) or "0"


def plain(names: Iterable[str]) -> str:
    return " + ".join(names)


def spread(dice: random.Random, least: float, most: float) -> int:
    """As likely in one order of magnitude as in another."""
    return round(least * float((most / least) ** dice.random()))


def near(dice: random.Random, terms: Sequence[Term], point: dict[str, int], slack: int, relations: str = "<>=") -> str:
    """A constraint that the point meets."""
    total, slack = sum(weight * point[name] for weight, name in terms), dice.randint(0, slack)
    forms = {"<": f"<= {total + slack}", ">": f">= {total - slack}", "=": f"= {total}"}
    return f"{added(terms)} {forms[dice.choice(relations)]}"


def small_box(dice: random.Random) -> Lines:
    size = dice.choice([2, 3, 4, 6, 9, 12, 19])
    widths = dict.fromkeys((f"x{i}" for i in range(size)), int(1e6 ** (1 / size)) - 1)
    point, largest = {name: dice.randint(0, width) for name, width in widths.items()}, spread(dice, 2, 1e12)
    lines = [f"0 <= {name} <= {width}" for name, width in widths.items()]
    if dice.random() < 0.2:
        pairs = (dice.sample(list(widths), 2) for _ in range(size * dice.randint(1, size)))
        return lines + [near(dice, [(1, one), (-1, other)], point, widths[one], "<") for one, other in pairs]
    for _ in range(spread(dice, 1, 20)):
        names = dice.sample(list(widths), dice.randint(max(2, size // 2), size))
        terms = [(dice.choice([-1, 1]) * dice.randint(1, largest), name) for name in names]
        lines.append(near(dice, terms, point, 3 * largest, "<<<>>>="))
    return lines


def few_variables(dice: random.Random) -> Lines:
    """Often all sums are level along some direction, which makes a tube or a slab."""
    names, top = "xyzw"[: dice.randint(2, 4)], spread(dice, 100, 1e17)
    level = [[dice.randint(-2, 2) for _ in names] for _ in range(dice.randint(0, len(names) - 2) or dice.randint(0, 1))]
    every = (row for row in itertools.product(range(-4, 5), repeat=len(names)) if any(row))
    rows = [row for row in every if not any(sum(a * b for a, b in zip(row, way, strict=True)) for way in level)]
    if dice.random() < 0.2:
        rows = sorted(set(itertools.permutations([1, -1, 0, 0][: len(names)])))
    point, lines = {name: dice.randint(0, top) for name in names}, [f"0 <= {name} <= {top}" for name in names]
    for row in dice.choices(rows, k=dice.randint(2, 6)):
        slack = dice.choice([1, 3, spread(dice, 1, top)])
        lines.append(
            near(dice, list(zip(row, names, strict=True)), point, slack, "<<<>>>=") + dice.choice(["", " - 1"])
        )
    return lines


def thin(dice: random.Random) -> Lines:
    length, width = spread(dice, 50, 1500), dice.randint(2, 4)
    shapes: dict[str, list[Sequence[int]]] = {
        "chain": [(i, i + 1) for i in range(length - 1)],
        "windows": [range(i, i + width) for i in range(length - width + 1)],
        "ring": [[(i + k) % length for k in range(min(width, 3))] for i in range(length)],
        "star": [(0, *range(i, i + width - 1)) for i in range(1, length - width + 2, width - 1)],
        "spider": [(max(0, i - 20), i) for i in range(1, length)],
        "strip": [(i, i + k) for i in range(length - width) for k in (1, width)],
    }
    shape = dice.choice(list(shapes))
    top = spread(dice, 1, 100 if shape in ("chain", "star") else 5)
    point = {f"x{i}": dice.randint(0, top) for i in range(length)}
    weights, relations = dice.choice([[1], [1, 2, 3], [-1, 1], [-2, -1, 1, 2]]), dice.choice(["<", "<>", "<<<>>="])
    rows = ([(dice.choice(weights), f"x{i}") for i in row] for row in shapes[shape])
    return [*(f"0 <= {name} <= {top}" for name in point), *(near(dice, row, point, top, relations) for row in rows)]


def symmetric(dice: random.Random) -> Lines:
    """Tables of counts or of 0 and 1, or the graphs with given degrees."""
    kind, is_regular = dice.choice(["table", "binary", "graph"]), dice.random() < 0.3
    rows, columns = (dice.randint(3, 12 if kind == "binary" else 8) for _ in range(2))
    lines = [[f"x{r}_{c}" for c in range(columns)] for r in range(rows)]
    lines += [list(line) for line in zip(*lines, strict=True)]
    if kind == "graph":
        size = rows + columns
        lines = [[f"x{min(a, b)}_{max(a, b)}" for b in range(size) if b != a] for a in range(size)]
    point = dict.fromkeys(itertools.chain(*lines), 0)
    for name in dice.choices(list(point), k=dice.randint(10, 45)):
        point[name] = point[name] + 1 if kind == "table" else 1
    totals = [sum(point[name] for name in line) for line in lines]
    relation = "<=" if is_regular or dice.random() < 0.2 else "="
    totals = [dice.randint(2, 4)] * len(lines) if is_regular else totals
    ranges = (f"0 <= {name}" + " <= 1" * (kind != "table") for name in point)
    return [*ranges, *(f"{plain(line)} {relation} {total}" for line, total in zip(lines, totals, strict=True))]


def one_sum(dice: random.Random) -> Lines:
    kind, count = dice.choice(["dice", "caps", "subsets", "light", "coins", "partitions"]), spread(dice, 5, 300)
    faces = spread(dice, 2, 1e12)
    items = {
        "dice": [(1, faces)] * count,
        "caps": [(1, dice.randint(1, faces)) for _ in range(min(count, 24))],
        "subsets": [(dice.randint(1, faces), 1) for _ in range(min(count, 34))],
        "light": [(dice.randint(1, 100), dice.randint(1, 5)) for _ in range(count)],
        "coins": [(dice.randint(1, 100), 0) for _ in range(min(count, 30))],
        "partitions": [(1, 0)] * min(count, 40),
    }[kind]
    names, swing = [f"x{i}" for i in range(len(items))], sum(weight * cap for weight, cap in items)
    lines = [f"0 <= {name}" + f" <= {cap}" * bool(cap) for name, (_, cap) in zip(names, items, strict=True)]
    lines += [dice.choice([" <= ", " < "]).join(names)] * (kind == "partitions")
    terms = added((weight, name) for name, (weight, _) in zip(names, items, strict=True))
    return [
        *lines,
        f"{terms} {dice.choice(['=', '<='])} {dice.randint(swing // 8, swing // 2) if swing else 900 + faces}",
    ]


def tangled(dice: random.Random) -> Lines:
    """No guarantee covers these, but the portfolio should still pick well."""
    shape, side = dice.choice(["tree", "board", "mines", "sparse", "dense"]), dice.randint(5, 11)
    size = {"tree": spread(dice, 50, 3000), "sparse": 3 * side, "dense": side + 3}.get(shape, side * side)
    top = {"board": dice.randint(1, 2), "mines": 1, "dense": 7}.get(shape, dice.randint(1, 5))
    point = {f"x{i}": dice.randint(0, top) for i in range(size)}
    blocks = (
        [i + r * side + c for r in range(3) for c in range(3)] for i in range(size - 2 * side) if i % side < side - 2
    )
    share = dice.uniform(0.2, 0.9)
    rows: list[Sequence[int]] = [block for block in blocks if dice.random() < share]
    if shape in ("board", "mines"):
        clues = (
            near(dice, [(1, f"x{i}") for i in row], point, 0, "=") for row in rows + [range(size)] * (shape == "mines")
        )
    else:
        rows = [
            dice.sample(range(size), dice.randint(3, size if shape == "dense" else 4))
            for _ in range(dice.randint(2, size))
        ]
        rows = [(dice.randrange(i), i) for i in range(1, size)] if shape == "tree" else rows
        clues = (
            near(dice, [(dice.choice([-3, -1, 1, 2, 5]), f"x{i}") for i in row], point, 3 * top, "<>") for row in rows
        )
    return [*(f"0 <= {name} <= {top}" for name in point), *clues]


KINDS: dict[str, Callable[[random.Random], Lines]] = {
    "A small box": small_box,
    "Few variables": few_variables,
    "Thin": thin,
    "Symmetric": symmetric,
    "One sum": one_sum,
    "Tangled": tangled,
}


def drawn(kind: str, seed: int) -> str:
    dice = random.Random(f"{kind} {seed}")
    lines = KINDS[kind](dice)
    if dice.random() < 0.5:
        dice.shuffle(lines)
    return "\n".join(lines)
