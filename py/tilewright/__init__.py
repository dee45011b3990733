"""Places shapes on a grid and proves its answers.

>>> import tilewright as tw
>>> tw.pack(board="13x13", pieces=["T4"]).value
41

Every function takes a puzzle as `Puzzle` does, and the program's flags as keywords.
"""

from ._answers import Answer, Balance, Count, Cut, Move, Verdict
from ._batch import batch
from ._errors import Error, PuzzleWarning
from ._files import draw, examples, export, judge, load_answer, merge, pieces, schema, serve
from ._native import VERSION
from ._placement import Earning, Limit, Placement
from ._puzzle import Puzzle, placements
from ._solving import (
    Listing,
    Progress,
    apart,
    count,
    fit,
    pack,
    stack,
    stacks,
    tile,
    tilings,
    verify,
)

__version__ = VERSION
__all__ = [
    "Answer",
    "Balance",
    "Count",
    "Cut",
    "Earning",
    "Error",
    "Limit",
    "Listing",
    "Move",
    "Placement",
    "Progress",
    "Puzzle",
    "PuzzleWarning",
    "Verdict",
    "apart",
    "batch",
    "count",
    "draw",
    "examples",
    "export",
    "fit",
    "judge",
    "load_answer",
    "merge",
    "pack",
    "pieces",
    "placements",
    "schema",
    "serve",
    "stack",
    "stacks",
    "tile",
    "tilings",
    "verify",
]
