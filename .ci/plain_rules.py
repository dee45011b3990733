"""A plain solver for bonuses, limits, zones and budgets, which lists every layout. It is for crosscheck.py."""

import itertools
from collections.abc import Iterator
from typing import NamedTuple

from plain_solvers import Cell, Json, drawn, forms, margin, plus

SIDES: list[Cell] = [(1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, 1), (0, 0, -1)]


class Copy(NamedTuple):
    piece: str
    cells: frozenset[Cell]
    reach: frozenset[Cell]


class TooMany(Exception):
    """There are more layouts than are worth listing."""


def as_cells(listed: list[list[int]]) -> frozenset[Cell]:
    return frozenset((cell[0], cell[1], sum(cell[2:])) for cell in listed)


def copies(puzzle: Json) -> list[Copy]:
    """Every placement, once for each way that it can face."""
    board, found = puzzle["board"], set()
    free, is_3d = drawn(board, ".?"), len(board["layers"]) > 1
    everywhere = drawn(board, ".?#")
    labels = [row.split() for row in board.get("labels", [])]

    def label(cell: Cell) -> str:
        return labels[cell[0]][cell[1]] if cell in everywhere else "edge"

    for piece in puzzle["piece"]:
        # The reach turns with the piece, as cells of a colour of their own.
        solid = [[row.replace("*", "#") for row in rows] for rows in piece["layers"]]
        for form in forms(piece | {"layers": solid, "colors": piece["layers"]}, is_3d):
            r, c, z = min(cell for cell, mark in form if mark == "#")
            for at in free:
                laid = [(plus(plus(cell, at), (-r, -c, -z)), mark) for cell, mark in form]
                cells, stars = (frozenset(c for c, mark in laid if mark == it) for it in "#*")
                sides = SIDES if is_3d else SIDES[:4]
                beside = frozenset(plus(cell, step) for cell in cells for step in sides) - cells
                if (
                    cells <= free.keys()
                    and ("within" not in piece or {*map(label, cells)} == {piece["within"]})
                    and ("beside" not in piece or piece["beside"] in map(label, beside))
                ):
                    found.add(Copy(piece["name"], cells, stars or beside))
    return sorted(found, key=lambda it: (sorted(it.cells), it.piece, sorted(it.reach)))


def arrangements(puzzle: Json, most: int) -> Iterator[tuple[Copy, ...]]:
    """The sets of copies that keep apart, and keep within the counts."""
    counts = {piece["name"]: piece["count"] for piece in puzzle["piece"]}
    pending: list[tuple[tuple[Copy, ...], list[Copy]]] = [((), copies(puzzle))]
    for _ in range(most):
        if not pending:
            return
        laid, others = pending.pop()
        yield laid
        for index, copy in enumerate(others):
            if counts[copy.piece] != sum(it.piece == copy.piece for it in laid):
                taken = copy.cells | margin(puzzle, copy.cells)
                pending.append(
                    ((*laid, copy), [it for it in others[index + 1 :] if not it.cells & taken])
                )
    raise TooMany


def layouts(puzzle: Json, is_tiling: bool, most: int) -> list[tuple[Copy, ...]]:
    pieces = {piece["name"]: piece for piece in puzzle["piece"]}
    required, optional = (drawn(puzzle["board"], mark).keys() for mark in ".?")
    limits = [
        ({(it["piece"], as_cells(it["cells"])) for it in limit["placements"]}, limit)
        for limit in puzzle.get("limit", [])
    ]
    columns = sum(f(cell[1] for cell in [*required, *optional]) for f in (min, max))

    def is_legal(laid: tuple[Copy, ...]) -> bool:
        bare = {(copy.piece, copy.cells) for copy in laid}
        covered = frozenset().union(*(copy.cells for copy in laid))
        covers = required <= covered and len(optional - covered) <= puzzle.get("max_holes", 99)
        mirrored = {(it, frozenset((r, columns - c, z) for r, c, z in cells)) for it, cells in bare}
        return (
            (covers or not (is_tiling or puzzle.get("cover")))
            and all(
                sum(it.piece == name for it in laid) >= pieces[name]["min_count"] for name in pieces
            )
            and sum(pieces[copy.piece].get("cost", 1) for copy in laid) <= puzzle.get("budget", 999)
            and all(
                it.get("least", 0) <= len(bare & own) <= it.get("most", 99) for own, it in limits
            )
            and all(
                Copy(pin["piece"], as_cells(pin["cells"]), as_cells(pin["reach"])) in laid
                if "reach" in pin
                else (pin["piece"], as_cells(pin["cells"])) in bare
                for pin in puzzle.get("pin", [])
            )
            and ("symmetry" not in puzzle or mirrored == bare)
        )

    return list(filter(is_legal, arrangements(puzzle, most)))


def worth(puzzle: Json, laid: tuple[Copy, ...]) -> int:
    pieces = {piece["name"]: piece for piece in puzzle["piece"]}
    by_area = puzzle.get("maximize") == "area"
    pairs = (pair for pair in itertools.permutations(laid, 2) if pair[0].reach & pair[1].cells)
    own = sum(len(copy.cells) if by_area else pieces[copy.piece]["value"] for copy in laid)
    return int(own + sum(pieces[a.piece].get("bonus", {}).get(b.piece, 0) for a, b in pairs))
