"""A copy of a piece: a part of an answer, and a pin of the next puzzle."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any


@dataclass(frozen=True)
class Placement:
    """A copy of a piece. A cell is (row, column) or (row, column, layer).

    A box has `at` and `size`, in the board's unit, and in real units no `cells`. Of several
    boards, `board` is the place of its own in the answer's `boards`.
    """

    piece: str
    cells: tuple[tuple[int, ...], ...] = ()
    at: tuple[float, ...] | None = None
    size: tuple[float, ...] | None = None
    letter: str | None = None
    colors: tuple[int, ...] | None = None
    board: int | None = None


def pin_keys(placement: Placement) -> dict[str, Any]:
    """As the table of a `[[pin]]`."""
    if placement.cells:
        return {"piece": placement.piece, "cells": placement.cells}
    return {"piece": placement.piece, "at": placement.at, "size": placement.size}


def pin_flag(placement: Placement) -> str:
    """As the value of `--pin`, which also adds to a puzzle that is given as a file."""

    def joined(separator: str, numbers: tuple[float, ...] | None) -> str:
        return separator.join(format(Decimal(str(number)), "f") for number in numbers or ())

    if placement.cells:
        return f"{placement.piece}:{'/'.join(joined(',', cell) for cell in placement.cells)}"
    return f"{placement.piece}:{joined('x', placement.size)}@{joined(',', placement.at)}"
