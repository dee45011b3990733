#!/usr/bin/env python3
"""Prints a corpus of mixed cargo for one container, drawn from fixed seeds.

The cases are like those of Bischoff and Ratcliff: 3 to 100 kinds of box, with about the container's volume.
"""

import argparse
import json
import random
from math import prod

from puzzles import Json

CONTAINER = (587, 233, 220)
SIDES = [(30, 120), (25, 100), (20, 80)]


def cargo(kinds: int) -> list[Json]:
    draw = random.Random(kinds)
    sizes = [[draw.randint(*limits) for limits in SIDES] for _ in range(kinds)]
    counts = [1] * kinds
    while sum(count * prod(size) for count, size in zip(counts, sizes, strict=True)) < prod(
        CONTAINER
    ):
        counts[draw.randrange(kinds)] += 1
    return [
        {
            "name": f"box{number}",
            "size": size,
            "count": count,
            "up": [side for side in (1, 2, 3) if size[side - 1] < 2 * min(size)],
        }
        for number, (size, count) in enumerate(zip(sizes, counts, strict=True))
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--support", type=int, default=75)
    support = parser.parse_args().support
    for kinds in (3, 5, 8, 10, 12, 15, 20, 50, 100):
        board = {"size": CONTAINER}
        puzzle = {"maximize": "area", "support": support, "board": board, "piece": cargo(kinds)}
        print(
            json.dumps(
                {"name": f"{kinds}-kinds", "command": "pack", "puzzle": puzzle, "expect": {}}
            )
        )


if __name__ == "__main__":
    main()
