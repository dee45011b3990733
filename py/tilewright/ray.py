"""Spreads a count over a Ray cluster: `pip install tilewright[ray]`, on every machine.

Call `ray.init` first, or Ray starts on this machine. Ray schedules the shards, and runs one again if its
worker dies.
"""

from collections.abc import Callable, Mapping
from typing import Any

import ray

from . import _solving
from ._answers import Count
from ._files import merge
from ._puzzle import Puzzle, Source

__all__ = ["apart", "count"]

# Shards differ in length, so each core gets several.
SHARDS_PER_CPU = 4


def count(
    puzzle: Source = None,
    /,
    *,
    unique: bool = False,
    shards: int | None = None,
    ray_options: Mapping[str, Any] | None = None,
    **arguments: Any,
) -> Count:
    """As `tilewright.count`, in so many `shards`: by default four for each of the cluster's CPUs.

    Limits are for each shard, and if one stops any, the `Error` names it. `ray_options`, such as
    `max_retries` or `num_cpus`, are for each task.
    """
    return spread(_solving.count, puzzle, arguments, {"unique": unique}, shards, ray_options)


def apart(
    puzzle: Source = None,
    /,
    *,
    shards: int | None = None,
    ray_options: Mapping[str, Any] | None = None,
    **arguments: Any,
) -> Count:
    """As `tilewright.apart`, in the same way."""
    return spread(_solving.apart, puzzle, arguments, {}, shards, ray_options)


def solve_shard(
    command: Callable[..., Count], puzzle: Puzzle, settings: dict[str, Any], shard: tuple[int, int]
) -> Count:
    return Count(None, command(puzzle, shard=shard, **settings).to_json())


def spread(
    command: Callable[..., Count],
    source: Source,
    arguments: dict[str, Any],
    own: dict[str, Any],
    shards: int | None,
    ray_options: Mapping[str, Any] | None,
) -> Count:
    options: dict[str, Any] = {"num_cpus": 1, **(ray_options or {})}
    limits = {name: arguments.pop(name) for name in _solving.LIMITS if name in arguments}
    settings = {"threads": max(1, int(options["num_cpus"])), **limits, **own}
    # Read here, so that the workers need none of its files.
    puzzle = Puzzle(source, **arguments)
    shared = ray.put(puzzle)
    cpus = ray.cluster_resources().get("CPU", 1)
    total = SHARDS_PER_CPU * max(1, int(cpus)) if shards is None else shards
    task: Any = ray.remote(**options)(solve_shard)
    running = [task.remote(command, shared, settings, (index + 1, total)) for index in range(total)]
    try:
        return Count(puzzle, merge(ray.get(running)).to_json())
    except BaseException:
        for shard in running:
            ray.cancel(shard)
        raise
