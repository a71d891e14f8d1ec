"""Pinemi beside Gecode, CP-SAT and Ganak."""

import itertools
import json
import os
import random
import shutil
import statistics
import subprocess
from collections.abc import Callable
from functools import cache, partial

import peers
from boards import BLANK, Board, contest_text, is_solution, misprinted, planted, read_answers, rows_text
from timing import ROOT, SUMGRID, Bench, Table, Timed, agree, best_in_turns, ratio, total, two_digits

CONTEST_BOARDS = 20_000
CP_SAT_BOARDS = 1_000


@cache
def published_like(seed: int) -> list[Board]:
    dice = random.Random(seed)
    return [planted(10, dice.randint(32, 44), dice) for _ in range(CONTEST_BOARDS)]


def start(bench: Bench) -> Table:
    yield ["Process", "Time"]
    bench.input.write_text("int main() {}")
    empty = str(bench.folder / "empty")
    bench.command(["gcc", "-O2", "-xc", "-", "-o", empty], runs=1)
    bench.input.write_bytes((ROOT / "examples/sample.in").read_bytes())
    commands = {"An empty C program": [empty], "`sumgrid pinemi solve`, on one board": [SUMGRID, "pinemi", "solve"]}
    runs = best_in_turns(300, *(partial(bench.command, words, runs=1) for words in commands.values()))
    yield from ([name, str(run)] for name, run in zip(commands, runs, strict=True))


