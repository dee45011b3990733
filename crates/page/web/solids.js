// Pieces and boxes as faces in space: x is along a row, y down the rows, and z up the layers.

/** @import { Cell, Copy, Lattice } from "./types.js" */
import { add } from "./grid.js";
import { corners, middle, sides } from "./tiles.js";

/**
 * @typedef {[number, number, number]} Vector
 * @typedef {{ points: Vector[], normal: Vector }} Face
 * @typedef {{ low: Vector, high: Vector, color: string, faces: Face[], isBall?: boolean }} Solid
 */

/** @type {(outline: number[][], bottom: number, top: number, shows: (side: number) => boolean) => Face[]} */
function prism(outline, bottom, top, shows) {
  const at =
    (/** @type {number} */ z) =>
    (/** @type {number[]} */ [x, y]) =>
      /** @type {Vector} */ ([x, y, z]);
  /** @type {Face[]} */
  const walls = outline.map((from, side) => {
    const to = outline[(side + 1) % outline.length];
    const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
    const points = [...[from, to].map(at(bottom)), ...[to, from].map(at(top))];
    return { points, normal: [(to[1] - from[1]) / length, (from[0] - to[0]) / length, 0] };
  });
  /** @type {Face[]} */
  const ends = [
    { points: outline.map(at(bottom)), normal: [0, 0, -1] },
    { points: outline.map(at(top)), normal: [0, 0, 1] },
  ];
  return [...walls, ...ends].filter((_, side) => shows(side));
}

/** @type {(at: number[], size: number[], color: string) => Solid} */
export function box([y, x, z = 0], [deep, wide, high = 0], color) {
  const outline = [
    [x, y],
    [x + wide, y],
    [x + wide, y + deep],
    [x, y + deep],
  ];
  return {
    low: [x, y, z],
    high: [x + wide, y + deep, z + high],
    color,
    faces: prism(outline, z, z + high, () => true),
  };
}

/**
 * A copy's cells, or its box if it has none.
 * @type {(copy: Copy, lattice?: Lattice) => Solid[]}
 */
export function solidsOf({ cells, at, size, color }, lattice) {
  if (!cells.length) return at && size ? [box(at, size, color)] : [];
  const own = new Set(cells.map(String));
  return cells.map((cell) => {
    const [[x, y], layer] = [middle(cell, lattice), cell[2]];
    if (lattice === "balls") {
      const ball = box(
        [y + layer / 2 - 0.5, x + layer / 2 - 0.5, layer * Math.SQRT1_2],
        [1, 1, 1],
        color,
      );
      return { ...ball, faces: [], isBall: true };
    }
    const beyond = [
      ...sides(cell, lattice).map((side) => side[2]),
      add(cell, [0, 0, -1]),
      add(cell, [0, 0, 1]),
    ];
    const faces = prism(
      corners(cell, lattice),
      layer,
      layer + 1,
      (side) => !own.has(String(beyond[side])),
    );
    return { ...box([y - 0.25, x - 0.25, layer], [0.5, 0.5, 1], color), faces };
  });
}
