#!/usr/bin/env python3
"""Tunes the constants of pack's schedule by work, so the clock and the machine have no say.

It takes every second case of the corpora, scales one constant at a time up and down, and keeps what lowers
the cost. The result is then judged on the other cases. A case costs its steps; one that the work limit
stops costs more, the wider its gap. Costs are compared as geometric means.
"""

import argparse
import json
import math
import re
from pathlib import Path
from statistics import geometric_mean

from compare import ROOT, built_program, run
from puzzles import Json

SOURCE = ROOT / "crates/engine/src/run/tuning.rs"
FACTORS = (0.6, 1.7)
# Fewer steps than this take no time that anybody notices.
UNNOTICED_STEPS = 100_000
# A smaller gain is likely to be luck.
LEAST_GAIN = 0.02


def usual_constants() -> dict[str, float]:
    rows = re.findall(r"^    (\w+) = ([\d.]+),$", SOURCE.read_text(encoding="utf-8"), re.MULTILINE)
    return {name: float(value) for name, value in rows}


def as_text(changes: dict[str, float]) -> str:
    return ",".join(f"{name}={value:.3g}" for name, value in changes.items())


def cost(answer: Json) -> float:
    steps: int = sum(method["steps"] for method in answer["stats"])
    gap: int = abs(answer.get("bound", 0) - answer.get("value", 0))
    return (steps + UNNOTICED_STEPS) * (1 + math.log2(1 + gap))


def costs(program: str, cases: list[Json], changes: dict[str, float], steps: int) -> list[float]:
    fields = {"stats": True, "tuning": as_text(changes), "work_limit": steps, "time_limit": None}
    lines = "".join(json.dumps({"puzzle": case["puzzle"], **fields}) + "\n" for case in cases)
    printed = run([program, "batch", "--command", "pack"], lines, (0, 3))
    return [cost(json.loads(line)) for line in printed.splitlines()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="*", type=Path, help="by default, all those of pack")
    parser.add_argument(
        "--steps", type=int, default=200_000_000, help="the work limit for each case"
    )
    parser.add_argument("--constants", default="", help="those that match this pattern")
    parser.add_argument("--program", help="by default, a release build of this checkout")
    args = parser.parse_args()
    program = args.program or built_program()
    paths = args.corpora or sorted((ROOT / "bench/corpus").glob("pack-*.jsonl"))
    lines = [line for path in paths for line in path.read_text(encoding="utf-8").splitlines()]
    cases = [case for case in map(json.loads, lines) if case["command"] == "pack"]
    tuned, held_out = cases[::2], cases[1::2]

    changes: dict[str, float] = {}
    first = least = geometric_mean(costs(program, tuned, changes, args.steps))
    for name, usual in usual_constants().items():
        for factor in FACTORS if re.search(args.constants, name) else ():
            trial = {**changes, name: usual * factor}
            mean = geometric_mean(costs(program, tuned, trial, args.steps))
            print(f"{name} = {usual * factor:.3g}: {mean / first:.3f}", flush=True)
            if mean < least * (1 - LEAST_GAIN):
                changes, least = trial, mean

    before, after = (costs(program, held_out, it, args.steps) for it in ({}, changes))
    ratios = [new / old for old, new in zip(before, after, strict=True)]
    print(f"Best: {as_text(changes) or 'the usual constants'}, at {least / first:.3f} of the cost")
    print(
        f"On {len(ratios)} other cases: {geometric_mean(ratios):.3f}, and {max(ratios):.2f} at worst"
    )


if __name__ == "__main__":
    main()
