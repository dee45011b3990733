// Converts a board or a piece to and from the keys of a puzzle file.

/** @import { Cell, FileGrid, Grid, Lattice } from "./types.js" */
import { add, cellAt, filled, indexOf, volume, withMark } from "./grid.js";
import { isCutCube, isEven } from "./tiles.js";

/** Far past what the program reads, and short of what would hang the browser. */
const MOST_POSITIONS = 2e7;

/** @type {(numbers: number[]) => Cell} */
export const toCell = ([row, column, layer = 0]) => [row, column, layer];

/**
 * Gives the items in turn to the places that have one of some marks.
 * @template T
 * @param {T[] | undefined} items
 * @param {string} marks
 * @param {RegExp} takers
 * @param {T} none
 */
function dealt(items, marks, takers, none) {
  let next = 0;
  return items && [...marks].map((mark) => (takers.test(mark) ? items[next++] : none));
}

/** @type {(file: FileGrid, lattice: Lattice | undefined, mark: string) => Grid} */
function readList(
  { cells: own = [], optional = [], reach: far = [], last = [0, 0] },
  lattice,
  mark,
) {
  // A reach may lie before the piece's corner. This step leaves every cell of its kind.
  const step = lattice === "rhombic" ? 10 : lattice === "tetra-octa" ? 6 : 2;
  const least = (/** @type {number} */ axis) =>
    far.reduce((low, it) => Math.min(low, it[axis] ?? 0), 0);
  const shift = toCell([0, 1, 2].map((axis) => step * Math.ceil(-least(axis) / step)));
  const [cells, reach] = [own, far].map((list) => list.map((cell) => add(toCell(cell), shift)));
  const all = [...cells, ...reach, toCell(last)];
  const size = toCell(
    [0, 1, 2].map((axis) => 1 + all.reduce((most, cell) => Math.max(most, cell[axis]), 0)),
  );
  if (volume(size) > MOST_POSITIONS) throw new Error("The list of cells spans too large a box.");
  const marks = [
    ...filled(size, isCutCube(lattice) ? " " : mark === "#" ? "." : "#", lattice, isEven(all[0]))
      .marks,
  ];
  cells.forEach((cell) => (marks[indexOf(size, cell)] = mark));
  reach.forEach((cell) => (marks[indexOf(size, cell)] = "*"));
  optional.forEach((cell) => (marks[indexOf(size, toCell(cell))] = "?"));
  return { size, lattice, marks: marks.join("") };
}

/**
 * Reads what the program writes. `mark` is that of a cell in a list.
 * @type {(file: FileGrid, lattice: Lattice | undefined, mark: string) => Grid}
 */
export function readGrid(file, lattice, mark) {
  const { size, shape = [], layers = [shape], block = [] } = file;
  const sides = toCell([
    ...(size?.split("x").map(Number) ?? [layers[0].length, layers[0][0]?.length, layers.length]),
    1,
  ]);
  const drawn = file.cells
    ? readList(file, lattice, mark)
    : size
      ? filled(sides, ".", lattice)
      : { size: sides, lattice, marks: layers.flat().join("") };
  const grid = block.reduce((sum, cell) => withMark(sum, toCell(cell), "#"), drawn);
  const takers = !file.cells ? /\S/ : mark === "#" ? /#/ : /[.?]/;
  const words = (/** @type {string | number} */ row) =>
    typeof row === "number"
      ? [row]
      : row.length > sides[1]
        ? row.trim().split(/ +/)
        : [...row.replaceAll(" ", "")];
  const colors = file.colors?.flat().flatMap((row) => words(row).map((word) => Number(word) || 0));
  const labels = file.labels
    ?.flat()
    .flatMap((row) => row.split(";").slice(0, -1))
    .map((word) => word.trim().replace(/^\.$/, ""));
  return {
    ...grid,
    colors: dealt(colors, grid.marks, takers, 0),
    values: dealt(file.values?.flat(2), grid.marks, takers, 0),
    labels: dealt(labels, grid.marks, /\S/, ""),
  };
}

/**
 * By layer and row, or on a flat grid by row.
 * @template T
 * @param {Cell} size
 * @param {(from: number, to: number) => T} row
 */
function byRows([rows, columns, layers], row) {
  const all = Array.from({ length: layers }, (_, layer) =>
    Array.from({ length: rows }, (_, at) => (layer * rows + at) * columns).map((from) =>
      row(from, from + columns),
    ),
  );
  return layers > 1 ? all : all[0];
}

/**
 * Squares are drawn, and other cells listed: those with a mark that `listed` matches.
 * @type {(grid: Grid, listed: RegExp) => FileGrid}
 */
export function writeGrid(grid, listed) {
  const { size, marks, colors, values, lattice } = grid;
  const labels =
    grid.labels &&
    byRows(size, (from, to) => {
      const words = grid.labels?.slice(from, to).filter((_, at) => marks[from + at] !== " ") ?? [];
      return `${words.map((word) => word || ".").join(";")};`;
    });
  if (!lattice) {
    return {
      [size[2] > 1 ? "layers" : "shape"]: byRows(size, (from, to) => marks.slice(from, to)),
      colors: colors && byRows(size, (from, to) => colors.slice(from, to).join(" ")),
      values: values && byRows(size, (from, to) => values.slice(from, to)),
      labels,
    };
  }
  const places = (/** @type {RegExp} */ which) =>
    [...marks.matchAll(new RegExp(which, "g"))].map((it) => it.index);
  const [own, isPiece] = [places(listed), listed.test("#")];
  return {
    cells: own.map((at) => cellAt(size, at)),
    optional: isPiece ? undefined : places(/\?/).map((at) => cellAt(size, at)),
    reach: marks.includes("*") ? places(/\*/).map((at) => cellAt(size, at)) : undefined,
    last: isPiece ? undefined : size.map((side) => side - 1),
    colors: colors && own.map((at) => colors[at]),
    values: values && own.map((at) => values[at]),
    labels,
  };
}

/**
 * A picture of letters, as a board whose labels they are.
 * @param {string[]} rows
 * @returns {Grid}
 */
export function readLetters(rows) {
  const words = rows.map((row) =>
    /[ ,]/.test(row) ? row.split(/[ ,]+/).filter(Boolean) : [...row],
  );
  const board = filled([rows.length, words[0].length, 1]);
  return { ...board, labels: words.flat().map((word) => (word === "." ? "" : word)) };
}

/** @type {(grid: Grid) => string[]} */
export const writeLetters = ({ size: [rows, columns], labels }) =>
  Array.from(
    { length: rows },
    (_, row) =>
      Array.from({ length: columns }, (_, column) => labels?.[row * columns + column] || ".").join(
        ",",
      ) + (columns > 1 ? "" : ","),
  );
