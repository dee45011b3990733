// To and from the JSON of a puzzle file, which is how a puzzle travels to the program and back.

/** @import { Cell, Command, Edge, FilePlacement, Kind, Placement, Puzzle, PuzzleFile } from "./types.js" */
import { edgeIndex, edgesFrom } from "./edges.js";
import { readGrid, readLetters, toCell, writeGrid, writeLetters } from "./grid-file.js";
import { filled } from "./grid.js";

/** @type {(placement: FilePlacement) => Placement} */
export const toPlacement = (placement) => ({
  ...placement,
  cells: placement.cells?.map(toCell) ?? [],
});

/** @type {(puzzle: Puzzle) => Kind} */
export const kindOf = ({ board, edges, lettered, room }) =>
  room ? "boxes" : lettered ? "letters" : edges !== null ? "lines" : (board.lattice ?? "square");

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
 * Reads a puzzle as the program writes it: every drawing is a list, and only boxes in real units have a size.
 * @type {(file: PuzzleFile) => Puzzle}
 */
export function fromFile({
  board = { size: "8x8" },
  picture,
  piece = [],
  pin = [],
  orient = "rotate",
  grid,
  ...keys
}) {
  const isRoom = piece.some(({ size }) => size) || /[^\dx]/.test(board.size ?? "");
  return {
    ...(picture?.letters
      ? { board: readLetters(picture.letters), edges: null, lettered: true }
      : picture?.edges
        ? readPicture(picture.edges)
        : isRoom
          ? { board: filled([1, 1, 1]), edges: null, room: board }
          : { board: readGrid(board, grid, "."), edges: null, wrap: board.wrap }),
    pieces: piece.map((stored) => ({
      name: stored.name,
      size: stored.size,
      shape: stored.size ? filled([2, 3, 1], "#") : readGrid(stored, grid, "#"),
      orient: stored.orient ?? orient,
      count: stored.count ?? null,
      minCount: stored.min_count ?? 0,
      value: stored.value ?? 1,
      cost: stored.cost,
      group: stored.group,
    })),
    pins: pin.map(toPlacement),
    keys,
  };
}

/**
 * A rule that would make a question another is left out.
 * @type {(puzzle: Puzzle, command: Command) => PuzzleFile}
 */
export function toFile({ board, edges, lettered, room, wrap, pieces, pins, keys }, command) {
  const isFit = command === "fit";
  const ground = lettered
    ? { picture: { letters: writeLetters(board) } }
    : edges
      ? { picture: { edges: writePicture(edges, board.size) } }
      : { board: room ?? { ...writeGrid(board, /[.?]/), wrap } };
  return {
    ...keys,
    grid: board.lattice,
    minimize: command === "tile" ? keys.minimize : undefined,
    fit: isFit ? (keys.fit ?? {}) : undefined,
    ...(isFit ? {} : ground),
    piece: (keys.sheet_shape ? [] : pieces).map(
      ({ name, shape, size, orient, count, minCount, value, cost, group }) => ({
        name,
        ...(size ? { size } : writeGrid(shape, /#/)),
        orient,
        count: count ?? undefined,
        min_count: minCount,
        value,
        cost,
        group,
      }),
    ),
    pin: (isFit ? [] : pins).map(({ piece, cells, at, size }) =>
      cells.length ? { piece, cells } : { piece, at, size },
    ),
  };
}
