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

import plain_rules
import plain_solvers as plain
from plain_solvers import Json

SHAPES = ["#", "##", "###", "##/#.", "##/##", "###/.#.", "###/#..", "##./.##", "#.#", "#./.#"]
REACHES = ["#*", "#.*", "*#*", "##*", "##/*.", "*.*/.#.", "#*/##", "#**"]
MOST_LISTED = 500
MOST_LAYOUTS = 6000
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
                [verdict] = self.run("verify", self.puzzle, "-", given=answer)
                if "--certificate" in flags:
                    expect(
                        f"whether {answer} is proved",
                        verdict["proved"] or "exhaustive" in answer,
                        True,
                    )
                    expect(
                        "the certified bound", verdict["certified_bound"], answers[0].get("bound")
                    )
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


def check_pack(program: Program, best: int | None) -> bool:
    if best is not None and best < 0:
        refused = subprocess.run(
            [program.path, "pack", program.puzzle], capture_output=True, text=True, check=False
        )
        expect(f"whether a value of {best} is refused", "below 0" in refused.stderr, True)
        return True
    [answer] = program.solve("pack", "--certificate", "--solutions=4", "--time-limit=none")
    status = "impossible" if best is None else "optimal"
    expect("pack", (answer["status"], answer.get("value")), (status, best))
    [cut] = program.solve("pack", f"--work-limit={int(10 ** program.rng.uniform(1, 5))}")
    if best is not None:
        is_sound = cut["status"] != "impossible" and cut.get("bound", best) >= best
        expect(f"whether {cut} allows {best}", is_sound, True)
    return best is not None


def check_tilings(program: Program, count: int) -> bool:
    expect("count", program.solve("count")[0]["count"], str(count))
    [answer] = program.solve("tile", "--certificate")
    expect("tile", answer["status"], "solved" if count else "impossible")
    [drawn] = program.solve("tile", "--random")
    expect("random", (drawn["status"], drawn.get("uniform")), (answer["status"], count > 0 or None))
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


def with_player_rules(rng: Random, is_tiling: bool) -> Json:
    """A small puzzle with bonuses, limits, zones or a budget beside the other rules."""
    rows, columns, depth = rng.choice([(2, 4, 1), (3, 3, 1), (3, 4, 1), (4, 4, 1), (2, 2, 2)])
    marks = "." * 10 + rng.choice(["", "#", "#?", "?" * 12])
    layers = [
        ["." + "".join(rng.choices(marks, k=columns - 1)) for _ in range(rows)]
        for _ in range(depth)
    ]
    pieces = random_pieces(rng, SHAPES[:2] * 2 + SHAPES)
    puzzle: Json = {"board": {"layers": layers}, "piece": pieces}
    has_bonuses = rng.random() < (0.2 if is_tiling else 0.75)
    if depth == 1 and rng.random() < 0.25:
        labels = [rng.choices("aab", k=columns) for _ in range(rows)]
        labels[0][:2] = "ab"
        puzzle["board"]["labels"] = [" ".join(row) for row in labels]
        rng.choice(pieces)["within"] = "a"
        rng.choice(pieces)["beside"] = rng.choice(["b", "edge"])
    for piece in pieces:
        piece |= {"value": rng.randint(0, 6), "cost": rng.randint(0, 4)}
        if has_bonuses and rng.random() < 0.8:
            others = rng.choices(pieces, k=2)
            piece["bonus"] = {other["name"]: rng.randint(-4, 7) for other in others}
            if rng.random() < 0.4:
                piece["layers"] = [rng.choice(REACHES).split("/")]
    chances: list[tuple[float, str, object]] = [
        (0.3, "budget", rng.randint(3, 16)),
        (0.1, "spacing", rng.choice(["edge", "corner"])),
        (0.3, "max_holes", rng.randint(0, 4)),
        (0.15 * (not is_tiling), "cover", True),
        (0.15 * (not is_tiling), "maximize", "area"),
        (0.2 * (not has_bonuses), "symmetry", "mirror"),
    ]
    puzzle |= {key: value for chance, key, value in chances if rng.random() < chance}
    if not (copies := plain_rules.copies(puzzle)):
        return puzzle

    def listed(copy: plain_rules.Copy) -> Json:
        return {"piece": copy.piece, "cells": sorted(copy.cells)}

    for _ in range(rng.choice([0, 0, 1, 2] if has_bonuses else [1, 2, 4])):
        # Those on one cell, of one piece or in one row often keep a symmetry.
        one = rng.choice(copies)
        some = rng.choice(
            [
                rng.choices(copies, k=rng.randint(1, 8)),
                [it for it in copies if it.piece == one.piece and it.cells & one.cells],
                [it for it in copies if min(it.cells)[0] == min(one.cells)[0]],
            ]
        )
        ends = rng.choice([{"most": 0}, {"most": 1}, {"least": 1}, {"least": 1, "most": 2}])
        puzzle.setdefault("limit", []).append({"placements": [*map(listed, some)]} | ends)
    pin = rng.choice(copies)
    is_banned = any(
        it.get("most") == 0 and listed(pin) in it["placements"] for it in puzzle.get("limit", [])
    )
    if rng.random() < 0.25 and not is_banned and puzzle.get("budget", 4) >= 4:
        is_drawn = any("*" in str(it["layers"]) for it in pieces if it["name"] == pin.piece)
        facing = {"reach": sorted(pin.reach)} if is_drawn else {}
        puzzle["pin"] = [listed(pin) | facing]
    return puzzle


def random_players(rng: Random, is_tiling: bool) -> tuple[Json, int | None]:
    """Such a puzzle whose layouts can all be listed, and its count or its best value."""
    while True:
        puzzle = with_player_rules(rng, is_tiling)
        try:
            layouts = plain_rules.layouts(puzzle, is_tiling, MOST_LAYOUTS)
        except plain_rules.TooMany:
            continue
        if not layouts and rng.random() < 0.7:
            continue
        if is_tiling:
            return puzzle, len({frozenset(copy[:2] for copy in layout) for layout in layouts})
        return puzzle, max((plain_rules.worth(puzzle, layout) for layout in layouts), default=None)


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
    parser.add_argument(
        "--players", action="store_true", help="add bonuses, limits, zones and budgets"
    )
    options = parser.parse_args()
    tally: Counter[str] = Counter()
    for seed in range(options.first, options.first + options.cases):
        rng = Random(seed)
        kind = ["pack", "tile", "pack", "tile", "pack" if options.players else "stack"][seed % 5]
        if options.players:
            puzzle, truth = random_players(rng, kind == "tile")
        elif kind == "stack":
            puzzle, truth = random_stack(rng)
        else:
            puzzle = random_puzzle(rng, kind == "tile")
            truth = plain.solve(puzzle, kind == "tile")[kind == "pack"]
        with tempfile.TemporaryDirectory() as folder:
            program = Program(options.program, folder, puzzle, rng)
            try:
                if kind == "tile":
                    is_possible = check_tilings(program, truth or 0)
                else:
                    is_possible = (check_pack if kind == "pack" else check_stack)(program, truth)
                tally[f"{kind} {'possible' if is_possible else 'impossible'}"] += 1
            except Disagreement as disagreement:
                print(f"seed {seed}: {disagreement}\n{json.dumps(puzzle)}", flush=True)
                tally["WRONG"] += 1
    print(", ".join(f"{count} {name}" for name, count in sorted(tally.items())))
    print(f"{options.cases - tally['WRONG']} passed, {tally['WRONG']} failed")
    sys.exit(1 if tally["WRONG"] else 0)


if __name__ == "__main__":
    main()
