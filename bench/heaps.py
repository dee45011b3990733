#!/usr/bin/env python3
"""Prints a corpus of hard stacks, laid at random from fixed seeds.

In `dense`, each cell lies under ten sheets or more. In `scarce` there are many kinds of sheet, each with
just the copies that show. `best` is the number of sheets that show.
"""

import argparse
import json
import random
from collections import Counter
from typing import Any

Cells = list[tuple[int, int]]

KINDS = {
    "2x2": "##/##",
    "2x3": "###/###",
    "3x3": "###/###/###",
    "1x3": "###",
    "1x4": "####",
    "L3": "##/#.",
    "L4": "###/#..",
    "T4": "###/.#.",
    "S4": ".##/##.",
    "P5": "###/##.",
    "U5": "#.#/###",
    "V5": "###/#../#..",
    "X5": ".#./###/.#.",
    "Y5": "####/.#..",
    "T5": "###/.#./.#.",
    "W5": "#../##./.##",
}
NAMES = list(KINDS)
# The kinds, the side of the grid, and the sheets laid for each cell.
DENSE = [
    (["L3"], 60, 4.0),
    (["L4"], 60, 3.0),
    (["T4"], 60, 3.0),
    (["1x4"], 50, 3.0),
    (["Y5"], 40, 3.0),
    (["U5"], 40, 3.0),
    (["L4", "T4", "S4"], 40, 3.0),
    (NAMES, 24, 2.0),
]
SCARCE = [
    (NAMES, 16, 2.0),
    (NAMES, 20, 0.4),
    (NAMES, 30, 0.5),
    (NAMES, 30, 1.0),
    (NAMES, 60, 0.3),
    (NAMES[:8], 30, 1.0),
    (NAMES[9:], 40, 0.4),
    (NAMES[3:9], 40, 0.6),
]


def turned(rows: str, turns: int) -> Cells:
    lines = enumerate(rows.split("/"))
    cells = [(r, c) for r, line in lines for c, mark in enumerate(line) if mark == "#"]
    for _ in range(turns):
        bottom = max(row for row, _ in cells)
        cells = [(column, bottom - row) for row, column in cells]
    return cells


def case(name: str, kinds: list[str], side: int, depth: float, is_scarce: bool) -> dict[str, Any]:
    chance, top, laid = random.Random(name), {}, []
    for number in range(round(depth * side * side)):
        laid.append(chance.choice(kinds))
        cells = turned(KINDS[laid[-1]], chance.randrange(4))
        down, across = (chance.randrange(side - max(axis)) for axis in zip(*cells, strict=True))
        top.update({(row + down, column + across): number for row, column in cells})

    def stroke(row: int, at: int) -> str:
        if at % 2:
            return "_" if top.get((row - 1, at // 2)) != top.get((row, at // 2)) else " "
        return "|" if top.get((row - 1, at // 2 - 1)) != top.get((row - 1, at // 2)) else " "

    edges = ["".join(stroke(row, at) for at in range(2 * side + 1)) for row in range(side + 1)]
    showing = Counter(laid[number] for number in set(top.values()))
    pieces = [
        {"name": kind, "shape": KINDS[kind].split("/")}
        | ({"count": showing[kind]} if is_scarce else {})
        for kind in kinds
    ]
    puzzle = {"picture": {"edges": edges}, "piece": pieces}
    expect = {"best": showing.total(), "bound": 0}
    return {"name": name, "command": "stack", "puzzle": puzzle, "expect": expect}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", choices=["dense", "scarce"])
    corpus = parser.parse_args().corpus
    for kinds, side, depth in DENSE if corpus == "dense" else SCARCE:
        label = "-".join(kinds) if len(kinds) <= 3 else f"{len(kinds)}-kinds-{depth}"
        name = f"{corpus}-{label}-{side}x{side}"
        print(json.dumps(case(name, kinds, side, depth, corpus == "scarce")))


if __name__ == "__main__":
    main()
