"""The commands that search."""

from __future__ import annotations

import json
from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import closing
from typing import Any, NamedTuple

from . import _native
from ._answers import Answer, Count, Verdict, whole
from ._errors import warn
from ._files import load_answer
from ._puzzle import FilePath, Puzzle, Source, read, to_json

LIMITS = _native.limits()
# The name of each setting of a search, and its JSON.
Settings = list[tuple[str, str]]


class Progress(NamedTuple):
    """The progress of a running search. A field that is not known is None."""

    value: int | None
    bound: int | None
    tilings: int | None
    fraction: float | None


Listener = Callable[[Progress], object] | None


def settings(arguments: dict[str, Any], **own: Any) -> Settings:
    """Takes the limits out of the arguments, which leaves those of the puzzle."""
    chosen = own | {name: arguments.pop(name) for name in LIMITS if name in arguments}
    return [(name, to_json(value)) for name, value in chosen.items()]


def wait(job: _native.Job, progress: Listener) -> tuple[str, bool]:
    def report(
        value: int | None, bound: int | None, tilings: str | None, done: float | None
    ) -> None:
        if progress:
            progress(Progress(value, bound, whole(tilings), done))

    return job.next(report if progress else None, warn)


def solve(
    command: str,
    source: Source,
    arguments: dict[str, Any],
    progress: Listener,
    checkpoint: FilePath | None = None,
    **own: Any,
) -> tuple[Puzzle, str]:
    chosen = settings(arguments, **own)
    puzzle = read(source, arguments, command)
    with closing(_native.Job(puzzle._native, command, chosen, checkpoint=checkpoint)) as job:
        return puzzle, wait(job, progress)[0]


def pack(
    puzzle: Source = None,
    /,
    *,
    first: bool = False,
    solutions: int = 1,
    start: Answer | None = None,
    certificate: bool = False,
    progress: Listener = None,
    **arguments: Any,
) -> Answer:
    """Finds the most value that fits on a board, with a proved bound.

    `first` stops at the first packing. `solutions` asks for several packings of the best value.
    `start` continues from an earlier answer. `certificate` adds a proof for `verify`.

    The other keywords are those of `Puzzle`, and these, which every search takes:

    - `time_limit`, in seconds or None. The default is 30 for `pack`, `fit`, `stack` and `minimize`.
    - `work_limit` in steps, `memory_limit` in bytes, `threads` and `seed`.
    - `progress`, a function that is called about ten times a second.

    At a limit, and on Ctrl-C, the best answer so far is returned, with `stopped_by` set.
    """
    own = {"first": first, "solutions": solutions, "certificate": certificate}
    earlier = None if start is None else start.to_dict()
    return Answer(*solve("pack", puzzle, arguments, progress, None, start=earlier, **own))


def tile(
    puzzle: Source = None,
    /,
    *,
    random: bool = False,
    certificate: bool = False,
    progress: Listener = None,
    **arguments: Any,
) -> Answer:
    """Finds one way to cover the board exactly, or with `minimize` the cheapest.

    `random` picks the tiling at random, by `seed`. The choice is uniform if the tilings can be
    counted. The other arguments are as for `pack`.
    """
    own: dict[str, Any] = {"random": random, "certificate": certificate}
    return Answer(*solve("tile", puzzle, arguments, progress, **own))


def fit(
    puzzle: Source = None,
    /,
    *,
    solutions: int = 1,
    certificate: bool = False,
    progress: Listener = None,
    **arguments: Any,
) -> Answer:
    """Finds the smallest board that holds the pieces.

    `square`, `exact`, `box` and `width` say what kind of board to look for. Given a `board` or
    `boards`, it finds the fewest or cheapest of those instead. The other arguments are as for
    `pack`.
    """
    own: dict[str, Any] = {"solutions": solutions, "certificate": certificate}
    return Answer(*solve("fit", puzzle, arguments, progress, **own))


def stack(
    puzzle: Source = None,
    /,
    *,
    first: bool = False,
    certificate: bool = False,
    progress: Listener = None,
    **arguments: Any,
) -> Answer:
    """The fewest sheets that draw a picture, bottom first. The arguments are as for `pack`."""
    return Answer(
        *solve("stack", puzzle, arguments, progress, first=first, certificate=certificate)
    )


