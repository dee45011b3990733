#!/usr/bin/env python3
"""Runs the program on a file of puzzles with known answers, such as those in bench/corpus.

Each line is an object with a `name`, a `command`, a `puzzle` and what to `expect`. There, `best` is
a value known to be reached and `bound` a proved limit; `source` says where they come from. A case is
proved, best (as good as `best`, but not proved), short or WRONG, which makes the exit status 1.
"""

import argparse
import json
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from compare import built_program, cpu_of_children, run
from puzzles import Json


def verdict(case: Json, answer: Json) -> str:
    command, expect = case["command"], case["expect"]
    if answer["status"] == "unknown":
        return "short"
    if command == "count":
        agrees = all(answer[key] == expect[key] for key in ("count", "unique") if key in expect)
        return "proved" if agrees else "WRONG"
    if (answer["status"] == "impossible") == expect.get("possible", True):
        return "WRONG"
    if "best" not in expect:
        return "proved" if answer.get("value") == answer.get("bound") else "short"
    # With this sign, more is better for stacks, boards and costs too.
    sign = -1 if command in ("stack", "fit") or "minimize" in case["puzzle"] else 1
    value, bound = sign * answer["value"], sign * answer["bound"]
    if value > sign * expect["bound"] or bound < sign * expect["best"]:
        return "WRONG"
    return "proved" if value == bound else "best" if value >= sign * expect["best"] else "short"


def solve(program: str, case: Json, flags: list[str]) -> tuple[Json, float, float]:
    """The verified answer, and the CPU and wall seconds of the whole process."""
    with tempfile.NamedTemporaryFile("w", encoding="utf-8") as file:
        print(json.dumps(case["puzzle"]), file=file, flush=True)
        unique = ["--unique"] if "unique" in case["expect"] else []
        cpu, wall = cpu_of_children(), time.monotonic()
        printed = run([program, case["command"], file.name, "--json", *flags, *unique], "", (0, 3))
        cpu, wall = cpu_of_children() - cpu, time.monotonic() - wall
        if case["command"] != "count":
            run([program, "verify", file.name, "-"], printed)
    return json.loads(printed), cpu, wall


def parse(
    parser: argparse.ArgumentParser, seconds: str
) -> tuple[argparse.Namespace, str, list[str]]:
    """Adds the options of every run of cases. Gives all options, the program and its flags."""
    parser.add_argument("--seconds", default=seconds, help="the time limit for each case")
    parser.add_argument("--threads", default="1")
    parser.add_argument("--only", default="", help="run the cases whose name has this in it")
    parser.add_argument("--program", help="by default, a release build of this checkout")
    options = parser.parse_args()
    program = options.program or built_program()
    flags = [f"--time-limit={options.seconds}", f"--threads={options.threads}"]
    return options, program, flags


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    options, program, flags = parse(parser, seconds="10")

    verdicts: Counter[str] = Counter()
    for case in map(json.loads, options.corpus.read_text(encoding="utf-8").splitlines()):
        if options.only in case["name"]:
            answer, cpu, wall = solve(program, case, flags)
            said = verdict(case, answer)
            verdicts[said] += 1
            figures = " ".join(
                f"{k}={answer[k]}" for k in ("value", "bound", "count") if k in answer
            )
            print(
                f"{case['name']:32} {said:6} cpu {cpu:7.3f} wall {wall:7.3f}  {figures}", flush=True
            )
    if not verdicts:
        sys.exit("no case was run")
    print(", ".join(f"{verdicts[name]} {name}" for name in ("proved", "best", "short", "WRONG")))
    sys.exit(1 if verdicts["WRONG"] else 0)


if __name__ == "__main__":
    main()
