"""The puzzles of the benchmark: made from seeds, held by the program, or read from a corpus."""

import json
import random
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

Json = dict[str, Any]

SHAPES = ["L3", "L4", "S4", "T4", "F5", "P5", "U5", "W5", "X5", "Y5", "Z5"]


class Case(NamedTuple):
    name: str
    file: str
    """The text of the puzzle file."""


def _puzzle(rng: random.Random, side: int, blocked: float, pieces: list[Json]) -> str:
    rows = [
        "".join("#" if rng.random() < blocked else "." for _ in range(side)) for _ in range(side)
    ]
    return json.dumps({"board": {"shape": rows}, "piece": pieces})


def generated(seed: int) -> Iterator[Case]:
    """Boards with obstacles and one unlimited piece, then backpacks with a valued stock."""
    rng = random.Random(seed)
    for side in (8, 12, 16, 20):
        for name in rng.sample(SHAPES, 4):
            percent = rng.choice([3, 6, 10, 15])
            file = _puzzle(rng, side, percent / 100, [{"name": name}])
            yield Case(f"{name}-{side}x{side}-{percent}%", file)
    for side in (6, 8, 10):
        stock = [
            {"name": name, "count": rng.randint(1, side // 3), "value": rng.randint(3, 12)}
            for name in [*SHAPES, "2x3", "3x3"]
        ]
        yield Case(f"stock-{side}x{side}", _puzzle(rng, side, 0.05, stock))


def examples(program: str) -> Iterator[Case]:
    """The program's own examples for `pack`."""

    def printed(*names: str) -> str:
        return subprocess.check_output([program, "examples", *names], encoding="utf-8")

    for words in map(str.split, printed().splitlines()):
        if words[1:2] == ["pack"]:
            yield Case(words[0], printed(words[0]))


def corpus(path: Path) -> Iterator[Case]:
    """The cases of `pack` and of `minimize` in a JSON Lines file, each with a `name` and a `puzzle`."""
    for number, line in enumerate(path.read_text(encoding="utf-8-sig").splitlines(), 1):
        try:
            case = json.loads(line) if line.strip() else None
            if case and (case.get("command", "pack") == "pack" or "minimize" in case["puzzle"]):
                yield Case(case["name"], json.dumps(case["puzzle"]))
        except (ValueError, KeyError, AttributeError) as error:
            message = f"{path}:{number}: expected an object with a name and a puzzle ({error!r})"
            raise SystemExit(message) from error
