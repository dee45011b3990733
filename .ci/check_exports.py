"""Holds tilewright's answers against HiGHS on its LP exports and miniexact on its DLX exports.

Usage: check_exports.py PATH_TO_TILEWRIGHT
"""

import json
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import highspy
import miniexact

FIXTURES = Path(__file__).resolve().parent.parent / "crates/format/tests/fixtures"
MINIEXACT_FOUND_ONE = 10

PACKINGS = [
    "--board 7x7 --piece T4",
    "--board 6x7 --piece S4:3 --piece V5 --orient flip --maximize area --block 2,2",
    "--board 6x6 --piece L3 --spacing edge",
    "--board 7x7 --piece 1x3 --piece O4:1-2 --spacing corner",
    "--board 7x7 --piece T4 --symmetry quarter-turn",
    "--board 6x6 --piece L4:5 --piece I3 --symmetry half-turn",
    "--board 5x5 --piece X5 --piece I2:2 --pin I2:2,2/2,3",
    "--board 3x3x3 --piece T4",
    "--board 5x5 --grid hex --piece '# #/ #' --spacing edge --wrap left-right",
    "--board 3x3x2 --grid balls --piece L4",
    "--board 4x4 --piece X5:2-",
    "--board 2x2 --piece I3",
    "--board 80x60cm --piece 19x27 --piece 0.3x0.25m:2 --gap 5mm --obstacle 9x9@30,0",
    "--board 60x50x40cm --piece 19x27x18 --orient upright --support 0 --pin 19x27x18:27x19x18@5,5,0",
    "--board '??../?.../...?/..??' --piece L3 --piece I4:1 --cover --maximize area",
    "version-1.toml",
]
CHEAPEST = "--board 5x7 --piece 1x1 --piece 2x2 --piece 3x3 --piece L3:2 --minimize pieces"
TILINGS = [
    "--board 4x6 --piece I2",
    "--board 3x20 --set pentominoes",
    "--board 4x5 --set tetrominoes",
    "--board 4x4 --piece L3:2-4 --piece I2:3 --piece I1:1",
    "--board '??../?.../...?/..??' --piece L3 --piece I2",
    "--board '??../?.../...?/..??' --piece L3 --max-holes 2",
    "--board '????/?.??/????' --piece I2 --spacing edge",
    "--board 4x6 --piece L3 --pin L3:0,0/0,1/1,0",
    "--board 2x2x3 --piece L3",
    "--board 4x7 --set tetrahexes",
    "--board 4x4 --wrap both --piece I2",
    "--board 4x6 --grid triangle --piece '##' --piece '#':4",
    "--board 4x6 --piece I2 --piece L3 --symmetry half-turn",
    "two-problems.xmpuzzle",
    "two-problems.xmpuzzle --problem 2",
]


def tilewright(arguments: str) -> str:
    command = [str(Path(sys.argv[1]).resolve()), *shlex.split(arguments)]
    return subprocess.run(
        command, cwd=FIXTURES, check=True, stdout=subprocess.PIPE, text=True
    ).stdout


def answer(arguments: str) -> Any:
    return json.loads(tilewright(f"{arguments} --json --time-limit none"))


def highs_optimum(text: str) -> int | None:
    """The optimum of an LP file; None if it is infeasible."""
    solver = highspy.Highs()  # type: ignore[no-untyped-call, unused-ignore]
    solver.setOptionValue("output_flag", False)
    solver.setOptionValue("mip_rel_gap", 0.0)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "puzzle.lp")
        path.write_text(text, encoding="utf-8")
        if solver.readModel(str(path)) != highspy.HighsStatus.kOk:
            sys.exit("HiGHS cannot read the export")
    solver.run()
    status = solver.getModelStatus()
    if status == highspy.HighsModelStatus.kInfeasible:
        return None
    if status != highspy.HighsModelStatus.kOptimal:
        sys.exit(f"HiGHS stopped with {status}")
    return round(float(solver.getObjectiveValue()))


def miniexact_count(text: str) -> int:
    """The solutions of a DLX file. miniexact's Python interface reads no files."""
    header, *options = [line for line in text.splitlines() if not line.startswith("|")]
    primary, _, secondary = header.partition(" | ")
    solver = miniexact.miniexacts_m()
    items = {}
    for word in primary.split():
        bounds, _, name = word.rpartition("|")
        least, most = map(int, (bounds or "1:1").split(":"))
        items[name] = solver.primary(name, least, most)
    for name in secondary.split():
        items[name] = solver.secondary(name)
    for option in options:
        solver.add([items[name] for name in option.split()])
    solutions = 0
    while solver.solve() == MINIEXACT_FOUND_ONE:
        solutions += 1
    return solutions


def agree(question: str, ours: object, theirs: object) -> bool:
    print(f"{'ok   ' if ours == theirs else 'WRONG'} {question}: {ours} and {theirs}")
    return ours == theirs


def main() -> None:
    results = []
    for puzzle in PACKINGS:
        packing = answer(f"pack {puzzle}")
        value = None if packing["status"] == "impossible" else packing["value"]
        optimum = highs_optimum(tilewright(f"export {puzzle} --to lp"))
        results.append(agree(f"pack {puzzle}", value, optimum))
    least = highs_optimum(tilewright(f"export {CHEAPEST} --to lp"))
    results.append(agree(f"tile {CHEAPEST}", answer(f"tile {CHEAPEST}")["value"], least))
    for puzzle in TILINGS:
        count = int(answer(f"count {puzzle}")["count"])
        solutions = miniexact_count(tilewright(f"export {puzzle} --to dlx"))
        results.append(agree(f"count {puzzle}", count, solutions))
        point = highs_optimum(tilewright(f"export {puzzle} --to lp --for tile"))
        results.append(agree(f"tile {puzzle}", count > 0, point is not None))
    sys.exit(0 if all(results) else 1)


if __name__ == "__main__":
    main()
