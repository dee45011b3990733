from collections.abc import Callable, Sequence
from os import PathLike
from typing import Final, final

__all__ = [
    "VERSION",
    "Job",
    "Puzzle",
    "examples",
    "judge",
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
    ) -> bytes: ...
    def veripb(self, answer: str) -> str: ...

@final
class Job:
    @staticmethod
    def solve(
        puzzle: Puzzle, command: str, settings: str, checkpoint: str | PathLike[str] | None
    ) -> Job: ...
    @staticmethod
    def list(puzzle: Puzzle, command: str, settings: str) -> Job: ...
    @staticmethod
    def verify(puzzle: Puzzle, answer: str, settings: str) -> Job: ...
    def next(
        self,
        progress: Callable[[int | None, int | None, str | None, float | None], object] | None,
        warn: Callable[[str], object],
    ) -> tuple[str, bool]: ...
    def close(self) -> None: ...

def main(words: Sequence[str]) -> int: ...
def read_answer(name: str, contents: bytes) -> str: ...
def merge(shards: Sequence[tuple[str, bytes]]) -> str: ...
def judge(format: str, name: str, contents: bytes) -> list[str]: ...
def examples() -> list[tuple[str, str]]: ...
def schema() -> str: ...
def save(path: str | PathLike[str], contents: bytes) -> None: ...
