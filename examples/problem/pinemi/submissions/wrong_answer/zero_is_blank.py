#!/usr/bin/env python3
"""Takes a clue of 0 for a blank, and is otherwise right."""

from __future__ import annotations

import itertools
import sys

Rule = tuple[list[int], int]
Ranges = dict[int, tuple[int, int]]


def solve(rules: list[Rule], ranges: Ranges) -> Ranges | None:
    before = None
    while before != ranges:
        before = dict(ranges)
        for cells, total in rules:
            spare = total - sum(ranges[cell][0] for cell in cells)
            excess = sum(ranges[cell][1] for cell in cells) - total
            if spare < 0 or excess < 0:
                return None
            for cell in cells:
                low, high = ranges[cell]
                ranges[cell] = max(low, high - excess), min(high, low + spare)
    for cell, (low, high) in ranges.items():
        if low < high:
            return solve(rules, {**ranges, cell: (low, low)}) or solve(rules, {**ranges, cell: (low + 1, high)})
    return ranges


numbers = map(int, sys.stdin.read().split())
for _ in range(next(numbers)):
    print(next(numbers))
    board = list(itertools.islice(numbers, 100))
    blanks = [cell for cell in range(100) if board[cell] <= 0]
    rules = [([cell for cell in blanks if cell // 10 == row], 10) for row in range(10)]
    rules += [([cell for cell in blanks if cell % 10 == col], 10) for col in range(10)]
    for clue in set(range(100)) - set(blanks):
        around = [cell for cell in blanks if abs(cell // 10 - clue // 10) <= 1 and abs(cell % 10 - clue % 10) <= 1]
        rules.append((around, board[clue]))
    for blank, (strokes, _) in (solve(rules, dict.fromkeys(blanks, (1, 3))) or {}).items():
        board[blank] = strokes
    for row in range(10):
        print(*board[10 * row : 10 * row + 10])
