#!/usr/bin/env python3
"""Prints a corpus of rectangles that all differ, drawn from fixed seeds.

`fit` asks whether pieces with nearly the board's area all fit, and `knapsack` for the most value.
Their answers are not known, so they are for compare.py. `rolls` are boards cut into pieces, and
`squares` has the squares from 1 to n; those are for corpus.py.
"""

import argparse
import json
import random
from collections.abc import Iterator

from puzzles import Json

Size = tuple[int, int]


def pieces(sizes: list[Size]) -> list[Json]:
    return [{"name": f"p{n}", "size": f"{a}x{b}", "count": 1} for n, (a, b) in enumerate(sizes)]


def all_fit(rng: random.Random) -> Iterator[Json]:
    for count in (10, 13, 16, 19, 22):
        for spare in (0, 2, 4, 7, 10, 15):
            area, sizes = 0, [(0, 0)]
            while area != 400 - 4 * spare:
                sizes = [
                    (1 + int(19 * rng.random() ** 2.2), 1 + int(19 * rng.random() ** 2.2))
                    for _ in range(count)
                ]
                area = sum(a * b for a, b in sizes)
            puzzle = {"orient": "fixed", "min_count": 1, "board": "20x20", "piece": pieces(sizes)}
            yield {"name": f"fit-{count}-{spare}%", "command": "pack", "puzzle": puzzle}


def knapsack(rng: random.Random) -> Iterator[Json]:
    for side in (60, 250, 1000):
        for kinds in (10, 20, 30, 40):
            sides = [rng.randint(side // 6, 2 * side // 3) for _ in range(2 * kinds)]
            sizes = list(zip(sides[::2], sides[1::2], strict=True))
            stock = [
                {**piece, "count": rng.randint(1, 2), "value": a * b * rng.randint(10, 20) // 10}
                for piece, (a, b) in zip(pieces(sizes), sizes, strict=True)
            ]
            puzzle = {"orient": "fixed", "board": f"{side}x{side}", "piece": stock}
            yield {"name": f"knapsack-{side}-{kinds}", "command": "pack", "puzzle": puzzle}


def cut_up(rng: random.Random, board: Size, count: int) -> list[Size]:
    """Cuts large pieces in two, or into a pinwheel of five."""
    sizes = [board]
    while len(sizes) < count:
        index = rng.choices(range(len(sizes)), [(a * b) ** 2 - 1 for a, b in sizes])[0]
        b, a = sorted(sizes.pop(index))
        if b > 3 and len(sizes) + 5 <= count and rng.random() < 0.3:
            (p, q), (r, s) = (sorted(rng.sample(range(1, side), 2)) for side in (a, b))
            sizes += [(p, s), (a - p, r), (a - q, b - r), (q, b - s), (q - p, s - r)]
        else:
            cut = rng.randint(1, a - 1)
            sizes += [(cut, b), (a - cut, b)]
    rng.shuffle(sizes)
    return sizes


def rolls(rng: random.Random) -> Iterator[Json]:
    for count, width, length in ((16, 20, 20), (28, 60, 30), (49, 60, 60), (97, 80, 120)):
        for number in range(3):
            puzzle = {"fit": {"width": width}, "piece": pieces(cut_up(rng, (width, length), count))}
            expect = {"best": length, "bound": length}
            name = f"roll-{count}-{number}"
            yield {"name": name, "command": "fit", "puzzle": puzzle, "expect": expect}


def squares(_: random.Random) -> Iterator[Json]:
    for last in range(1, 33):
        sizes = [(side, side) for side in range(1, last + 1)]
        for kind, is_square in (("rectangle", False), ("square", True)):
            puzzle = {"fit": {"square": is_square}, "piece": pieces(sizes)}
            yield {"name": f"{kind}-{last:02}", "command": "fit", "puzzle": puzzle, "expect": {}}


def main() -> None:
    kinds = {"fit": all_fit, "knapsack": knapsack, "rolls": rolls, "squares": squares}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=kinds)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    for case in kinds[options.kind](random.Random(options.seed)):
        print(json.dumps(case))


if __name__ == "__main__":
    main()
