"""The peer: OR-Tools CP-SAT, with a variable for each placement, or coordinates for rectangles."""

import itertools
import math
import time
from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from cpsat_boxes import Load, size_of
from puzzles import Json

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpModel, IntVar

Cell = tuple[int, int, int]

KNOWN_KEYS = {"version", "title", "orient", "board", "piece", "maximize", "spacing"}
KNOWN_KEYS |= {"minimize", "cover", "max_holes"}
BOARD_KEYS = {"size", "shape", "layers", "values"}
PIECE_KEYS = {"name", "size", "shape", "layers", "orient", "count", "min_count", "value", "cost"}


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
    is_drawn = puzzle["board"].keys() <= BOARD_KEYS and not any(
        "size" in piece for piece in puzzle["piece"]
    )
    return (
        puzzle.keys() <= KNOWN_KEYS
        and all(piece.keys() <= PIECE_KEYS for piece in puzzle["piece"])
        and (is_drawn or Load.suits(puzzle))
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


def _worth(puzzle: Json, piece: Json, volume: int) -> int:
    """What a copy earns or, under `minimize`, costs."""
    if "minimize" in puzzle:
        return int(piece.get("cost", 1)) if puzzle["minimize"] == "cost" else 1
    return volume if puzzle.get("maximize") == "area" else int(piece.get("value", 1))


def _on_cells(puzzle: Json, model: "CpModel") -> tuple[list[list["IntVar"]], list[Any]]:
    """Each piece's literals, and what they earn or cost."""
    board = puzzle["board"]
    values = [] if "minimize" in puzzle else board.get("values", [])
    values = [values] if values and isinstance(values[0][0], int) else values
    claimants, covers, earnings = defaultdict(list), defaultdict(list), []
    laid: list[list[IntVar]] = [[] for _ in puzzle["piece"]]
    for piece, copies in zip(puzzle["piece"], laid, strict=True):
        for cells in _placements(puzzle, piece):
            copies.append(model.new_bool_var(""))
            paid = sum(values[layer][r][c] for r, c, layer in cells) if values else 0
            earnings.append((_worth(puzzle, piece, len(cells)) + paid) * copies[-1])
            for point in _claims(cells, puzzle.get("spacing")):
                claimants[point].append(copies[-1])
            for cell in cells:
                covers[cell].append(copies[-1])
    for point in sorted(claimants):
        model.add_at_most_one(claimants[point])
    if "minimize" in puzzle or puzzle.get("cover"):
        for cell in _cells(board, "."):
            model.add_exactly_one(covers[cell])
        if "max_holes" in puzzle:
            free = _cells(board, ".?")
            model.add(sum(sum(covers[cell]) for cell in free) >= len(free) - puzzle["max_holes"])
    return laid, earnings


def _at_stops(load: Load, model: "CpModel") -> list[list["IntVar"]]:
    claimants = defaultdict(list)
    laid: list[list[IntVar]] = [[] for _ in load.puzzle["piece"]]
    for piece, copies in zip(load.puzzle["piece"], laid, strict=True):
        for points in load.placements(piece):
            copies.append(model.new_bool_var(""))
            for point in points:
                claimants[point].append(copies[-1])
    for point in sorted(claimants):
        model.add_at_most_one(claimants[point])
    return laid


def solve(puzzle: Json, seconds: float, threads: int) -> Result:
    """The time is the solver's alone: starting Python and building the model are not counted."""
    from ortools.sat.python import cp_model

    model, by_coordinates = cp_model.CpModel(), False
    if Load.suits(puzzle):
        load = Load(puzzle)
        by_coordinates = load.is_flat_and_varied()
        laid = load.by_coordinates(model) if by_coordinates else _at_stops(load, model)
        earnings = [
            _worth(puzzle, piece, math.prod(size_of(piece) or ())) * sum(copies)
            for piece, copies in zip(puzzle["piece"], laid, strict=True)
        ]
    else:
        laid, earnings = _on_cells(puzzle, model)
    for piece, copies in zip(puzzle["piece"], laid, strict=True):
        if piece.get("count", "any") != "any":
            model.add(sum(copies) <= piece["count"])
        if piece.get("min_count"):
            model.add(sum(copies) >= piece["min_count"])
    sign = -1 if "minimize" in puzzle else 1
    model.maximize(sign * sum(earnings))

    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = seconds
    solver.parameters.num_workers = threads
    # By default a single worker leaves the placements' constraints out of its LP, and proves less.
    solver.parameters.linearization_level = 1 if by_coordinates else 2
    started = time.process_time()
    status = solver.solve(model)
    spent = time.process_time() - started
    if status in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        value = sign * round(solver.objective_value)
        bound = sign * math.floor(solver.best_objective_bound + 1e-6)
        return Result("optimal" if value == bound else "feasible", value, bound, spent)
    return Result("impossible" if status == cp_model.INFEASIBLE else "unknown", None, None, spent)
