"""The program's JSON as objects."""

from __future__ import annotations

import json
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _native
from ._placement import Placement, placement_of
from ._puzzle import FilePath, Puzzle
from ._wording import with_keywords

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


@dataclass(frozen=True)
class Move:
    """One move in taking an assembly apart.

    Some placements, given by their indexes, slide by `shift`. If `away` is true, they keep sliding
    until they are clear of the rest.
    """

    pieces: tuple[int, ...]
    shift: tuple[int, ...]
    away: bool = False


@dataclass(frozen=True)
class Cut:
    """A cut of the saw through one panel of a board.

    It lies at `at` on one axis, and runs from `start` to `end` on the other.
    """

    board: int
    axis: int
    at: float
    start: float
    end: float


@dataclass(frozen=True)
class Balance:
    """The weight of the boxes on one board, and their centre of gravity."""

    weight: float
    center_of_gravity: tuple[float, ...] | None = None


@dataclass(frozen=True)
class Verdict:
    """What `verify` found. A verdict is truthy if the answer is accepted.

    `proved` is true if every claim was checked, so that none rests on the solver's search.
    """

    accepted: bool
    proved: bool
    certified_bound: int | None
    stopped_by: str | None
    message: str

    def __bool__(self) -> bool:
        return self.accepted

    def __str__(self) -> str:
        return self.message


def frozen(fields: dict[str, Any]) -> dict[str, Any]:
    def value(item: Any) -> Any:
        return tuple(map(value, item)) if isinstance(item, list) else item

    return {name: value(item) for name, item in fields.items()}


def whole(digits: str | None) -> int | None:
    # `int` alone refuses text of over 4,300 digits.
    return None if digits is None else int(Decimal(digits))


