#!/usr/bin/env python3
"""Measures how full `fit` and `pack` get a board with many different polyominoes, drawn from fixed seeds.

Each case has pieces of up to 10 cells, drawn evenly from all such polyominoes, with one copy each.
"""

import argparse
import json
import random
import statistics

from corpus import parse, solve
from puzzles import Json

Cells = frozenset[tuple[int, int]]

COUNTS = [100, 110, 125, 140, 160, 180, 500, 1000, 2000, 6400]


def polyominoes(most: int) -> list[Cells]:
    """One form of each, from 1 cell to `most`."""
    levels = [{frozenset({(0, 0)})}]
    while len(levels) < most:
        grown = (shape | {cell} for shape in levels[-1] for cell in around(shape))
        levels.append({least_form(shape) for shape in grown})
    return [shape for level in levels for shape in sorted(level, key=sorted)]


def around(shape: Cells) -> Cells:
    steps = [(0, 1), (1, 0), (0, -1), (-1, 0)]
    return frozenset((r + down, c + across) for r, c in shape for down, across in steps) - shape


def least_form(shape: Cells) -> Cells:
    forms = []
    cells = list(shape)
    for turn in range(8):
        cells = [(c, r) if turn == 4 else (c, -r) for r, c in cells]
        top, left = (min(sides) for sides in zip(*cells, strict=True))
        forms.append(sorted((r - top, c - left) for r, c in cells))
    return frozenset(min(forms))


def pieces(shapes: list[Cells]) -> Json:
    listed = [{"name": f"p{n}", "cells": sorted(shape)} for n, shape in enumerate(shapes)]
    return {"orient": "flip", "count": 1, "piece": listed}


def cases() -> list[Json]:
    shapes, chance = polyominoes(10), random.Random(1)
    found = []
    for count in COUNTS:
        puzzle = {**pieces(chance.choices(shapes, k=count)), "fit": {}}
        found.append({"name": f"fit-{count}", "command": "fit", "puzzle": puzzle})
    rows = ["".join(chance.choices(".#", [95, 5], k=90)) for _ in range(90)]
    puzzle = {**pieces(chance.sample(shapes, 1000)), "maximize": "area", "board": {"shape": rows}}
    return [*found, {"name": "pack-1000-90x90", "command": "pack", "puzzle": puzzle}]


def main() -> None:
    options, program, flags = parse(argparse.ArgumentParser(description=__doc__), seconds="2")

    fills = []
    for case in (case for case in cases() if options.only in case["name"]):
        answer, cpu, _ = solve(program, {**case, "expect": {}}, flags)
        covered = sum(len(placement["cells"]) for placement in answer["placements"])
        room = json.dumps(case["puzzle"].get("board")).count(".") or answer["value"]
        fills.append(100 * covered / room)
        print(f"{case['name']:20} cpu {cpu:6.2f}  {fills[-1]:.2f}% of {room} cells", flush=True)
    print(f"{statistics.mean(fills):.2f}% on average, {min(fills):.2f}% at worst")


if __name__ == "__main__":
    main()
