"""Python's values as the keys and flags of a puzzle. All rules for reading them are the library's."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping
from numbers import Real
from pathlib import Path
from typing import Any, TypeAlias, Union

from . import _native
from ._errors import warn
from ._placement import Limit, Placement, limit_keys, pin_flag, pin_keys, placement_of

FilePath: TypeAlias = str | os.PathLike[str]
Source: TypeAlias = Union["Puzzle", Mapping[str, Any], FilePath, bytes, None]

# Keywords that take several values, each with the flag for one.
REPEATED = {
    "pieces": "piece",
    "piece": "piece",
    "block": "block",
    "obstacle": "obstacle",
    "obstacles": "obstacle",
    "pin": "pin",
    "pins": "pin",
}
# Keys of a piece whose rows of numbers are never its shape.
NO_DRAWINGS = ("cells", "colors", "group", "reach")


class Puzzle:
    """A puzzle that has been read.

    `source` is a dict with the keys of a puzzle file, a path, or the contents of a file. Bytes are
    taken as contents, and so is text that has a line break or starts with a bracket. The keywords
    add to the source. They are the program's flags, with `_` in place of `-`:

    - `board`: "6x10", (6, 10), a path, rows, a matrix, an array, or a list of (row, column) tuples.
      For a matrix or an array, `free=1` or `free=0` says which number is a free cell.
    - `pieces`: a list, or a dict by name. Each piece is written like a board, or is a built-in name
      such as "T4" or "S4:5". In a piece's matrix, 0 is empty.
    - `block`: a list of cells or labels.
    - `obstacles` and `pins`: lists of values as for `--obstacle` and `--pin`. A pin may also be a
      `Placement` from an answer.
    - `limits`: a list of `Limit`s, which are made from `placements`.
    - `set`, `orient`, `count`, `spacing`, `grid` and the others, as in `tilewright pack --help`.
    """

    def __init__(self, source: Source = None, /, **keys: Any) -> None:
        self._native: _native.Puzzle = read(source, keys)._native

    def to_dict(self) -> dict[str, Any]:
        """The keys of a file that reads back as this puzzle."""
        keys: dict[str, Any] = json.loads(self._json())
        return keys

    def _json(self) -> bytes:
        return self._native.export("json", None, (None, None), None, None)[0]

    def __reduce__(self) -> tuple[type[Puzzle], tuple[bytes]]:
        return Puzzle, (self._json(),)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Puzzle) and self._json() == other._json()

    def __hash__(self) -> int:
        return hash(self._json())

    def __str__(self) -> str:
        return "\n".join(
            self._native.draw(part, None, False).decode() for part in ("txt", "pieces")
        )

    def __repr__(self) -> str:
        return f"<Puzzle of {'x'.join(map(str, self._native.size()))} cells>"

    def _repr_svg_(self) -> str:
        return self._native.draw("svg", None, False).decode()


def read(
    source: Source, keywords: Mapping[str, Any], command: str = "pack", answer: str | None = None
) -> Puzzle:
    """Reads a puzzle as a command would, or as `verify` would for an answer."""
    if isinstance(source, Puzzle) and not keywords:
        return source
    if keywords.get("limits") is not None:
        others = {name: value for name, value in keywords.items() if name != "limits"}
        if source is not None and not isinstance(source, Mapping):
            source, others = read(source, others, command, answer).to_dict(), {}
        limits = listed((source or {}).get("limit", [])) + listed(keywords["limits"])
        return read({**(source or {}), "limit": limits}, others, command, answer)
    keys, flags = keys_and_flags(keywords)
    if isinstance(source, Puzzle):
        source = source.to_dict()
    name: str | None = None
    contents: bytes | None = None
    if isinstance(source, Mapping) or keys and source is None:
        keys = {**(source or {}), **keys}
        if (keywords.get("lists") or keys.get("lists")) != "cells":
            keys |= {key: with_matrices(keys[key]) for key in ("piece", "pieces") if key in keys}
        name, contents = "puzzle", to_json(keys).encode()
    elif keys:
        raise TypeError(
            f"beside a file, `{min(keys)}` must be text or a path; a bare drawing can be given as `board`"
        )
    elif source is not None:
        name, contents = named_contents(source)
    puzzle = Puzzle.__new__(Puzzle)
    puzzle._native = _native.Puzzle(name, contents, flags, command, answer)
    for note in puzzle._native.notes():
        warn(note)
    return puzzle


def placements(puzzle: Source = None, /, **keys: Any) -> list[Placement]:
    """Lists every way that one copy can lie on the empty board, for use in a `Limit`.

    The placements obey the rules of their piece, such as `within`. Pins, counts and limits are
    ignored.
    """
    return [placement_of(fields) for fields in json.loads(read(puzzle, keys)._native.placements())]


def listed(limits: Any) -> list[Any]:
    return [limits] if isinstance(limits, Limit | Mapping) else list(limits)


def is_text(source: str) -> bool:
    """Whether it is the contents of a file, and not the name of one."""
    return "\n" in source or source.lstrip().startswith(("{", "["))


def named_contents(source: FilePath | bytes) -> tuple[str, bytes | None]:
    """The contents are None for a path."""
    if isinstance(source, bytes):
        return "input", source
    if isinstance(source, str) and is_text(source):
        return "input", source.encode()
    if not isinstance(source, str | os.PathLike):
        raise TypeError(
            f"expected a dict, a path or a file's text, not {type(source).__name__}; a matrix can be given as `board`"
        )
    return os.fspath(source), None


def file_contents(source: FilePath | bytes) -> tuple[str, bytes]:
    name, contents = named_contents(source)
    return name, Path(name).read_bytes() if contents is None else contents


def keys_and_flags(keywords: Mapping[str, Any]) -> tuple[dict[str, Any], list[tuple[str, str]]]:
    """What could be typed after a flag is one, and anything else is a key."""
    keys: dict[str, Any] = {}
    flags: list[tuple[str, str]] = []
    for name, value in keywords.items():
        if value is None:
            continue
        if name == "pieces" and isinstance(value, Mapping):
            keys[name] = {str(own): as_key(piece) for own, piece in value.items()}
        elif name in REPEATED:
            flag = REPEATED[name]
            is_one = (
                name == "piece" or isinstance(value, Mapping) or as_flag(flag, value) is not None
            )
            for item in [value] if is_one else value:
                if (text := as_flag(flag, item)) is not None:
                    flags.append((flag, text))
                else:
                    keys.setdefault("pieces" if flag == "piece" else flag, []).append(as_key(item))
        elif (text := as_flag(name, value)) is not None:
            flags.append((name.replace("_", "-"), text))
        else:
            keys[name] = as_key(value)
    return keys, flags


def as_flag(name: str, value: Any) -> str | None:
    if hasattr(value, "tolist") and (name == "block" or getattr(value, "ndim", 1) == 0):
        value = value.tolist()
    if isinstance(value, Placement):
        return pin_flag(value)
    if isinstance(value, bool):
        return str(int(value)) if name in ("free", "solid") else str(value).lower()
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, int | float) or isinstance(value, str) and "\n" not in value:
        return str(value)
    if is_numbers(value) and (isinstance(value, tuple) or name == "block"):
        return ("," if name == "block" else "x").join(map(str, value))
    return None


def is_numbers(value: Any) -> bool:
    return (
        isinstance(value, tuple | list)
        and len(value) in (2, 3)
        and all(isinstance(item, Real) for item in value)
    )


def as_key(value: Any) -> Any:
    """JSON has no tuples, which are what tells cells from a matrix and a size from a row."""
    if isinstance(value, tuple) and is_numbers(value):
        return {"size": value}
    if (
        isinstance(value, list | set | frozenset)
        and value
        and all(isinstance(item, tuple) and is_numbers(item) for item in value)
    ):
        return {"cells": sorted(value)}
    return value


def with_matrices(pieces: Any) -> Any:
    """Turns each array that must be a matrix into truth values, which are never read as cells.

    That is an array of 0s and 1s with a column of 1s, whose rows are out of order. `np.argwhere` lists
    cells in order, and cells that are typed start at 0 on each axis. The library settles all others.
    """
    if isinstance(pieces, Mapping):
        return {
            key: item if key in NO_DRAWINGS else with_matrices(item) for key, item in pieces.items()
        }
    if isinstance(pieces, list | tuple):
        return [with_matrices(item) for item in pieces]
    if getattr(pieces, "ndim", 0) == 2:
        ones, rows = pieces == 1, pieces.tolist()
        if (ones | (pieces == 0)).all() and ones.all(axis=0).any() and rows != sorted(rows):
            return ones
    return pieces


def to_json(value: Any) -> str:
    def plain(item: Any) -> Any:
        if isinstance(item, Placement):
            return pin_keys(item)
        if isinstance(item, Limit):
            return limit_keys(item)
        if hasattr(item, "tolist"):
            return item.tolist()
        if isinstance(item, set | frozenset):
            return sorted(item)
        raise TypeError(f"a {type(item).__name__} cannot be part of a puzzle")

    return json.dumps(value, default=plain, ensure_ascii=False)