def contest(bench: Bench) -> Table:
    yield ["20,000 boards", "sumgrid", "Gecode", "Ratio", "CP-SAT", "Ratio"]
    gecode, boards = str(bench.folder / "gecode"), published_like(bench.seed)
    libraries = ["-lgecodeint", "-lgecodesearch", "-lgecodekernel", "-lgecodesupport"]
    subprocess.run(["g++", "-O3", "-o", gecode, ROOT / "benches/gecode.cpp", *libraries], check=True)
    bench.input.write_text(contest_text(list(map(rows_text, boards))))
    for verb, limit in ("solve", 1), ("count --limit 2", 2):
        ours, theirs = best_in_turns(
            10, partial(bench.sumgrid, f"pinemi {verb}"), partial(bench.command, [gecode, str(limit)], runs=1)
        )
        assert limit > 1 or all(itertools.starmap(is_solution, zip(boards, read_answers(ours.text, 10), strict=True)))
        counts = ours.text.replace("+", "").split() if limit > 1 else ["1"] * len(boards)
        some = [peers.cp_sat(board, limit, bench.patience) for board in boards[:CP_SAT_BOARDS]]
        assert theirs.text.split() == counts and [run.answer for run in some] == counts[:CP_SAT_BOARDS]
        scaled = total(some * (CONTEST_BOARDS // CP_SAT_BOARDS))
        yield [f"`{verb}`", str(ours), str(theirs), ratio(theirs, ours), str(scaled), ratio(scaled, ours)]


def stream(bench: Bench) -> Table:
    yield ["Boards", "One thread", "Two threads", "Gain", "Peak memory"]
    grids = list(map(rows_text, published_like(bench.seed)))
    for copies in 5, 50:
        bench.input.write_text(contest_text(grids * copies))
        one, two = best_in_turns(10, *(partial(bench.sumgrid, "pinemi solve", 1, threads) for threads in (1, 2)))
        assert one.text == two.text
        yield [f"{len(grids) * copies:,}", str(one), str(two), ratio(one, two), bench.memory("pinemi solve", threads=2)]


def slowest(bench: Bench) -> Table:
    """Single boards are too quick to time from outside the process."""
    yield ["A million boards", "Mean", "Slowest"]
    command = ["cargo", "bench", "--quiet", "--no-default-features", "--bench", "slowest", "--", str(bench.seed)]
    for line in subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout.splitlines():
        verb, *seconds = line.split("\t")
        yield [f"`{verb}`", *(str(Timed("", float(figure))) for figure in seconds)]


def large(bench: Bench) -> Table:
    return beside_cp_sat(bench, {15: 20, 20: 20, 30: 20, 50: 20, 70: 10, 100: 10}, lambda board: board)


def misprints(bench: Bench) -> Table:
    return beside_cp_sat(bench, {30: 20, 50: 20, 70: 10, 100: 10}, partial(misprinted, dice=bench.dice))


def analyzing(bench: Bench) -> Table:
    yield ["Misprinted boards", "Unsolvable", "Median", "Slowest", "Solvable", "Median", "Slowest", "Stopped"]
    for side, percent in itertools.product((50, 100), (10, 20, 30, 40, 45)):
        runs = []
        for _ in range(6):
            board = misprinted(planted(side, side * side * percent // 100, bench.dice), bench.dice)
            bench.input.write_text(rows_text(board))
            runs.append(bench.sumgrid("pinemi analyze --json", runs=1))
        done = sorted((run for run in runs if run.answer is not None), key=lambda run: run.seconds)
        row = [f"{side}×{side}, {percent}% clues"]
        for is_solvable in False, True:
            some = [run for run in done if (json.loads(run.text)["verdict"] != "none") == is_solvable]
            row += [str(len(some)), str(some[len(some) // 2]), str(some[-1])] if some else ["0", "", ""]
        yield [*row, str(len(runs) - len(done))]


def beside_cp_sat(bench: Bench, counts: dict[int, int], change: Callable[[Board], Board]) -> Table:
    yield ["Size", "Boards", "Unsolvable", "sumgrid", "CP-SAT", "Ratio", "sumgrid wins", "Least ratio on one board"]
    for side, count in counts.items():
        percents = itertools.islice(itertools.cycle([10, 20, 30, 40, 45]), count)
        boards = [change(planted(side, side * side * percent // 100, bench.dice)) for percent in percents]
        pairs = [(peers.cp_sat(board, 1, bench.patience), solutions(bench, board)) for board in boards]
        for pair in pairs:
            agree(*pair)
        theirs, ours = map(total, zip(*pairs, strict=True))
        unsolvable = sum(own.answer == "0" for _, own in pairs)
        wins = sum(own.seconds < other.seconds for other, own in pairs)
        worst = min(pairs, key=lambda pair: pair[0].seconds / pair[1].seconds)
        figures = [count, unsolvable, ours, theirs, ratio(theirs, ours), wins, ratio(*worst)]
        yield [f"{side}×{side}", *map(str, figures)]


def solutions(bench: Bench, board: Board) -> Timed:
    """Solves one board, and answers with how many solutions it printed."""
    bench.input.write_text(rows_text(board))
    run = bench.sumgrid("pinemi solve --json")
    if run.answer is None:
        return run
    solution = json.loads(run.text)["solution"]
    assert solution is None or is_solution(board, solution)
    return Timed("0" if solution is None else "1", run.seconds)


def counting(bench: Bench) -> Table:
    yield ["Board", "Solutions", "sumgrid", "Ganak", "Ratio"]
    for side, percent in (15, 10), (15, 20), (15, 30), (20, 30), (20, 40), (30, 45):
        board = planted(side, side * side * percent // 100, bench.dice)
        bench.input.write_text(rows_text(board))
        ours, theirs = bench.sumgrid("pinemi count"), bench.peer(partial(peers.ganak_pinemi, board))
        agree(ours, theirs)
        count = (ours.answer or theirs.answer or "unknown").strip()
        yield [f"{side}×{side}, {percent}% clues", count, str(ours), str(theirs), ratio(theirs, ours)]
    for side in 6, 7:
        bench.input.write_text(rows_text([[BLANK] * side] * side))
        ours = bench.sumgrid(f"pinemi count --total {2 * side}")
        yield [f"{side}×{side}, no clues, `--total {2 * side}`", ours.text.strip(), str(ours), "", ""]


def setting(bench: Bench) -> Table:
    yield ["1,000 puzzles", "sumgrid", "CP-SAT proving them unique", "Ratio"]
    bench.input.touch()
    made = bench.sumgrid(f"pinemi generate -n 1000 --json --seed {bench.seed}")
    records = [json.loads(line) for line in made.text.splitlines()]
    proofs = [peers.cp_sat(record["puzzle"], 2, bench.patience) for record in records]
    assert [proof.answer for proof in proofs] == ["1"] * 1000
    assert all(is_solution(record["puzzle"], record["solution"]) for record in records)
    yield ["`generate`", str(made), str(total(proofs)), ratio(total(proofs), made)]
    bench.input.write_text(made.text)
    for kind in "pdf", "html":
        yield [
            f"`render` to {kind.upper()}",
            str(bench.sumgrid(f"pinemi render -o {bench.folder}/book.{kind}")),
            "",
            "",
        ]


def page(bench: Bench) -> Table:
    yield ["In Chromium", "Measurements", "Median", "Slowest"]
    book, records, studio = (bench.folder / name for name in ("book.html", "records.jsonl", "studio.html"))
    bench.input.touch()
    records.write_text(bench.sumgrid(f"pinemi generate -n 1000 --json --seed {bench.seed}", runs=1).text)
    bench.sumgrid(f"pinemi render {records} -o {book}", runs=1)
    bench.sumgrid(f"pinemi studio -o {studio}", runs=1)
    os.environ.setdefault("CHROMIUM", shutil.which("chromium") or "chromium")
    script = ["node", str(ROOT / "benches/page.js"), str(book), str(records), str(studio)]
    times = json.loads(bench.command(script, runs=1).text)
    names = {
        "open": f"Opening a page of 1,000 puzzles, of {two_digits(book.stat().st_size / 1000)} kB",
        "hint": "A hint",
        "verdict": "The editor's verdict after a key",
    }
    for key, name in names.items():
        middle, slowest = (Timed("", pick / 1000) for pick in (statistics.median(times[key]), max(times[key])))
        yield [name, str(len(times[key])), str(middle), str(slowest)]


def designing(bench: Bench) -> Table:
    yield ["Work", "sumgrid"]
    finish = f"pinemi generate --from - --seed {bench.seed}"
    jobs = [
        ("Finish `examples/heart.txt`", "heart.txt", finish),
        ("The same as an extreme puzzle", "heart.txt", f"{finish} --grade extreme"),
        ("The same, into 100 puzzles", "heart.txt", f"{finish} -n 100"),
        ("`mend` the contest's sample, with 3 solutions", "sample.in", "pinemi mend"),
        ("`mend examples/misprint.txt`, with none", "misprint.txt", "pinemi mend"),
        ("The 60 puzzles and the PDF of `examples/book.toml`", "book.toml", f"pinemi book -o {bench.folder}/book.pdf"),
    ]
    for name, example, arguments in jobs:
        bench.input.write_bytes((ROOT / "examples" / example).read_bytes())
        yield [name, str(bench.sumgrid(arguments))]


def explaining(bench: Bench) -> Table:
    yield ["Grade", "Steps", "Words", "Steps beyond single rules", "Suppositions", "Effort", "Middle 80% of efforts"]
    bench.input.touch()
    for grade in "easy", "medium", "hard", "expert", "extreme":
        made = bench.sumgrid(f"pinemi generate -n 200 --grade {grade} --seed {bench.seed}", runs=1)
        bench.input.write_text(made.text)
        records = [json.loads(line) for line in bench.sumgrid("pinemi explain --json", runs=1).text.splitlines()]
        assert all(record["grade"] == grade for record in records)
        efforts = [record["effort"] for record in records]
        columns = [
            [len(record["steps"]) for record in records],
            [sum(len(step["text"].split()) for step in record["steps"]) for record in records],
            [sum(step["technique"] != "single" for step in record["steps"]) for record in records],
            [record["techniques"].get("supposition", 0) for record in records],
            efforts,
        ]
        low, *_, high = statistics.quantiles(efforts, n=10)
        yield [grade, *(f"{statistics.median_low(column):,}" for column in columns), f"{low:.0f}–{high:.0f}"]