def count(
    puzzle: Source = None,
    /,
    *,
    unique: bool = False,
    shard: tuple[int, int] | None = None,
    checkpoint: FilePath | None = None,
    progress: Listener = None,
    **arguments: Any,
) -> Count:
    """Counts the tilings. With `unique`, it also counts them up to symmetry.

    `shard=(i, n)` splits the work into n shards and does only shard i, counted from 1. `merge` adds
    up their results. `checkpoint` saves progress in a file, and resumes from that file if it
    exists. The other arguments are as for `pack`.
    """
    return Count(
        *solve("count", puzzle, arguments, progress, checkpoint, unique=unique, shard=shard)
    )


def apart(
    puzzle: Source = None,
    /,
    *,
    shard: tuple[int, int] | None = None,
    checkpoint: FilePath | None = None,
    progress: Listener = None,
    **arguments: Any,
) -> Count:
    """Counts the assemblies, and those that straight slides take apart.

    It also finds the moves for the hardest of them. The arguments are as for `count`.
    """
    return Count(*solve("apart", puzzle, arguments, progress, checkpoint, shard=shard))


class Listing(Iterator[Answer]):
    """An iterator over answers as they are found.

    The search starts when you ask for the first answer, and stays only a few answers ahead. After
    the last one, `outcome` has the `reason` if there were none, and `stopped_by` if a limit cut the
    list short. Ctrl-C raises `KeyboardInterrupt`, as in any loop.
    """

    def __init__(self, command: str, source: Source, arguments: dict[str, Any], **own: Any) -> None:
        chosen = settings(arguments, **own)
        self._outcomes: list[Answer] = []
        # It does not hold the listing, so dropping that ends the search at once.
        self._answers = listed(read(source, arguments, command), command, chosen, self._outcomes)

    @property
    def outcome(self) -> Answer | None:
        """How the search ended, once it has."""
        return self._outcomes[0] if self._outcomes else None

    def __next__(self) -> Answer:
        return next(self._answers)

    def close(self) -> None:
        """Stops the search."""
        self._answers.close()


def listed(
    puzzle: Puzzle, command: str, chosen: Settings, outcomes: list[Answer]
) -> Generator[Answer, None, None]:
    with closing(_native.Job(puzzle._native, command, chosen, lists=True)) as job:
        while not (last := wait(job, None))[1]:
            yield Answer(puzzle, last[0])
    outcomes.append(Answer(puzzle, last[0]))
    if outcomes[0].stopped_by == "cancelled":
        raise KeyboardInterrupt
    if outcomes[0].stopped_by:
        warn(f"the list is cut short by the {outcomes[0].stopped_by} limit")


def tilings(puzzle: Source = None, /, *, unique: bool = False, **arguments: Any) -> Listing:
    """Lists every tiling. With `unique`, it lists them up to rotations and reflections."""
    return Listing("tile", puzzle, arguments, unique=unique)


def stacks(puzzle: Source = None, /, **arguments: Any) -> Listing:
    """Every order of a picture of letters."""
    return Listing("stack", puzzle, arguments)


def verify(
    puzzle: Source | Answer = None,
    answer: Answer | Mapping[str, Any] | FilePath | None = None,
    /,
    *,
    veripb: FilePath | None = None,
    progress: Listener = None,
    **arguments: Any,
) -> Verdict:
    """Whether an answer is legal, and what its certificate proves.

    Give an `Answer` alone, or a puzzle and an answer, which may be a dict or a JSON file. `veripb` also
    writes the proof for that checker.
    """
    chosen = settings(arguments)
    if isinstance(puzzle, Answer):
        answer = puzzle
        puzzle = None if arguments else puzzle.puzzle
    if answer is None:
        raise TypeError("give an Answer, or a puzzle and an answer")
    claim = load_answer(puzzle, answer, **arguments)
    with closing(_native.Job(claim.puzzle._native, "pack", chosen, claim=claim.to_json())) as job:
        fields = json.loads(wait(job, progress)[0])
    verdict = Verdict(**{name: fields[name] for name in Verdict.__annotations__})
    if veripb and verdict and not verdict.stopped_by:
        _native.save(veripb, claim.puzzle._native.veripb(claim.to_json()).encode())
    return verdict
