"""What the package raises, and warns of."""

import sys
import warnings
from types import FrameType

from ._wording import with_keywords


class Error(ValueError):
    """A puzzle cannot be read or solved as asked.

    `kind` is "input", "puzzle", "memory", "saved" or "io", and `message` the cause alone. `input`,
    `line` and `column` give the place, if it has one.
    """

    def __init__(
        self,
        text: str,
        kind: str,
        message: str,
        input: str | None,
        line: int | None,
        column: int | None,
    ) -> None:
        # The text may go on to show a line of the input, which stays as it was written.
        first, newline, excerpt = text.partition("\n")
        text, message = with_keywords(first) + newline + excerpt, with_keywords(message)
        if input and input.startswith("--"):
            input = with_keywords(input).strip("`")
        super().__init__(text, kind, message, input, line, column)
        self.kind, self.message = kind, message
        self.input, self.line, self.column = input, line, column

    def __str__(self) -> str:
        return str(self.args[0])


class PuzzleWarning(UserWarning):
    """Warns of input that was ignored, or of an assumption that the answer does not show."""


def warn(text: str) -> None:
    """Blames the first line outside this package."""
    frame: FrameType | None = sys._getframe()
    level = 1
    while frame and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(with_keywords(text), PuzzleWarning, stacklevel=level)
