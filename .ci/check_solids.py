"""Holds the exported solids against trimesh, and the outlines against ezdxf.

Usage: check_solids.py PATH_TO_TILEWRIGHT
"""

import itertools
import json
import math
import random
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import ezdxf
import trimesh

CELL = 8.0
TILE_AREAS = {"square": 1.0, "hex": math.sqrt(3) / 2, "triangle": math.sqrt(3) / 4}


def export(grid: str, cells: list[tuple[int, ...]], clearance: float, path: Path) -> None:
    puzzle = {"grid": grid, "piece": [{"name": "<&>", "cells": cells}]}
    sizes = [f"--cell={CELL}", f"--clearance={clearance}"]
    command = [sys.argv[1], "export", "-", *sizes, "-o", str(path)]
    run(command, json.dumps(puzzle))


def run(command: list[str], puzzle: str) -> None:
    result = subprocess.run(command, input=puzzle, text=True, capture_output=True, check=False)
    require(result.returncode == 0 and " mm" in result.stderr, f"no size: {result.stderr}")


def require(holds: bool, what: str) -> None:
    if not holds:
        sys.exit(f"WRONG: {what}")


def shrunk_volume(cells: list[tuple[int, ...]], clearance: float) -> float:
    """Of cubes: each cube's core, and each gap between cores that has cubes all round it."""
    volume = 0.0
    for cell, gaps in itertools.product(cells, itertools.product((0, 1), repeat=3)):
        around = itertools.product(*({at, at + gap} for at, gap in zip(cell, gaps, strict=True)))
        if all(other in cells for other in around):
            volume += math.prod(clearance if gap else CELL - clearance for gap in gaps)
    return volume


def check_solid(grid: str, cells: list[tuple[int, ...]], path: Path) -> None:
    whole = len(cells) * TILE_AREAS[grid] * CELL**3
    for clearance in (0.0, 0.4):
        export(grid, cells, clearance, path)
        mesh: Any = trimesh.load(path, force="mesh")
        case = f"{path.name} of {cells} on {grid}, with clearance {clearance}"
        require(mesh.is_watertight and mesh.is_winding_consistent, f"not watertight: {case}")
        if grid == "square" or clearance == 0:
            volume = shrunk_volume(cells, clearance) if clearance else whole
            require(math.isclose(mesh.volume, volume, rel_tol=1e-3), f"the volume of {case}")
        else:
            require(0.7 * whole < mesh.volume < 0.999 * whole, f"the volume of {case}")


def check_outline(grid: str, cells: list[tuple[int, ...]], path: Path) -> None:
    export(grid, cells, 0, path)
    area = 0.0
    drawing: Any = ezdxf.readfile(path)  # type: ignore[attr-defined, unused-ignore]
    require(drawing.header["$MEASUREMENT"] == 1, "the outlines are not metric")
    for outline in drawing.modelspace():
        require(outline.is_closed, f"an open outline of {cells} on {grid}")
        points = list(outline.points())
        sides = zip(points, points[1:] + points[:1], strict=True)
        area += sum(a[0] * b[1] - a[1] * b[0] for a, b in sides) / 2
    expected = len(cells) * TILE_AREAS[grid] * CELL**2
    require(math.isclose(abs(area), expected, rel_tol=1e-3), f"the area of {cells} on {grid}")


def check_hand(path: Path) -> None:
    """A BurrTools screw has its cubes at (0, 0, 0), (1, 0, 0), (1, 1, 0) and (1, 1, 1)."""
    screw = """<puzzle version="2"><shapes>
        <voxel x="2" y="2" z="2" type="0">##_#___#</voxel>
        <voxel x="3" y="3" z="3" type="0">+++++++++++++++++++++++++++</voxel></shapes>
        <problems><problem><shapes><shape id="0"/></shapes><result id="1"/></problem></problems></puzzle>"""
    command = [sys.argv[1], "export", "-", f"--cell={CELL}", "--clearance=0", "-o", str(path)]
    run(command, screw)
    mesh: Any = trimesh.load(path, force="mesh")
    require(mesh.is_volume, f"the screw in {path.name} is inside out")
    top = mesh.vertices[mesh.vertices[:, 2] > 1.5 * CELL] - mesh.bounds[0]
    require(bool((top[:, :2] > 0.9 * CELL).all()), f"the screw in {path.name} is mirrored")
    foot = mesh.vertices[mesh.vertices[:, 0] < mesh.bounds[0][0] + CELL / 2] - mesh.bounds[0]
    require(bool((foot[:, 1:] < 1.1 * CELL).all()), f"the screw in {path.name} is turned")


def main() -> None:
    chance = random.Random(0)
    with tempfile.TemporaryDirectory() as folder:
        for grid, layers, _ in itertools.product(TILE_AREAS, (1, 3), range(6)):
            box = itertools.product(range(4), range(6), range(layers))
            on_grid = [cell for cell in box if grid != "hex" or (cell[0] + cell[1]) % 2 == 0]
            cells: list[tuple[int, ...]] = [cell for cell in on_grid if chance.random() < 0.7]
            check_solid(grid, cells, Path(folder, "piece.stl"))
            check_solid(grid, cells, Path(folder, "piece.3mf"))
            if layers == 1:
                check_outline(grid, cells, Path(folder, "piece.dxf"))
        check_hand(Path(folder, "screw.stl"))
        check_hand(Path(folder, "screw.3mf"))
    print("All solids are watertight, and all volumes, areas and hands are right.")


if __name__ == "__main__":
    main()