class Result:
    """What answers and counts share."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._fields: dict[str, Any] = json.loads(text)
        self.status: str = self._fields["status"]
        self.stopped_by: str | None = self._fields.get("stopped_by")
        reason = self._fields.get("reason")
        self.reason: str | None = reason and with_keywords(reason)

    def to_json(self) -> str:
        """The line that the program prints under `--json`."""
        return self._text

    def to_dict(self) -> dict[str, Any]:
        """The same as a dict, which has every field."""
        fields: dict[str, Any] = json.loads(self._text)
        return fields

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Result) and self._fields == other._fields

    def __hash__(self) -> int:
        return hash(self.status)

    def _describe(self, *names: str) -> str:
        given = (name for name in (*names, "stopped_by") if name in self._fields)
        return f"<{type(self).__name__} {self.status}{''.join(f', {name}={self._fields[name]}' for name in given)}>"


class Answer(Result):
    """A packing, a tiling or a stack, or the reason that there is none.

    - `status` is "optimal", "feasible", "solved", "impossible" or "unknown".
    - `value` is what the answer is worth, and `bound` is a proved limit on the best possible value.
    - `stopped_by` is "time", "memory", "work" or "cancelled" if the search ended early.
    - `size` is the board that `fit` found. With units, it may have decimals. `ties` has the board
      of each of `fit`'s `alternatives`.
    - `level` is the level of a solution of `apart`.
    - `boards` names the kind of each board that is used, if there are several.
    - `uniform` says whether a random tiling was drawn with the same chance for every tiling.
    - `stats` says what each method cost and gained, if the search was given `stats=True`.
    - `weight` and `center_of_gravity` describe a load whose pieces have weights. On several boards,
      `loads` has both for each board.
    - `left_out` has the copies of a load that found no place, by name.

    An answer is falsy if it is "impossible" or "unknown".
    """

    def __init__(self, puzzle: Puzzle, text: str) -> None:
        super().__init__(text)
        self.puzzle = puzzle
        self.value: int | None = self._fields.get("value")
        self.bound: int | None = self._fields.get("bound")
        self.unit: str | None = self._fields.get("unit")
        self.size: tuple[Any, ...] | None = tuple(self._fields.get("size", ())) or None
        self.ties: list[tuple[Any, ...]] = [tuple(tie) for tie in self._fields.get("ties", ())]
        self.uniform: bool | None = self._fields.get("uniform")
        self.stats: list[dict[str, Any]] = list(self._fields.get("stats", ()))
        self.level: tuple[int, ...] = tuple(self._fields.get("level", ()))
        self.boards: tuple[str, ...] = tuple(self._fields.get("boards", ()))
        self.weight: float | None = self._fields.get("weight")
        self.center_of_gravity: tuple[float, ...] | None = (
            tuple(self._fields.get("center_of_gravity", ())) or None
        )
        self.loads: list[Balance] = [Balance(**frozen(it)) for it in self._fields.get("loads", ())]
        self.left_out: dict[str, int] = dict(self._fields.get("left_out", {}))

    def __bool__(self) -> bool:
        return self.status not in ("impossible", "unknown")

    @cached_property
    def placements(self) -> list[Placement]:
        """Pins are included. A stack is bottom first, and a load is in loading order."""
        return [placement_of(fields) for fields in self._fields.get("placements", ())]

    @cached_property
    def alternatives(self) -> list[list[Placement]]:
        """Further packings of the same value, under `solutions`."""
        others = self._fields.get("alternatives", ())
        return [[placement_of(fields) for fields in other] for other in others]

    @cached_property
    def moves(self) -> list[Move]:
        """How a solution of `apart` comes apart."""
        return [Move(**frozen(fields)) for fields in self._fields.get("moves", ())]

    @cached_property
    def cuts(self) -> list[Cut]:
        """Under `cuts="guillotine"`, the cuts in the order of sawing."""
        names = ("board", "axis", "at", "from", "to")
        return [Cut(*(cut[name] for name in names)) for cut in self._fields.get("cuts", ())]

    def to_numpy(self) -> NDArray[np.int32]:
        """The board as an array, indexed by row, column and (in 3D) layer.

        A blocked cell is -1, an empty one is 0, and a cell of `placements[n - 1]` is n. A stack
        shows its top sheets. Boxes in real units have no cells, so they raise ValueError.
        """
        import numpy as np

        if self.boards:
            raise ValueError("a plan with `boards` is no one grid: use its `placements`")
        corners = [cell for placement in self.placements for cell in placement.cells]
        if self.size and corners:
            sides = np.maximum(self.size, np.max(corners, axis=0)[: len(self.size)] + 1)
            grid = np.zeros([*sides, 1][:3], np.int32)
        elif not self.size and (blocked := self.puzzle._native.blocked()) is not None:
            grid = (
                -np.frombuffer(blocked, np.uint8)
                .astype(np.int32)
                .reshape(self.puzzle._native.size())
            )
        else:
            raise ValueError("these boxes have no cells: use the `at` and `size` of each placement")
        for number, placement in enumerate(self.placements, 1):
            grid[tuple(zip(*placement.cells, strict=True))] = number
        return grid[:, :, 0] if grid.shape[2] == 1 else grid

    def draw(self, format: str = "svg", *, weights: bool = False) -> bytes:
        """The contents of a "svg", "png", "pdf", "csv", "cuts.csv" or "txt" file.

        `weights` draws the certificate as a heat map.
        """
        return self.puzzle._native.draw(format, self._text, weights)

    def save(self, path: FilePath) -> None:
        """Writes a .json, .svg, .png, .pdf, .csv or .txt file, or the cuts in NAME.cuts.csv."""
        name = f".{Path(path).name.lower()}"
        format = "cuts.csv" if name.endswith(".cuts.csv") else name.rpartition(".")[2]
        _native.save(path, f"{self._text}\n".encode() if format == "json" else self.draw(format))

    def __reduce__(self) -> tuple[type[Answer], tuple[Puzzle, str]]:
        return Answer, (self.puzzle, self._text)

    def __str__(self) -> str:
        return (self.draw("txt") + self.draw("summary")).decode()

    def __repr__(self) -> str:
        return self._describe("value", "bound", "size", "level")

    def _repr_svg_(self) -> str:
        return self.draw("svg").decode()


class Count(Result):
    """The result of `count`, `apart` or `merge`. `status` is "complete" or "unknown".

    `count` is the number of tilings, and `unique` their number up to symmetry. `apart` gives the
    numbers of `assemblies` and `solutions`, and the `level` of the hardest solution. A number that
    is not known is None.

    `int()` gives `count`, or `solutions` for a result of `apart`. The result is truthy only if
    it shows that a tiling or a solution exists.
    """

    def __init__(self, puzzle: Puzzle | None, text: str) -> None:
        super().__init__(text)
        self.puzzle = puzzle
        self.count = whole(self._fields.get("count"))
        self.unique = whole(self._fields.get("unique"))
        self.assemblies = whole(self._fields.get("assemblies"))
        self.solutions = whole(self._fields.get("solutions"))
        self.level: tuple[int, ...] = tuple(self._fields.get("level", ()))

    def _number(self) -> int | None:
        return self.solutions if self._fields.get("command") == "apart" else self.count

    def __int__(self) -> int:
        number = self._number()
        if number is not None:
            return number
        if self.stopped_by:
            raise ValueError(f"the count is not known: it has stopped_by={self.stopped_by!r}")
        raise ValueError("a shard of `apart` has no number of solutions: `merge` all the shards")

    def __bool__(self) -> bool:
        # A shard of `apart`, or one that was stopped, has no number but may have found a solution.
        return bool(self._number() or self.level)

    @cached_property
    def best(self) -> Answer | None:
        """From `apart`: a solution of the highest level, with its moves."""
        if not self.level or self.puzzle is None:
            return None
        return Answer(self.puzzle, _native.read_answer("answer", self._text.encode()))

    def __reduce__(self) -> tuple[type[Count], tuple[Puzzle | None, str]]:
        return Count, (self.puzzle, self._text)

    def __repr__(self) -> str:
        return self._describe("count", "unique", "assemblies", "solutions", "level")

    def _repr_svg_(self) -> str | None:
        return self.best._repr_svg_() if self.best else None
