// To and from the JSON of a puzzle file, which is how a puzzle travels to the program and back.

/** @import { Cell, Edge, FileGrid, FilePlacement, Grid, Placement, Puzzle, PuzzleFile } from "./types.js" */
import { edgeIndex, edgesFrom } from "./edges.js";
import { filled, withMark } from "./grid.js";

/** @type {(numbers: number[]) => Cell} */
export const toCell = ([row, column, layer = 0]) => [row, column, layer];

/** @type {(placement: FilePlacement) => Placement} */
export const toPlacement = ({ piece, cells }) => ({ piece, cells: cells.map(toCell) });

/** @type {(file: FileGrid) => Grid} */
function readGrid({ size, shape = [], layers = [shape], block = [], colors }) {
  const [rows, columns, depth = 1] = size?.split("x").map(Number) ?? [
    layers[0].length,
    layers[0][0].length,
    layers.length,
  ];
  const open = filled([rows, columns, depth]);
  const drawn = size ? open : { ...open, marks: layers.flat().join("") };
  const words = colors?.flat().flatMap((row) => (row.length > columns ? row.split(" ") : [...row]));
  const grid = block.reduce((sum, cell) => withMark(sum, toCell(cell), "#"), drawn);
  return { ...grid, colors: words?.map((word) => Number(word) || 0) };
}

/** @type {(grid: Grid) => FileGrid} */
function writeGrid({ size: [rows, columns, layers], marks, colors }) {
  const drawing = (/** @type {(from: number, to: number) => string} */ part) =>
    Array.from({ length: layers }, (_, layer) =>
      Array.from({ length: rows }, (_, row) => (layer * rows + row) * columns).map((start) =>
        part(start, start + columns),
      ),
    );
  const shapes = drawing((from, to) => marks.slice(from, to));
  const tints = colors && drawing((from, to) => colors.slice(from, to).join(" "));
  return layers > 1 ? { layers: shapes, colors: tints } : { shape: shapes[0], colors: tints?.[0] };
}

/**
 * The edge that a place in the drawing of a picture stands for.
 * @type {(line: number, at: number) => Edge}
 */
const edgeAt = (line, at) =>
  at % 2
    ? { cell: [line, at >> 1, 0], side: "top" }
    : { cell: [line - 1, at >> 1, 0], side: "left" };

/** @param {string[]} lines */
function readPicture(lines) {
  const board = filled([lines.length - 1, lines[0].length >> 1, 1]);
  const drawn = lines.flatMap((text, line) =>
    [...text.matchAll(/[_|]/g)].map(({ index }) => edgeAt(line, index)),
  );
  return { board, edges: edgesFrom(drawn, board.size) };
}

/** @type {(edges: string, size: Cell) => string[]} */
const writePicture = (edges, size) =>
  Array.from({ length: size[0] + 1 }, (_, line) =>
    Array.from({ length: 2 * size[1] + 1 }, (_, at) =>
      edges[edgeIndex(size, edgeAt(line, at))] === "1" ? "|_"[at % 2] : " ",
    ).join(""),
  );

/**
 * Reads a puzzle as the program writes it: every piece is drawn, and every drawing is a list.
 * @type {(file: PuzzleFile) => Puzzle}
 */
export function fromFile({
  board = {},
  picture,
  piece = [],
  pin = [],
  orient = "rotate",
  ...keys
}) {
  return {
    ...(picture ? readPicture(picture.edges) : { board: readGrid(board), edges: null }),
    pieces: piece.map((stored) => ({
      name: stored.name,
      shape: readGrid(stored),
      orient: stored.orient ?? orient,
      count: stored.count ?? null,
      minCount: stored.min_count ?? 0,
      value: stored.value ?? 1,
    })),
    pins: pin.map(toPlacement),
    keys,
  };
}

/** @type {(puzzle: Puzzle) => PuzzleFile} */
export const toFile = ({ board, edges, pieces, pins, keys }) => ({
  ...keys,
  ...(edges
    ? { picture: { edges: writePicture(edges, board.size) } }
    : { board: writeGrid(board) }),
  piece: pieces.map(({ name, shape, orient, count, minCount, value }) => ({
    name,
    ...writeGrid(shape),
    orient,
    count: count ?? undefined,
    min_count: minCount,
    value,
  })),
  pin: pins,
});
