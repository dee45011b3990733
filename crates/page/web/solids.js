// Pieces and boxes as faces in space: x is along a row, y down the rows, and z up the layers.

/** @import { Block, Cell, Copy, Lattice } from "./types.js" */
import { remembered } from "./memory.js";
import { corners, isCutCube, middle } from "./tiles.js";

/**
 * @typedef {[number, number, number]} Vector
 * @typedef {{ points: Vector[], normal: Vector }} Face
 * @typedef {object} Solid
 * @property {Vector} low
 * @property {Vector} high
 * @property {string} color
 * @property {Face[]} faces a ball has none
 * @property {boolean} [pinned]
 * @property {boolean} [isLatest]
 */

/** @type {(a: Vector, b: Vector) => number} */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** @type {(each: (axis: number) => number) => Vector} */
export const vector = (each) => [each(0), each(1), each(2)];

/** @type {(points: Vector[]) => Vector} */
export const mean = (points) =>
  vector((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);

/** @type {(outline: number[][], bottom: number, top: number) => Face[]} */
function prism(outline, bottom, top) {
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
  return [
    ...walls,
    { points: outline.map(at(bottom)), normal: [0, 0, -1] },
    { points: outline.map(at(top)), normal: [0, 0, 1] },
  ];
}

/** @type {(block: Block, color: string) => Solid} */
export function box({ at: [y, x, z], size: [deep, wide, high] }, color) {
  const outline = [
    [x, y],
    [x + wide, y],
    [x + wide, y + deep],
    [x, y + deep],
  ];
  const faces = prism(outline, z, z + high);
  return { low: [x, y, z], high: [x + wide, y + deep, z + high], color, faces };
}

/**
 * The four corners of a part of a cut cube, by row, column and layer, where a cube is 1 wide.
 * @type {(cell: Cell, lattice: Lattice | undefined) => Vector[]}
 */
function cornersInCube(cell, lattice) {
  const side = lattice === "rhombic" ? 5 : 3;
  const cube = vector((axis) => Math.floor(cell[axis] / side));
  const off = vector((axis) => cell[axis] - side * cube[axis] - (side - 1) / 2);
  const from = (/** @type {(by: number) => number} */ way) =>
    vector((axis) => cube[axis] + 0.5 + way(off[axis]) / 2);
  if (lattice === "rhombic") {
    // The middles of the cube and of a face, and the ends of one of that face's edges.
    const ends = [1, -1].map((end) => from((by) => Math.sign(by) || end));
    return [from(() => 0), from((by) => Math.trunc(by / 2)), ...ends];
  }
  const all = Array.from({ length: 8 }, (_, bits) => vector((i) => cube[i] + ((bits >> i) & 1)));
  if (off[0] === 0) return all.filter((corner) => (corner[0] + corner[1] + corner[2]) % 2 === 0);
  const tip = from((by) => by);
  return all.filter((corner) => corner.filter((at, axis) => at !== tip[axis]).length <= 1);
}

/** @type {(tips: Vector[], color: string) => Solid} */
function tetrahedron(tips, color) {
  const faces = tips.map((opposite) => {
    const points = tips.filter((tip) => tip !== opposite);
    const [a, b, out] = [points[1], points[2], opposite].map((it) =>
      vector((i) => it[i] - points[0][i]),
    );
    const across = vector((i) => a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3]);
    const length = -Math.sign(dot(across, out)) * Math.hypot(...across);
    return { points, normal: vector((i) => across[i] / length) };
  });
  return { low: mean(tips), high: mean(tips), color, faces };
}

/** @type {(copy: Pick<Copy, "cells" | "color" | "pinned">, lattice?: Lattice) => Solid[]} */
export const solidsOf = ({ cells, color, pinned }, lattice) =>
  cells.map((cell) => {
    if (isCutCube(lattice)) {
      const tips = cornersInCube(cell, lattice).map(
        ([y, x, z]) => /** @type {Vector} */ ([x, y, z]),
      );
      return { ...tetrahedron(tips, color), pinned };
    }
    const [[x, y], layer] = [middle(cell, lattice), cell[2]];
    if (lattice === "balls") {
      const centre = vector((i) => [x + layer / 2, y + layer / 2, layer * Math.SQRT1_2][i]);
      return { low: centre, high: centre, color, pinned, faces: [] };
    }
    const faces = prism(corners(cell, lattice), layer, layer + 1);
    return { low: [x, y, layer + 0.5], high: [x, y, layer + 0.5], color, pinned, faces };
  });

/** A load is painted again for each step of the slider, from the same faces. @type {WeakMap<Face[], string[]>} */
const knownKeys = new WeakMap();

/**
 * The solids without each face that just one other lies flat against, and without those that then have
 * none. Of a block of equal boxes, only the outside is left.
 * @param {Solid[]} solids
 * @param {number} grain lengths that differ by less are the same
 */
export function outsideOf(solids, grain) {
  const keyOf = (/** @type {Face} */ { points }) => {
    const centre = mean(points);
    // Faces about one middle are the same if they spread as far on each axis.
    const spread = vector((i) => points.reduce((sum, it) => sum + Math.abs(it[i] - centre[i]), 0));
    return [...centre, ...spread].map((length) => Math.round(length / grain + 0.123)).join();
  };
  const keys = solids.map(({ faces }) => remembered(knownKeys, faces, () => faces.map(keyOf)));
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const own of keys) for (const key of own) counts.set(key, (counts.get(key) ?? 0) + 1);
  return solids.flatMap((solid, at) => {
    const faces = solid.faces.filter((_, side) => counts.get(keys[at][side]) === 1);
    return faces.length || !solid.faces.length ? [{ ...solid, faces }] : [];
  });
}
