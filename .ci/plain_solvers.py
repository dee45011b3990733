"""Slow, plain solvers that share nothing with tilewright, for crosscheck.py.

They read puzzles as JSON objects in which every board and piece is drawn in `layers`.
"""

import functools
import itertools
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

Json = dict[str, Any]
Cell = tuple[int, int, int]
"""Row, column and layer."""
Form = frozenset[tuple[Cell, str]]
"""Cells, each with its colour."""
Edges = frozenset[tuple[int, int, str]]
"""The drawn edges of a picture, each the `_` above a cell or the `|` left of it."""


def drawn(item: Json, marks: str) -> dict[Cell, str]:
    """The colour of each cell that has one of these marks."""
    colors = item.get("colors")
    return {
        (row, column, layer): colors[layer][row][column] if colors else "."
        for layer, rows in enumerate(item["layers"])
        for row, text in enumerate(rows)
        for column, mark in enumerate(text)
        if mark in marks
    }


def plus(cell: Cell, step: Cell) -> Cell:
    return (cell[0] + step[0], cell[1] + step[1], cell[2] + step[2])


def forms(piece: Json, is_3d: bool) -> list[Form]:
    """Each way that the piece may lie, with its first cell on the origin."""

    def moved(form: Form, move: Callable[[int, int, int], Cell]) -> Form:
        r, c, z = min(move(*cell) for cell, _ in form)
        return frozenset((plus(move(*cell), (-r, -c, -z)), color) for cell, color in form)

    moves: list[Callable[[int, int, int], Cell]] = []
    if piece["orient"] != "fixed":
        moves.append(lambda r, c, z: (c, -r, z))
    if piece["orient"] != "fixed" and is_3d:
        moves.append(lambda r, c, z: (r, z, -c))
    if piece["orient"] == "flip":
        moves.append(lambda r, c, z: (r, -c, z))
    found = [moved(frozenset(drawn(piece, "#").items()), lambda r, c, z: (r, c, z))]
    for form in found:
        for move in moves:
            if (image := moved(form, move)) not in found:
                found.append(image)
    return found


def placements(puzzle: Json) -> Iterator[tuple[int, frozenset[Cell]]]:
    """A piece's index and its cells, once for each coloured form that lies there."""
    board = drawn(puzzle["board"], ".?")
    for index, piece in enumerate(puzzle["piece"]):
        for form, at in itertools.product(forms(piece, len(puzzle["board"]["layers"]) > 1), board):
            laid = {plus(cell, at): color for cell, color in form}
            if all(
                cell in board and (board[cell] == color or "." in (board[cell], color))
                for cell, color in laid.items()
            ):
                yield index, frozenset(laid)


class Move(NamedTuple):
    """A placement, with its images under any forced symmetry."""

    piece: int
    copies: int
    cells: frozenset[Cell]
    margin: frozenset[Cell]
    """The cells beside it that spacing keeps empty."""


def margin(puzzle: Json, cells: frozenset[Cell]) -> frozenset[Cell]:
    reach = {None: 0, "edge": 1, "corner": 3}[puzzle.get("spacing")]
    near = itertools.product((-1, 0, 1), repeat=3)
    steps = [(r, c, z) for r, c, z in near if abs(r) + abs(c) + abs(z) <= reach]
    return frozenset(plus(cell, step) for cell in cells for step in steps) - cells


def moves(puzzle: Json) -> Iterator[Move]:
    free = drawn(puzzle["board"], ".?")
    rows, columns = (min(at[axis] for at in free) + max(at[axis] for at in free) for axis in (0, 1))

    def image(cell: Cell) -> Cell:
        r, c, z = cell
        half_turn, mirror = (rows - r, columns - c, z), (r, columns - c, z)
        return {"half-turn": half_turn, "mirror": mirror}.get(puzzle.get("symmetry", ""), cell)

    listed = list(placements(puzzle))
    legal = set(listed)
    for piece, cells in listed:
        twin = frozenset(map(image, cells))
        if twin == cells:
            yield Move(piece, 1, cells, margin(puzzle, cells))
        elif (piece, twin) in legal and not twin & (cells | margin(puzzle, cells)):
            yield Move(piece, 2, cells | twin, margin(puzzle, cells | twin))


def solve(puzzle: Json, is_tiling: bool) -> tuple[int, int | None]:
    """The number of packings or tilings, and the best value if there is one."""
    pieces, pins = puzzle["piece"], puzzle.get("pin", [])
    required = set(drawn(puzzle["board"], ".")) if is_tiling else set()
    most_holes = puzzle.get("max_holes") if is_tiling else None
    starting: dict[Cell, list[Move]] = {}
    for move in moves(puzzle):
        starting.setdefault(min(move.cells), []).append(move)

    def worth(piece: Json) -> int:
        return len(drawn(piece, "#")) if puzzle.get("maximize") == "area" else int(piece["value"])

    worths = [worth(piece) for piece in pieces]

    @functools.cache
    def search(
        undecided: frozenset[Cell], used: tuple[int, ...], holes: int
    ) -> tuple[int, int | None]:
        if not undecided:
            is_enough = all(n >= piece["min_count"] for n, piece in zip(used, pieces, strict=True))
            return (1, 0) if is_enough else (0, None)
        first, outcomes = min(undecided), []
        for move in [Move(0, 0, frozenset(), frozenset([first])), *starting.get(first, [])]:
            piece, emptied = pieces[move.piece], move.margin & undecided
            copies = used[move.piece] + move.copies
            if piece["count"] == "any":
                copies = min(copies, piece["min_count"])
            elif copies > piece["count"]:
                continue
            left = 0 if most_holes is None else holes - len(emptied)
            if move.cells <= undecided and not emptied & required and left >= 0:
                after = (*used[: move.piece], copies, *used[move.piece + 1 :])
                count, value = search(undecided - move.cells - emptied, after, left)
                if value is not None:
                    outcomes.append((count, value + move.copies * worths[move.piece]))
        return sum(count for count, _ in outcomes), max((v for _, v in outcomes), default=None)

    pinned = frozenset((r, c, z) for pin in pins for r, c, z in pin["cells"])
    free = frozenset(drawn(puzzle["board"], ".?"))
    emptied = margin(puzzle, pinned) & free
    holes = 0 if most_holes is None else most_holes - len(emptied)
    if emptied & required or holes < 0:
        return 0, None
    used = tuple(sum(pin["piece"] == piece["name"] for pin in pins) for piece in pieces)
    count, value = search(free - pinned - emptied, used, holes)
    given = sum(copies * each for copies, each in zip(used, worths, strict=True))
    return count, None if value is None else value + given


def laid(edges: Edges, sheet: frozenset[Cell]) -> Edges:
    """The picture after one more sheet: its outline is drawn, and all inside is hidden."""
    sides = [
        edge
        for r, c, _ in sheet
        for edge in [(r, c, "_"), (r + 1, c, "_"), (r, c, "|"), (r, c + 1, "|")]
    ]
    return edges - set(sides) | {edge for edge in sides if sides.count(edge) == 1}


def fewest_sheets(sheets: list[frozenset[Cell]], picture: Edges, most: int) -> int | None:
    """Lays every stack of one more sheet in turn, up to `most`."""
    reached: set[Edges] = {frozenset()}
    for count in range(most):
        if picture in reached:
            return count
        reached = {laid(edges, sheet) for edges in reached for sheet in sheets}
    return most if picture in reached else None
