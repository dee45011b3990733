"""Many puzzles at once, on the threads of the program's `batch`."""

import atexit
from collections.abc import Callable, Generator, Iterable
from typing import Any, TypeVar

from . import _native
from ._errors import Error
from ._puzzle import Source

Outcome = TypeVar("Outcome")

# The puzzles that are taken from the caller ahead of their results, for each thread.
PUZZLES_AHEAD = 16
MOST_THREADS = 1024


def batch(
    command: Callable[..., Outcome],
    puzzles: Iterable[Source],
    /,
    *,
    threads: int | None = None,
    **arguments: Any,
) -> Generator[Outcome | Error, None, None]:
    """Calls a function such as `pack` on each puzzle, and yields the results in order.

    `threads` puzzles are solved at once, by default one for each core that the process may use.
    They share the default memory limit. All other arguments and limits apply to each puzzle
    separately. A bad puzzle yields its `Error`, and the batch continues.

    On Ctrl-C, the running searches yield their best answers, and then `KeyboardInterrupt` is
    raised. Closing or dropping the iterator also stops them.
    """
    if threads is not None and threads < 0:
        raise ValueError(f"`threads` must be from 1, not {threads}")

    def answer(puzzle: Source) -> Outcome | Error:
        try:
            return command(puzzle, threads=1, **arguments)
        except Error as error:
            return error

    pool = _native.Batch(answer, min(threads, MOST_THREADS) if threads else None)
    # Its threads run Python, so they must end before the interpreter does.
    atexit.register(pool.close)
    try:
        waiting = 0
        for puzzle in puzzles:
            pool.submit(puzzle)
            waiting += 1
            if waiting > PUZZLES_AHEAD * pool.threads:
                waiting -= 1
                yield pool.next()
        for _ in range(waiting):
            yield pool.next()
        if pool.is_cancelled():
            raise KeyboardInterrupt
    finally:
        pool.close()
        atexit.unregister(pool.close)
