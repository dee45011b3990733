from collections.abc import Callable, Sequence
from os import PathLike
from typing import Any, Final, final

__all__ = [
    "VERSION",
    "Batch",
    "Job",
    "Puzzle",
    "builtin_pieces",
    "examples",
    "judge",
    "limits",
    "main",
    "merge",
    "read_answer",
    "save",
    "schema",
]

VERSION: Final[str]

@final
class Puzzle:
    def __new__(
        cls,
        name: str | None,
        contents: bytes | None,
        flags: Sequence[tuple[str, str]],
        command: str,
        answer: str | None,
    ) -> Puzzle: ...
    def notes(self) -> list[str]: ...
    def size(self) -> list[int]: ...
    def blocked(self) -> bytes | None: ...
    def draw(self, format: str, answer: str | None, weights: bool) -> bytes: ...
    def export(
        self,
        format: str,
        command: str | None,
        sizes: tuple[float | None, float | None],
        piece: str | None,
        answer: str | None,
    ) -> tuple[bytes, str | None]: ...
    def veripb(self, answer: str) -> str: ...

@final
class Job:
    def __new__(
        cls,
        puzzle: Puzzle,
        command: str,
        settings: Sequence[tuple[str, str]],
        *,
        lists: bool = False,
        checkpoint: str | PathLike[str] | None = None,
        claim: str | None = None,
    ) -> Job: ...
    def next(
        self,
        progress: Callable[[int | None, int | None, str | None, float | None], object] | None,
        warn: Callable[[str], object],
    ) -> tuple[str, bool]: ...
    def close(self) -> None: ...

@final
class Batch:
    def __new__(cls, function: Callable[[Any], object], threads: int | None) -> Batch: ...
    @property
    def threads(self) -> int: ...
    def submit(self, puzzle: object) -> None: ...
    def next(self) -> Any: ...
    def is_cancelled(self) -> bool: ...
    def close(self) -> None: ...

def main(words: Sequence[str]) -> int: ...
def read_answer(name: str, contents: bytes) -> str: ...
def merge(shards: Sequence[tuple[str, bytes]]) -> str: ...
def judge(format: str, name: str, contents: bytes) -> list[str]: ...
def examples() -> list[tuple[str, str]]: ...
def builtin_pieces(name: str | None) -> str | None: ...
def limits() -> list[str]: ...
def schema() -> str: ...
def save(path: str | PathLike[str], contents: bytes) -> None: ...
