// The shapes of cells, in units of a cell's width. Lattices of cut cubes are shown as their positions.

/** @import { Cell, Lattice, Point } from "./types.js" */

const ROW = Math.sqrt(3) / 2;
/** From the middle of a hexagon to a corner. */
const RADIUS = 1 / Math.sqrt(3);

/** @param {Lattice} [lattice] */
export const isSlanted = (lattice) => lattice === "hex" || lattice === "triangle";

/** @param {Lattice} [lattice] */
export const isCutCube = (lattice) => lattice === "rhombic" || lattice === "tetra-octa";

/** @param {Cell} cell */
export const isEven = ([row, column]) => (row + column) % 2 === 0;

/**
 * The width and the height of a layer.
 * @type {(size: Cell, lattice?: Lattice) => Point}
 */
export const extent = ([rows, columns], lattice) =>
  isSlanted(lattice)
    ? [(columns + 1) / 2, rows * ROW + (lattice === "hex" ? RADIUS / 2 : 0)]
    : [columns, rows];

/** @type {(cell: Cell, lattice?: Lattice) => Point} */
export function middle(cell, lattice) {
  const [row, column] = cell;
  if (!isSlanted(lattice)) return [column + 0.5, row + 0.5];
  const down = lattice === "hex" || isEven(cell) ? RADIUS : RADIUS / 2;
  return [(column + 1) / 2, row * ROW + down];
}

/**
 * The corners of a cell, clockwise. A ball has enough to look round.
 * @type {(cell: Cell, lattice?: Lattice) => Point[]}
 */
export function corners(cell, lattice) {
  const [x, y] = middle(cell, lattice);
  const [count, radius, turn] = {
    hex: [6, RADIUS, 0],
    triangle: [3, RADIUS, isEven(cell) ? 0 : 0.5],
    balls: [24, 0.5, 0],
  }[String(lattice)] ?? [4, Math.SQRT1_2, 0.5];
  return Array.from({ length: count }, (_, corner) => {
    const angle = (2 * Math.PI * (corner + turn)) / count;
    return [x + radius * Math.sin(angle), y - radius * Math.cos(angle)];
  });
}

/**
 * The cell at a point of a layer.
 * @param {Point} point
 * @param {number} layer
 * @param {Lattice | undefined} lattice
 * @param {boolean} even which half of the positions are hexagons
 * @returns {Cell}
 */
export function cellNear([x, y], layer, lattice, even) {
  if (!isSlanted(lattice)) return [Math.floor(y), Math.floor(x), layer];
  const near = Array.from(
    { length: 9 },
    (_, at) =>
      /** @type {Cell} */ ([
        Math.floor(y / ROW) + Math.floor(at / 3) - 1,
        Math.round(2 * x) + (at % 3) - 2,
        layer,
      ]),
  ).filter((cell) => lattice !== "hex" || isEven(cell) === even);
  const distance = (/** @type {Cell} */ cell) =>
    Math.hypot(middle(cell, lattice)[0] - x, middle(cell, lattice)[1] - y);
  return near.reduce((best, cell) => (distance(cell) < distance(best) ? cell : best));
}

/**
 * Each side of a flat cell, by its ends, with the cell beyond it.
 * @type {(cell: Cell, lattice?: Lattice) => [Point, Point, Cell][]}
 */
export const sides = (cell, lattice) =>
  corners(cell, lattice).map((from, at, all) => {
    const [to, [x, y]] = [all[(at + 1) % all.length], middle(cell, lattice)];
    return [
      from,
      to,
      cellNear([from[0] + to[0] - x, from[1] + to[1] - y], cell[2], lattice, isEven(cell)),
    ];
  });
