#!/usr/bin/env python3
"""Prints a corpus for several boards, drawn from fixed seeds.

`free` and `sawn` have parts that all differ, on square boards. `large` is a cut list of 10,000 parts.
"""

import argparse
import json
import random
from collections.abc import Iterator

from puzzles import Json

# The side of the board, and the longest side of a part.
CLASSES = [(10, 10), (30, 10), (40, 35), (100, 35), (100, 100), (300, 100)]


def all_different(cuts: str) -> Iterator[tuple[str, Json]]:
    for side, longest in CLASSES:
        for count in range(20, 101, 20):
            name = f"{side}-{longest}-{count}"
            draw = random.Random(name).randint
            parts = {f"p{n}": f"{draw(1, longest)}x{draw(1, longest)}" for n in range(count)}
            yield name, {"board": f"{side}x{side}", "cuts": cuts, "count": 1, "pieces": parts}


def large() -> Iterator[tuple[str, Json]]:
    draw = random.Random(0).randint
    parts = {f"p{n}": f"{draw(80, 1200)}x{draw(60, 600)}" for n in range(500)}
    saw = {"cuts": "guillotine", "gap": 3}
    yield "500-kinds", {"board": "2440x1220mm", "count": 20, "pieces": parts, **saw}


def main() -> None:
    corpora = {"free": all_different("free"), "sawn": all_different("guillotine"), "large": large()}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", choices=corpora)
    for name, puzzle in corpora[parser.parse_args().corpus]:
        print(json.dumps({"name": name, "command": "fit", "puzzle": puzzle, "expect": {}}))


if __name__ == "__main__":
    main()
