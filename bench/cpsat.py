"""The peer: set packing on OR-Tools CP-SAT, with a variable for each placement."""

import itertools
import math
import time
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from puzzles import Json

Cell = tuple[int, int, int]

KNOWN_KEYS = {"version", "title", "orient", "board", "piece", "maximize", "spacing", "max_holes"}


class Result(NamedTuple):
    status: str
    value: int | None
    bound: int | None
    seconds: float
    """CPU time, over all threads."""

    @property
    def is_proved(self) -> bool:
        return self.status in ("optimal", "impossible")


def can_model(puzzle: Json) -> bool:
    """Whether the puzzle, as `export --to json` writes it, has only rules that `solve` knows."""
    return puzzle.keys() <= KNOWN_KEYS and not any(
        "colors" in part for part in [puzzle["board"], *puzzle["piece"]]
    )


def _cells(drawing: Json, marks: str) -> list[Cell]:
    if "size" in drawing:
        height, width, depth, *_ = [*map(int, drawing["size"].split("x")), 1]
        return list(itertools.product(range(height), range(width), range(depth)))
    return [
        (row, column, layer)
        for layer, rows in enumerate(drawing.get("layers") or [drawing["shape"]])
        for row, text in enumerate(rows)
        for column, mark in enumerate(text)
        if mark in marks
    ]


def _forms(shape: list[Cell], orient: str, is_3d: bool) -> list[tuple[Cell, ...]]:
    """Each way that the shape may lie, with its first cell on the origin."""

    def anchored(cells: list[Cell]) -> tuple[Cell, ...]:
        r0, c0, l0 = min(cells)
        return tuple(sorted((r - r0, c - c0, layer - l0) for r, c, layer in cells))

    forms = [anchored(shape)]
    for form in forms:
        moved = []
        if orient != "fixed":
            moved.append([(c, -r, layer) for r, c, layer in form])
        if orient != "fixed" and is_3d:
            moved.append([(r, layer, -c) for r, c, layer in form])
        if orient == "flip":
            moved.append([(r, -c, layer) for r, c, layer in form])
        forms += sorted(set(map(anchored, moved)) - set(forms))
    return forms


def _placements(puzzle: Json, piece: Json) -> Iterator[list[Cell]]:
    board = puzzle["board"]
    free = set(_cells(board, ".?"))
    is_3d = len(board.get("layers", [])) > 1 or any(layer for _, _, layer in free)
    orient = piece.get("orient") or puzzle["orient"]
    for form in _forms(_cells(piece, "#"), orient, is_3d):
        for r0, c0, l0 in sorted(free):
            cells = [(r + r0, c + c0, layer + l0) for r, c, layer in form]
            if free.issuperset(cells):
                yield cells


def _claims(cells: list[Cell], spacing: str | None) -> set[Cell]:
    """The points that a placement takes, on a grid twice as fine: pieces that touch share one."""
    axes = {None: 0, "edge": 1, "corner": 3}[spacing]
    steps = [s for s in itertools.product((-1, 0, 1), repeat=3) if sum(map(abs, s)) == axes]
    return {(2 * r + i, 2 * c + j, 2 * layer + k) for r, c, layer in cells for i, j, k in steps}


def solve(puzzle: Json, seconds: float, threads: int) -> Result:
    """The time is the solver's alone: starting Python and building the model are not counted."""
    from ortools.sat.python import cp_model

    model = cp_model.CpModel()
    claimants, earnings = defaultdict(list), []
    for piece in puzzle["piece"]:
        copies = []
        for cells in _placements(puzzle, piece):
            copies.append(model.new_bool_var(""))
            worth = len(cells) if puzzle.get("maximize") == "area" else piece.get("value", 1)
            earnings.append(worth * copies[-1])
            for point in _claims(cells, puzzle.get("spacing")):
                claimants[point].append(copies[-1])
        if piece.get("count", "any") != "any":
            model.add(sum(copies) <= piece["count"])
        if piece.get("min_count"):
            model.add(sum(copies) >= piece["min_count"])
    for point in sorted(claimants):
        model.add_at_most_one(claimants[point])
    model.maximize(sum(earnings))

    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = seconds
    solver.parameters.num_workers = threads
    # By default a single worker leaves these constraints out of its LP, and proves far less.
    solver.parameters.linearization_level = 2
    started = time.process_time()
    status = solver.solve(model)
    spent = time.process_time() - started
    if status in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        value = round(solver.objective_value)
        bound = math.floor(solver.best_objective_bound + 1e-6)
        return Result("optimal" if value == bound else "feasible", value, bound, spent)
    return Result("impossible" if status == cp_model.INFEASIBLE else "unknown", None, None, spent)
