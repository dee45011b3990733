"""The peer's two models for rectangles and boxes: by coordinates, and by placements at stops."""

import itertools
import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from puzzles import Json

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpModel, IntVar

Sides = tuple[int, ...]

# With more copies of a size than this, on average, placements do better than coordinates.
MOST_COPIES_THAT_DIFFER = 4


class Box(NamedTuple):
    at: Sides
    size: Sides

    def meets(self, other: "Box") -> bool:
        return all(a < b + t and b < a + s for a, s, b, t in zip(*self, *other, strict=True))


def size_of(entry: Json) -> Sides | None:
    """Of a board or a piece that is one solid box with whole sides and no unit."""
    if "size" in entry:
        sides = entry["size"].split("x")
        return (*map(int, sides), 1)[:3] if all(map(str.isdigit, sides)) else None
    layers = entry.get("layers") or [entry.get("shape", ["."])]
    is_solid = all(set(row) == {"#"} for rows in layers for row in rows)
    return (len(layers[0]), len(layers[0][0]), len(layers)) if is_solid else None


class Load:
    """A packing of boxes, as `export --to json` writes it."""

    def __init__(self, puzzle: Json) -> None:
        self.puzzle = puzzle
        self.room = size_of(puzzle["board"]) or ()
        self.obstacles = [
            Box((*it["at"], 0)[:3], size_of(it) or ())
            for it in puzzle["board"].get("obstacles", [])
        ]

    @staticmethod
    def suits(puzzle: Json) -> bool:
        board = puzzle["board"]
        return (
            not puzzle.keys() & {"spacing", "minimize", "cover"}
            and "size" in board
            and board.keys() <= {"size", "obstacles"}
            and all(map(size_of, [board, *board.get("obstacles", []), *puzzle["piece"]]))
        )

    def forms(self, piece: Json) -> list[Sides]:
        a, b, c = size_of(piece) or ()
        orient = piece.get("orient") or self.puzzle["orient"]
        forms: set[Sides] = {(a, b, c)} if orient == "fixed" else {(a, b, c), (b, a, c)}
        if orient in ("rotate", "flip") and self.room[2] > 1:
            forms = set(itertools.permutations((a, b, c)))
        return sorted(it for it in forms if all(map(int.__le__, it, self.room)))

    def most_copies(self, piece: Json) -> int:
        fitting = math.prod(self.room) // math.prod(size_of(piece) or ())
        return fitting if piece.get("count", "any") == "any" else min(fitting, int(piece["count"]))

    def is_flat_and_varied(self) -> bool:
        copies = sum(map(self.most_copies, self.puzzle["piece"]))
        return self.room[2] == 1 and copies <= MOST_COPIES_THAT_DIFFER * len(self.puzzle["piece"])

    def by_coordinates(self, model: "CpModel") -> list[list["IntVar"]]:
        """Adds `no_overlap_2d` and a `cumulative` for each axis. Gives each piece's literals."""
        spans = [
            [model.new_fixed_size_interval_var(it.at[a], it.size[a], "") for it in self.obstacles]
            for a in (0, 1)
        ]
        laid: list[list[IntVar]] = []
        sizes = []
        for piece in self.puzzle["piece"]:
            laid.append([])
            before = None
            for _ in range(self.most_copies(piece)):
                starts = [model.new_int_var(0, self.room[axis], "") for axis in (0, 1)]
                is_used, turns = model.new_bool_var(""), []
                for form in self.forms(piece):
                    turns.append(model.new_bool_var(""))
                    sizes.append((form, turns[-1]))
                    for axis, start in enumerate(starts):
                        model.add(start + form[axis] <= self.room[axis]).only_enforce_if(turns[-1])
                        span = model.new_optional_fixed_size_interval_var
                        spans[axis].append(span(start, form[axis], turns[-1], ""))
                model.add(sum(turns) == is_used)
                # Equal copies are used, and start, in their order.
                if before:
                    model.add(is_used <= before[0])
                    model.add(before[1] <= starts[0]).only_enforce_if(is_used)
                before = is_used, starts[0]
                laid[-1].append(is_used)
        model.add_no_overlap_2d(*spans)
        for axis in (0, 1):
            # Obstacles may overlap each other, so they take no share of a cross-section.
            demands = [form[1 - axis] for form, _ in sizes]
            model.add_cumulative(spans[axis][len(self.obstacles) :], demands, self.room[1 - axis])
        model.add(sum(math.prod(form) * used for form, used in sizes) <= math.prod(self.room))
        return laid

    def _stops(self, axis: int) -> list[int]:
        """A wall or an obstacle's far side, plus a sum of sides."""
        lengths = {form[axis] for piece in self.puzzle["piece"] for form in self.forms(piece)}
        last = self.room[axis] - min(lengths, default=0)
        found = [0, *(it.at[axis] + it.size[axis] for it in self.obstacles)]
        seen = set(found)
        for stop in found:
            fresh = {stop + length for length in lengths if stop + length <= last} - seen
            found += fresh
            seen |= fresh
        return sorted(stop for stop in seen if stop <= last)

    def placements(self, piece: Json) -> Iterator[list[Sides]]:
        """Each as the points of stops within it. Two overlap exactly when they share one."""
        stops = [self._stops(axis) for axis in range(3)]
        for size in self.forms(piece):
            starts = [[it for it in stops[a] if it + size[a] <= self.room[a]] for a in range(3)]
            for at in itertools.product(*starts):
                if not any(map(Box(at, size).meets, self.obstacles)):
                    inside = [[x for x in stops[a] if 0 <= x - at[a] < size[a]] for a in range(3)]
                    yield list(itertools.product(*inside))
