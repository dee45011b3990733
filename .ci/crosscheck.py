"""Holds tilewright against plain solvers, on seeded puzzles that mix the rules.

Each disagreement is printed with its puzzle, and makes the exit status 1.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from random import Random

import plain_solvers as plain
from plain_solvers import Json

SHAPES = ["#", "##", "###", "##/#.", "##/##", "###/.#.", "###/#..", "##./.##", "#.#", "#./.#"]
MOST_LISTED = 500
MOST_SHEETS = 4


class Disagreement(Exception):
    pass


def expect(what: str, ours: object, theirs: object) -> None:
    if ours != theirs:
        raise Disagreement(f"{what}: tilewright has {ours}, and the plain solver {theirs}")


class Program:
    """The program, with one puzzle."""

    def __init__(self, path: str, folder: str, puzzle: Json, rng: Random) -> None:
        self.path, self.folder, self.rng = path, Path(folder), rng
        self.puzzle = str(self.folder / "puzzle.json")
        Path(self.puzzle).write_text(json.dumps(puzzle), encoding="utf-8")

    def run(self, *arguments: str, given: str = "") -> list[Json]:
        command = [self.path, *arguments, "--json"]
        done = subprocess.run(
            command, input=given, capture_output=True, text=True, timeout=120, check=False
        )
        if done.returncode not in (0, 3):
            raise Disagreement(f"{' '.join(arguments)} failed: {done.stdout}{done.stderr}")
        return [json.loads(line) for line in done.stdout.splitlines()]

    def solve(self, command: str, *flags: str) -> list[Json]:
        """The answers, of which the first and the last are verified."""
        search = [f"--threads={self.rng.choice([1, 1, 2])}", f"--seed={self.rng.randrange(99)}"]
        answers = self.run(command, self.puzzle, *flags, *search)
        if command != "count":
            for answer in {json.dumps(answers[0]), json.dumps(answers[-1])}:
                self.run("verify", self.puzzle, "-", given=answer)
        return answers


def colored(layers: list[list[str]], rng: Random) -> list[list[str]]:
    return [["".join(rng.choice("..12") for _ in row) for row in rows] for rows in layers]


def random_pieces(rng: Random, shapes: list[str]) -> list[Json]:
    return [
        {
            "name": f"p{number}",
            "layers": [shape.split("/")],
            "orient": rng.choice(["fixed", "rotate", "rotate", "flip"]),
            "count": rng.choice(["any", "any", 2, 4]),
            "min_count": rng.choice([0, 0, 0, 1, 2]),
            "value": rng.randint(1, 9),
        }
        for number, shape in enumerate(rng.choices(shapes, k=rng.randint(1, 3)))
    ]


def random_puzzle(rng: Random, is_tiling: bool) -> Json:
    rows, columns, depth = rng.choice([(3, 4, 1), (4, 4, 1), (6, 4, 1), (6, 5, 1), (3, 2, 2)])
    marks = "." * 14 + rng.choice(["", "#", "#?", "?" * 12])
    layers = [["".join(rng.choices(marks, k=columns)) for _ in range(rows)] for _ in range(depth)]
    puzzle: Json = {"board": {"layers": layers}, "piece": random_pieces(rng, SHAPES)}
    if is_tiling and rng.random() < 0.6:
        puzzle["piece"][0] |= {"layers": [[rng.choice(["#", "##"])]], "count": "any"}
    if rng.random() < 0.2:
        for item in (puzzle["board"], puzzle["piece"][-1]):
            item["colors"] = colored(item["layers"], rng)
    if rng.random() < 0.2:
        puzzle["spacing"] = rng.choice(["edge", "corner"])
        if is_tiling:
            puzzle["board"]["layers"] = [[row.replace(".", "?") for row in it] for it in layers]
    if is_tiling and rng.random() < 0.3:
        puzzle["max_holes"] = rng.randint(0, 12)
    if not is_tiling and rng.random() < 0.3:
        puzzle["maximize"] = "area"
    if not is_tiling and depth == 1 and rng.random() < 0.25:
        puzzle["symmetry"] = rng.choice(["half-turn", "mirror"])
    elif rng.random() < 0.2 and (legal := list(plain.placements(puzzle))):
        piece, cells = rng.choice(legal)
        puzzle["pin"] = [{"piece": f"p{piece}", "cells": sorted(cells)}]
    return puzzle


def check_pack(program: Program, puzzle: Json) -> bool:
    _, best = plain.solve(puzzle, is_tiling=False)
    [answer] = program.solve("pack", "--certificate", "--solutions=4", "--time-limit=none")
    status = "impossible" if best is None else "optimal"
    expect("pack", (answer["status"], answer.get("value")), (status, best))
    [cut] = program.solve("pack", f"--work-limit={int(10 ** program.rng.uniform(1, 5))}")
    if best is not None:
        is_sound = cut["status"] != "impossible" and cut.get("bound", best) >= best
        expect(f"whether {cut} allows {best}", is_sound, True)
    return best is not None


def check_tilings(program: Program, puzzle: Json) -> bool:
    count, _ = plain.solve(puzzle, is_tiling=True)
    expect("count", program.solve("count")[0]["count"], str(count))
    [answer] = program.solve("tile", "--certificate")
    expect("tile", answer["status"], "solved" if count else "impossible")
    parts = [program.folder / f"shard-{index}.json" for index in (1, 2, 3)]
    for index, part in enumerate(parts, 1):
        [shard] = program.solve("count", "--unique", f"--shard={index}/3")
        part.write_text(json.dumps(shard), encoding="utf-8")
    [merged] = program.run("merge", *map(str, parts))
    expect("merged shards", merged["count"], str(count))
    if 0 < count <= MOST_LISTED:
        listed = [json.dumps(tiling) for tiling in program.solve("tile", "--all")]
        expect("listed and different tilings", (len(listed), len(set(listed))), (count, count))
        classes = len(program.solve("tile", "--all", "--unique"))
        expect("unique tilings, counted and listed", merged["unique"], str(classes))
    return count > 0


def random_stack(rng: Random) -> tuple[Json, int | None]:
    """A picture of a few sheets, perhaps with one edge changed, and its fewest sheets."""
    rows, columns = rng.choice([(3, 3), (3, 4)])
    piece = random_pieces(rng, SHAPES[3:8])[0] | {"count": "any", "min_count": 0}
    grid = {"board": {"layers": [["." * columns] * rows]}, "piece": [piece]}
    sheets = [cells for _, cells in plain.placements(grid)]
    most = MOST_SHEETS if len(sheets) < 20 else MOST_SHEETS - 1
    edges: plain.Edges = frozenset()
    for sheet in rng.choices(sheets, k=rng.randint(1, most + 2)):
        edges = plain.laid(edges, sheet)
    if rng.random() < 0.3:
        edges ^= {(rng.randrange(rows), rng.randrange(columns), rng.choice("_|"))}

    def stroke(row: int, at: int) -> str:
        edge = (row, at // 2, "_") if at % 2 else (row - 1, at // 2, "|")
        return edge[2] if edge in edges else " "

    lines = ["".join(stroke(row, at) for at in range(2 * columns + 1)) for row in range(rows + 1)]
    puzzle = {"picture": {"edges": lines}, "piece": [piece], "max_sheets": most}
    return puzzle, plain.fewest_sheets(sheets, edges, most)


def check_stack(program: Program, fewest: int | None) -> bool:
    [answer] = program.solve("stack", "--time-limit=none")
    status = "impossible" if fewest is None else "optimal"
    expect("stack", (answer["status"], answer.get("value")), (status, fewest))
    return fewest is not None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("--cases", type=int, default=200)
    parser.add_argument("--first", type=int, default=0, help="the seed of the first case")
    options = parser.parse_args()
    tally: Counter[str] = Counter()
    for seed in range(options.first, options.first + options.cases):
        rng, kind = Random(seed), ["pack", "tile", "pack", "tile", "stack"][seed % 5]
        puzzle, fewest = (
            random_stack(rng) if kind == "stack" else (random_puzzle(rng, kind == "tile"), None)
        )
        with tempfile.TemporaryDirectory() as folder:
            program = Program(options.program, folder, puzzle, rng)
            try:
                if kind == "stack":
                    is_possible = check_stack(program, fewest)
                else:
                    is_possible = (check_pack if kind == "pack" else check_tilings)(program, puzzle)
                tally[f"{kind} {'possible' if is_possible else 'impossible'}"] += 1
            except Disagreement as disagreement:
                print(f"seed {seed}: {disagreement}\n{json.dumps(puzzle)}", flush=True)
                tally["WRONG"] += 1
    print(", ".join(f"{count} {name}" for name, count in sorted(tally.items())))
    print(f"{options.cases - tally['WRONG']} passed, {tally['WRONG']} failed")
    sys.exit(1 if tally["WRONG"] else 0)


if __name__ == "__main__":
    main()
