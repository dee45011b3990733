"""A copy of a piece: a part of an answer, and a pin or a limit of the next puzzle."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, NamedTuple


class Earning(NamedTuple):
    """A bonus that a copy earns from `placements[source]`."""

    source: int
    bonus: int


@dataclass(frozen=True)
class Placement:
    """A copy of a piece. A cell is (row, column) or (row, column, layer).

    A box has `at` and `size`, in the board's unit. In real units it has no `cells`. If there are
    several boards, `board` is an index into the answer's `boards`. In a packing with bonuses,
    `reach` has the cells of a drawn reach, and `earns` lists what the copy earns from others.
    """

    piece: str
    cells: tuple[tuple[int, ...], ...] = ()
    at: tuple[float, ...] | None = None
    size: tuple[float, ...] | None = None
    letter: str | None = None
    colors: tuple[int, ...] | None = None
    board: int | None = None
    reach: tuple[tuple[int, ...], ...] = ()
    earns: tuple[Earning, ...] = field(default=(), compare=False)


@dataclass(frozen=True, init=False)
class Limit:
    """A rule of your own: an answer must contain from `least` to `most` of these placements.

    A copy counts if its piece and its cells match, whichever way it faces. `most=0` forbids them
    all.
    """

    placements: tuple[Placement, ...]
    least: int | None
    most: int | None

    def __init__(
        self, placements: Iterable[Placement], least: int | None = None, most: int | None = None
    ) -> None:
        self.__dict__.update(placements=tuple(placements), least=least, most=most)


def placement_of(fields: Mapping[str, Any]) -> Placement:
    """From its JSON."""

    def frozen(item: Any) -> Any:
        if isinstance(item, dict):
            return Earning(item["from"], item["bonus"])
        return tuple(map(frozen, item)) if isinstance(item, list) else item

    return Placement(**{name: frozen(item) for name, item in fields.items()})


def limit_keys(limit: Limit) -> dict[str, Any]:
    """As the table of a `[[limit]]`."""
    placements = [
        {"piece": each.piece, "cells": each.cells} if isinstance(each, Placement) else each
        for each in limit.placements
    ]
    ends = {"least": limit.least, "most": limit.most}
    return {"placements": placements} | {key: end for key, end in ends.items() if end is not None}


def pin_keys(placement: Placement) -> dict[str, Any]:
    """As the table of a `[[pin]]`."""
    if placement.cells:
        return {"piece": placement.piece, "cells": placement.cells, "reach": placement.reach}
    return {"piece": placement.piece, "at": placement.at, "size": placement.size}


def pin_flag(placement: Placement) -> str:
    """As the value of `--pin`, which also adds to a puzzle that is given as a file."""

    def joined(separator: str, numbers: tuple[float, ...] | None) -> str:
        return separator.join(format(Decimal(str(number)), "f") for number in numbers or ())

    if placement.cells:
        lists = (cells for cells in (placement.cells, placement.reach) if cells)
        texts = ("/".join(joined(",", cell) for cell in cells) for cells in lists)
        return f"{placement.piece}:{'*'.join(texts)}"
    return f"{placement.piece}:{joined('x', placement.size)}@{joined(',', placement.at)}"
