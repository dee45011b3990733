#!/usr/bin/env python3
"""Prints `tilewright pack`, or `tile` under `minimize`, beside CP-SAT, with the same time limit and threads.

Times are CPU seconds: the whole process for tilewright, the solver alone for CP-SAT. Each answer
is verified and held against the other side's bound, and the exit status is 1 if one is wrong.
"""

import argparse
import importlib.util
import json
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

import cpsat
import puzzles
from cpsat import Result

ROOT = Path(__file__).resolve().parent.parent
TARGET = ROOT / os.environ.get("CARGO_TARGET_DIR", "target")
# On cases that the peer solves faster than this, a ratio would compare start-up times.
RATED_FROM_SECONDS = 0.5


def restart_with_ortools() -> None:
    """Runs this script again in a virtual environment that has OR-Tools."""
    home = TARGET / "venv" / "bench"
    python = home / "bin" / "python"
    if Path(sys.prefix).resolve() == home.resolve():
        sys.exit(f"OR-Tools is missing from {home}: delete that folder and try again")
    if not (home / "bin" / "pip").exists():
        venv.create(home, with_pip=True)
    install = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "ortools==9.15.*"]
    subprocess.run([python, *install], check=True)
    os.execv(python, [str(python), *sys.argv])


def built_program() -> str:
    subprocess.run(
        ["cargo", "build", "--release", "--package=tilewright-cli"], cwd=ROOT, check=True
    )
    return str(TARGET / "release" / "tilewright")


def run(command: list[str], given: str = "", statuses: tuple[int, ...] = (0,)) -> str:
    done = subprocess.run(command, input=given, capture_output=True, encoding="utf-8", check=False)
    if done.returncode not in statuses:
        sys.exit(f"{' '.join(command)} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def cpu_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def solve(program: str, goal: str, path: str, seconds: float, threads: int) -> Result:
    command = [program, goal, path, "--json", f"--time-limit={seconds}", f"--threads={threads}"]
    started = cpu_of_children()
    printed = run(command, statuses=(0, 3))
    spent = cpu_of_children() - started
    run([program, "verify", path, "-"], printed)
    answer = json.loads(printed)
    return Result(answer["status"], answer.get("value"), answer.get("bound"), spent)


def refutes(one: Result, other: Result, sign: int) -> bool:
    """Whether one side has a layout that the other says cannot exist. `sign` is -1 for a cost."""
    if one.value is None:
        return False
    is_past_the_bound = other.bound is not None and sign * one.value > sign * other.bound
    return other.status == "impossible" or is_past_the_bound


def columns(result: Result) -> str:
    value, bound = ("-" if n is None else n for n in (result.value, result.bound))
    return f"{result.status:>10} {value:>6} {bound:>6} {result.seconds:8.3f}"


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", nargs="?", type=Path, help="JSON Lines, with name and puzzle")
    parser.add_argument("--program", help="the program to run (default: a fresh release build)")
    parser.add_argument("--seconds", type=float, default=10, help="the limit for each case")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--seed", type=int, default=1, help="makes other random puzzles")
    parser.add_argument("--only", default="", help="run the cases whose name contains this")
    return parser.parse_args()


def main() -> None:
    options = arguments()
    if importlib.util.find_spec("ortools") is None:
        restart_with_ortools()
    program = options.program or built_program()
    if options.corpus:
        cases = list(puzzles.corpus(options.corpus))
    else:
        cases = [*puzzles.generated(options.seed), *puzzles.examples(program)]

    heads = f"{'status':>10} {'value':>6} {'bound':>6} {'seconds':>8}"
    print(f"{'':28} {'tilewright':>33}   {'CP-SAT':>33}\n{'puzzle':28} {heads}   {heads}    ratio")
    pairs, ratios = [], []
    for case in (case for case in cases if options.only in case.name):
        with tempfile.NamedTemporaryFile("w", encoding="utf-8") as file:
            print(case.file, file=file, flush=True)
            puzzle = json.loads(run([program, "export", file.name, "--to=json"]))
            if not cpsat.can_model(puzzle):
                print(
                    f"{case.name:28} skipped: the CP-SAT model lacks one of its rules, or its units"
                )
                continue
            goal, sign = ("tile", -1) if "minimize" in puzzle else ("pack", 1)
            ours = solve(program, goal, file.name, options.seconds, options.threads)
        theirs = cpsat.solve(puzzle, options.seconds, options.threads)
        pairs.append((ours, theirs))
        row = f"{case.name:28} {columns(ours)}   {columns(theirs)}"
        if theirs.seconds >= RATED_FROM_SECONDS:
            # Stopping early without a proof is no win, so it costs the whole limit.
            cost = ours.seconds if ours.is_proved else options.seconds * options.threads
            ratios.append(theirs.seconds / max(cost, 0.001))
            row += f" {ratios[-1]:7.1f}x"
        print(row, flush=True)
        if refutes(ours, theirs, sign) or refutes(theirs, ours, sign):
            sys.exit(f"{case.name}: the two answers contradict each other")

    if not pairs:
        sys.exit("no case was run")
    proved = [sum(result.is_proved for result in side) for side in zip(*pairs, strict=True)]
    print(f"Proved, of {len(pairs)}: tilewright {proved[0]}, CP-SAT {proved[1]}.")
    if both := [pair for pair in pairs if all(result.is_proved for result in pair)]:
        own, peer = (sum(result.seconds for result in side) for side in zip(*both, strict=True))
        print(f"On the {len(both)} that both prove: tilewright {own:.2f} s, CP-SAT {peer:.2f} s.")
    if ratios:
        print(
            f"{statistics.geometric_mean(ratios):.1f} times as fast, in the geometric mean of the"
            f" {len(ratios)} cases on which CP-SAT took {RATED_FROM_SECONDS} s or more."
        )


if __name__ == "__main__":
    main()
