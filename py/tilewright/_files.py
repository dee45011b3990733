"""The commands that read and write."""

from __future__ import annotations

import json
import logging
import os
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from . import _native
from ._answers import Answer, Count
from ._puzzle import FilePath, Source, file_contents, is_text, read, to_json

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
    named = [
        (f"shards[{index}]" if isinstance(part, Count | Mapping) else name, contents)
        for index, part in enumerate(parts)
        for name, contents in [saved(part)]
    ]
    return Count(puzzle, _native.merge(named))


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
    """Exports a puzzle for other tools, or its pieces for a printer or a cutter.

    The result is returned, and also written to `output` if that is given. The format is `to`, or
    else the extension of `output`: "toml", "json", "lp", "opb", "dlx", "xmpuzzle", "stl", "3mf",
    "dxf" or "svg". `command` is the question that a model asks: "pack" or "tile".

    `cell` and `clearance` are in millimetres, and `only` names a single piece to export. Given an
    `Answer`, it arranges the pieces as they lie in that answer. Their sizes are logged to the
    logger "tilewright", at the level INFO.
    """
    format = to or Path(output or "").suffix.removeprefix(".")
    if isinstance(subject, Answer):
        puzzle, answer = read(subject.puzzle, keys), subject.to_json()
    else:
        puzzle, answer = read(subject, keys, "fit" if format.lower() in MADE else "pack"), None
    contents, size = puzzle._native.export(format, command, (cell, clearance), only, answer)
    if output:
        _native.save(output, contents)
    if size:
        logging.getLogger("tilewright").info("%s: %s", output or format, size)
    return contents


def judge(format: str, input: FilePath | bytes) -> list[str]:
    """The lines that a judge expects: "boardcover", "boardcover2", "uva12113" or "aoc2025-12"."""
    return _native.judge(format, *file_contents(input))


def pieces(*sources: Source, **keys: Any) -> str:
    """Built-in pieces or sets as text, or the pieces of puzzles, as in `pieces("T4", "soma")`.

    With no argument it shows every named piece.
    """

    def drawn(source: Source) -> str:
        if isinstance(source, str) and not is_text(source) and not keys:
            if text := _native.builtin_pieces(source):
                return text
            if not os.path.exists(source):
                raise FileNotFoundError(
                    f"{source!r} is no built-in piece or set, and no file; `pieces()` shows the pieces"
                )
        return read(source, keys, "fit")._native.draw("pieces", None, False).decode()

    if not sources and not keys:
        return _native.builtin_pieces(None) or ""
    return "\n".join(map(drawn, sources or [None]))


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
