"""Spreads a count over a Ray cluster: `pip install tilewright[ray]`, on every machine.

Call `ray.init` first, or Ray starts on this machine. Ray schedules the shards, and runs one again if its
worker dies. Ray's resources are only promises: it reserves them for a task, and it is the task that must
keep within them. So each shard's limits and its reservation are made to agree.
"""

from collections.abc import Callable, Mapping
from typing import Any

import ray

from . import _solving
from ._answers import Count
from ._errors import Error
from ._files import merge
from ._puzzle import Puzzle, Source

__all__ = ["apart", "count"]

# Shards differ in length, so there are several for each that the cluster can run at once.
SHARDS_PER_SLOT = 4
# For a cluster that has no CPU yet, as its autoscaler starts workers only for tasks that wait.
SHARDS_BEFORE_SCALING = 256


def count(
    puzzle: Source = None,
    /,
    *,
    unique: bool = False,
    shards: int | None = None,
    ray_options: Mapping[str, Any] | None = None,
    **arguments: Any,
) -> Count:
    """Runs `tilewright.count` as `shards` tasks, by default four for each that can run at once.

    Limits apply to each shard. If a limit stops a shard, an `Error` names that shard.
    `ray_options`, such as `max_retries`, apply to each task.

    If you set only one of `threads` and Ray's `num_cpus`, the other follows it. The same goes for
    `memory_limit` and Ray's `memory`. If you set neither of those two, the shards on a node share
    half of its `memory`.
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


def tied(
    limits: Mapping[str, Any], ray_options: Mapping[str, Any]
) -> tuple[dict[str, Any], dict[str, Any]]:
    """A shard's limits and its task's options, each filled in from the other."""
    limits, options = dict(limits), dict(ray_options)
    if options.get("num_cpus") is None:
        options["num_cpus"] = limits.get("threads") or 1
    limits["threads"] = limits.get("threads") or max(1, int(options["num_cpus"]))
    if limits.get("memory_limit") is None and options.get("memory"):
        limits["memory_limit"] = int(options["memory"])
    if options.get("memory") is None and limits.get("memory_limit"):
        options["memory"] = limits["memory_limit"]
    return limits, options


def slots(resources: Mapping[str, float], options: Mapping[str, Any]) -> int:
    """The shards that these resources can run at once. One that reserves no CPU counts as taking one."""
    most = resources.get("CPU", 0) / (options["num_cpus"] or 1)
    if options.get("memory"):
        most = min(most, resources.get("memory", 0) / options["memory"])
    return int(most)


def usual_shards(cluster: Mapping[str, float], options: Mapping[str, Any]) -> int:
    return SHARDS_PER_SLOT * slots(cluster, options) or SHARDS_BEFORE_SCALING


def memory_share(options: Mapping[str, Any]) -> int | None:
    """A shard's part of half the memory of the node that it runs on."""
    here = ray.get_runtime_context().get_node_id()
    nodes = ray.nodes()  # type: ignore[no-untyped-call, unused-ignore]
    resources = next(node["Resources"] for node in nodes if node["NodeID"] == here)
    return int(resources.get("memory", 0) / 2 / max(1, slots(resources, options))) or None


def solve_shard(
    command: Callable[..., Count],
    puzzle: Puzzle,
    settings: dict[str, Any],
    options: dict[str, Any],
    shard: tuple[int, int],
) -> Count:
    if settings.get("memory_limit") is None:
        settings = settings | {"memory_limit": memory_share(options)}
    return Count(None, command(puzzle, shard=shard, **settings).to_json())


def stopped(shard: tuple[int, int], limit: str) -> Error:
    """The error for a shard that did not run to its end."""
    cause = "was cancelled" if limit == "cancelled" else f"stopped at its `{limit}_limit`"
    message = f"shard {shard[0]}/{shard[1]} {cause}, so the total is not known"
    return Error(message, "saved", message, None, None, None)


def spread(
    command: Callable[..., Count],
    source: Source,
    arguments: dict[str, Any],
    own: dict[str, Any],
    shards: int | None,
    ray_options: Mapping[str, Any] | None,
) -> Count:
    if shards is not None and shards < 1:
        raise ValueError(f"`shards` must be from 1, not {shards}")
    given = {name: arguments.pop(name) for name in _solving.LIMITS if name in arguments}
    limits, options = tied(given, ray_options or {})
    # Read here, so that the workers need none of its files.
    puzzle = Puzzle(source, **arguments)
    shared = ray.put(puzzle)
    total = shards or usual_shards(ray.cluster_resources(), options)
    task: Any = ray.remote(**options)(solve_shard)
    reserved = {name: options.get(name) for name in ("num_cpus", "memory")}
    tasks = {
        task.remote(command, shared, limits | own, reserved, (number, total)): number
        for number in range(1, total + 1)
    }
    running, parts = list(tasks), []
    try:
        # In the order in which they end, so that one which fails ends the rest at once.
        while running:
            [ended], running = ray.wait(running)
            parts.append(ray.get(ended))
            if parts[-1].stopped_by:
                raise stopped((tasks[ended], total), parts[-1].stopped_by)
    finally:
        for unfinished in running:
            ray.cancel(unfinished)
    return Count(puzzle, merge(parts).to_json())
