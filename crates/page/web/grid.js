// Boxes of marked cells: boards and the shapes of pieces.

/** @import { Cell, Grid, Lattice } from "./types.js" */
import { isEven, isSlanted } from "./tiles.js";

/** @param {Cell} size */
export const volume = ([rows, columns, layers]) => rows * columns * layers;

/**
 * The place of a cell in reading order, or -1 outside the box.
 * @param {Cell} size
 * @param {Cell} cell
 */
export function indexOf([rows, columns, layers], [row, column, layer]) {
  const inside = Math.min(row, column, layer) >= 0 && row < rows && column < columns;
  return inside && layer < layers ? (layer * rows + row) * columns + column : -1;
}

/**
 * @param {Cell} size
 * @param {number} index
 * @returns {Cell}
 */
export function cellAt([rows, columns], index) {
  const line = Math.floor(index / columns);
  return [line % rows, index % columns, Math.floor(line / rows)];
}

/** @type {(a: Cell, b: Cell) => Cell} */
export const add = (a, b) => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];

/** @type {(a: Cell, b: Cell) => Cell} */
export const subtract = (a, b) => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];

/**
 * Which half of the positions a grid of hexagons has.
 * @param {Grid} grid
 */
export const hasEven = ({ size, marks }) => isEven(cellAt(size, Math.max(0, marks.search(/\S/))));

/** @type {(size: Cell, mark?: string, lattice?: Lattice, even?: boolean) => Grid} */
export const filled = (size, mark = ".", lattice = undefined, even = true) => ({
  size,
  lattice,
  marks:
    lattice === "hex"
      ? Array.from({ length: volume(size) }, (_, at) =>
          isEven(cellAt(size, at)) === even ? mark : " ",
        ).join("")
      : mark.repeat(volume(size)),
});

/**
 * Writes a colour, a value or a label on some cells.
 * @type {(grid: Grid, what: "labels" | "colors" | "values", cells: Cell[], text: string) => Grid}
 */
export function written(grid, what, cells, text) {
  const [none, ink] = what === "labels" ? ["", text] : [0, Number(text)];
  const all = [...(grid[what] ?? Array(grid.marks.length).fill(none))];
  const changed = cells
    .map((cell) => indexOf(grid.size, cell))
    .filter((at) => at >= 0 && all[at] !== ink);
  changed.forEach((at) => (all[at] = ink));
  return changed.length ? { ...grid, [what]: all.some(Boolean) ? all : undefined } : grid;
}

/** @type {(grid: Grid, cell: Cell) => string | undefined} */
export const markAt = (grid, cell) => grid.marks[indexOf(grid.size, cell)];

/**
 * A string with one letter replaced; the same string if there is no such place.
 * @type {(text: string, index: number, letter: string) => string}
 */
export const replaced = (text, index, letter) =>
  index < 0 ? text : text.slice(0, index) + letter + text.slice(index + 1);

/**
 * The mark of a cell that is opened again. On a board that needs no cell covered, it is optional like the rest.
 * @param {Grid} board
 */
export const openMark = ({ marks }) => (marks.includes("?") && !marks.includes(".") ? "?" : ".");

/** @type {(grid: Grid, cell: Cell, mark: string) => Grid} */
export const withMark = (grid, cell, mark) => ({
  ...grid,
  marks: replaced(grid.marks, markAt(grid, cell) === " " ? -1 : indexOf(grid.size, cell), mark),
});

/**
 * The part of a grid in a box that starts at `corner`; new cells are empty.
 * @param {Grid} grid
 * @param {Cell} size
 * @param {Cell} corner
 * @returns {Grid}
 */
export function resized(grid, size, corner = [0, 0, 0]) {
  const sources = Array.from({ length: volume(size) }, (_, index) =>
    indexOf(grid.size, add(cellAt(size, index), corner)),
  );
  const { lattice, colors, values, labels } = grid;
  const blank = filled(
    size,
    ".",
    lattice,
    lattice === "hex" && hasEven(grid) === isEven(corner),
  ).marks;
  return {
    size,
    lattice,
    marks: sources.map((source, at) => grid.marks[source] ?? blank[at]).join(""),
    colors: colors && sources.map((at) => colors[at] ?? 0),
    values: values && sources.map((at) => values[at] ?? 0),
    labels: labels && sources.map((at) => labels[at] ?? ""),
  };
}

/** @type {(grid: Grid, marks: RegExp) => Cell[]} */
export const cellsWith = (grid, marks) =>
  [...grid.marks.matchAll(marks)].map((match) => cellAt(grid.size, match.index));

/** @param {Grid} shape */
export const solidCells = (shape) => cellsWith(shape, /#/g);

/** @type {(cells: Cell[], pick: (a: number, b: number) => number) => Cell} */
const corner = (cells, pick) =>
  cells.reduce((a, b) => [pick(a[0], b[0]), pick(a[1], b[1]), pick(a[2], b[2])]);

/**
 * A shape that has solid cells, without the empty rows round them and their reach.
 * @param {Grid} shape
 */
export function trimmed(shape) {
  const cells = cellsWith(shape, /[#*]/g);
  const low = corner(cells, Math.min);
  // A triangle must keep pointing its way.
  if (isSlanted(shape.lattice) && !isEven(low)) low[1]--;
  return resized(shape, add(subtract(corner(cells, Math.max), low), [1, 1, 1]), low);
}

/**
 * Of some cells, the one nearest to their middle.
 * @param {Cell[]} cells
 */
export function middleCell(cells) {
  const middle = cells.reduce(add).map((sum) => sum / cells.length);
  const distance = (/** @type {Cell} */ cell) => Math.hypot(...cell.map((at, i) => at - middle[i]));
  return cells.reduce((best, cell) => (distance(cell) < distance(best) ? cell : best));
}
