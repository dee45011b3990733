"""The commands that read and write."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from . import _native
from ._answers import Answer, Count
from ._puzzle import FilePath, Source, file_contents, read, to_json

MADE = ("stl", "3mf", "dxf", "svg")


def saved(result: Answer | Count | Mapping[str, Any] | FilePath) -> tuple[str, bytes]:
    if isinstance(result, Answer | Count):
        return "answer", result.to_json().encode()
    return (
        ("answer", to_json(result).encode())
        if isinstance(result, Mapping)
        else file_contents(result)
    )


def load_answer(
    puzzle: Source, answer: Answer | Mapping[str, Any] | FilePath, /, **keys: Any
) -> Answer:
    """A saved answer with its puzzle. Nothing is checked: see `verify`."""
    text = _native.read_answer(*saved(answer))
    return Answer(read(puzzle, keys, answer=text), text)


def merge(shards: Iterable[Count | Mapping[str, Any] | FilePath]) -> Count:
    """Adds up all the shards of a `count` or an `apart`, as objects or JSON files."""
    parts = list(shards)
    puzzle = next((part.puzzle for part in parts if isinstance(part, Count)), None)
    return Count(puzzle, _native.merge([saved(part) for part in parts]))


def draw(subject: Source | Answer = None, /, *, to: str = "svg", **keys: Any) -> bytes:
    """An answer, or a puzzle before any solving, as the contents of a "svg", "png", "csv" or "txt" file."""
    if isinstance(subject, Answer):
        return subject.draw(to, **keys)
    return read(subject, keys)._native.draw(to, None, False)


def export(
    subject: Source | Answer = None,
    /,
    *,
    to: str | None = None,
    output: FilePath | None = None,
    command: str | None = None,
    cell: float | None = None,
    clearance: float | None = None,
    only: str | None = None,
    **keys: Any,
) -> bytes:
    """A puzzle for other tools, or its pieces for a printer or a cutter. It is also written to `output`.

    `to`, or else the ending of `output`, is "toml", "json", "lp", "opb", "dlx", "xmpuzzle", "stl", "3mf",
    "dxf" or "svg". `command` is the question that a model asks: "pack" or "tile". `cell` and `clearance`
    are millimetres, and `only` names one piece. Of an `Answer`, the pieces are made where they lie.
    """
    format = to or Path(output or "").suffix.removeprefix(".")
    if isinstance(subject, Answer):
        puzzle, answer = read(subject.puzzle, keys), subject.to_json()
    else:
        puzzle, answer = read(subject, keys, "fit" if format.lower() in MADE else "pack"), None
    contents = puzzle._native.export(format, command, (cell, clearance), only, answer)
    if output:
        _native.save(output, contents)
    return contents


def judge(format: str, input: FilePath | bytes) -> list[str]:
    """The lines that a judge expects: "boardcover", "boardcover2", "uva12113" or "aoc2025-12"."""
    return _native.judge(format, *file_contents(input))


def pieces(source: Source = None, /, **keys: Any) -> str:
    """The pieces of a puzzle or a set as text, as in `pieces(set="soma")`."""
    return read(source, keys, "fit")._native.draw("pieces", None, False).decode()


def examples() -> dict[str, str]:
    """The built-in puzzles by name, each as the text of its file."""
    return dict(_native.examples())


def schema() -> dict[str, Any]:
    """The JSON Schema of a puzzle file."""
    keys: dict[str, Any] = json.loads(_native.schema())
    return keys


def serve(port: int = 8453) -> None:
    """Serves the page on this machine alone, until Ctrl-C."""
    import subprocess

    subprocess.run([sys.executable, "-m", "tilewright", "serve", f"--port={port}"], check=True)
