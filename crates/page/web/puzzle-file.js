// To and from the JSON of a puzzle file, which is how a puzzle travels to the program and back.

/** @import { Cell, Command, Edge, FileGrid, FilePlacement, Grid, Job, Kind, Piece, Placement, Puzzle, PuzzleFile } from "./types.js" */
import { edgeIndex, edgesFrom } from "./edges.js";
import { readGrid, readLetters, toCell, writeGrid, writeLetters } from "./grid-file.js";
import { filled, markAt, volume } from "./grid.js";

/** @type {(placement: FilePlacement) => Placement} */
export const toPlacement = (placement) => ({
  ...placement,
  cells: placement.cells?.map(toCell) ?? [],
});

/** @type {(puzzle: Puzzle) => Kind} */
export function kindOf({ board, edges, lettered, room, hasHeight }) {
  if (room) return hasHeight ? "load" : "parts";
  return lettered ? "letters" : edges !== null ? "lines" : (board.lattice ?? "square");
}

/** @type {(puzzle: Puzzle) => Job} */
export function jobOf(puzzle) {
  const kind = kindOf(puzzle);
  if (kind === "parts" || kind === "load") return kind;
  return kind === "lines" || kind === "letters" ? "picture" : "pieces";
}

/**
 * Whether a question is put on the puzzle's own board: all are, but that for the smallest one.
 * @type {(puzzle: Puzzle, command: Command) => boolean}
 */
export const usesBoard = ({ fewest, room, keys }, command) =>
  command !== "fit" || (fewest ?? Boolean(room && !keys.fit));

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

const LATTICES = ["hex", "triangle", "balls", "rhombic", "tetra-octa"];
/** The keys that a `Grid` stands for. */
const GRID_KEYS =
  "size shape layers solid block cells reach optional last colors values labels".split(" ");
/** The short forms of a file, which only the program reads. */
const SHORT_KEYS = ["set", "pieces", "count", "min_count", "lists", "laid", "coordinates"];

/** @type {(table: FileGrid) => Record<string, unknown>} */
const besideGrid = (table) =>
  Object.fromEntries(Object.entries(table).filter(([key]) => !GRID_KEYS.includes(key)));

/** @type {<T>(items: T[]) => T[] | undefined} */
export const ifAny = (items) => (items.length ? items : undefined);

/**
 * Reads a puzzle as the program writes it: every drawing is a list, and only boxes have a size.
 * Keys that the page has no control for are carried along.
 * @param {PuzzleFile} file
 * @param {boolean} isVerbatim whether `toFile` wrote it, which gives a size to no board of cells
 * @returns {Puzzle}
 */
export function fromFile(file, isVerbatim = false) {
  const { board: lone, boards = [], picture, piece = [], pin = [], orient, grid, ...keys } = file;
  const [given = lone, ...moreBoards] = boards;
  const isRoom =
    piece.some(({ size }) => size !== undefined) ||
    (isVerbatim ? given?.size !== undefined : /[^\dx]/.test(given?.size ?? ""));
  const board = given ?? { size: isRoom ? "" : "8x8" };
  const { letters, edges, ...pictureKeys } = picture ?? {};
  const { wrap, ...boardKeys } = board;
  return {
    ...(letters
      ? { board: readLetters(letters), edges: null, lettered: true, groundKeys: pictureKeys }
      : edges
        ? { ...readPicture(edges), groundKeys: pictureKeys }
        : isRoom
          ? { board: filled([1, 1, 1]), edges: null, room: board }
          : {
              board: readGrid(board, grid, "."),
              edges: null,
              wrap,
              groundKeys: besideGrid(boardKeys),
            }),
    pieces: piece.map(({ name, orient: own, count, min_count, value, cost, group, ...rest }) => ({
      name,
      size: rest.size,
      shape: rest.size !== undefined ? filled([2, 3, 1], "#") : readGrid(rest, grid, "#"),
      orient: own ?? orient ?? "rotate",
      count: count ?? null,
      minCount: min_count ?? 0,
      value: value ?? 1,
      cost,
      group,
      keys: besideGrid(rest),
    })),
    moreBoards: ifAny(moreBoards),
    pins: pin.map(toPlacement),
    keys,
  };
}

/**
 * A box is written by its corner and size, and any other piece by its cells.
 * @type {(placement: Placement) => FilePlacement}
 */
const writePin = ({ cells, at, size, ...keys }) =>
  cells.length ? { ...keys, cells } : { ...keys, at, size };

/**
 * Only a piece with a bonus has a reach.
 * @type {(piece: Piece) => Grid}
 */
const drawnShape = ({ shape, keys }) =>
  keys?.bonus ? shape : { ...shape, marks: shape.marks.replaceAll("*", ".") };

/**
 * A rule that would make a question another is left out.
 * @type {(puzzle: Puzzle, command: Command) => PuzzleFile}
 */
export function toFile(puzzle, command) {
  const { board, edges, lettered, room, moreBoards, wrap, pieces, pins, keys, groundKeys } = puzzle;
  const isFit = !usesBoard(puzzle, command);
  const boards = (/** @type {FileGrid} */ first) =>
    moreBoards ? { boards: [first, ...moreBoards] } : { board: first };
  const ground = lettered
    ? { picture: { ...groundKeys, letters: writeLetters(board) } }
    : edges
      ? { picture: { ...groundKeys, edges: writePicture(edges, board.size) } }
      : boards(room ?? { ...groundKeys, ...writeGrid(board, /[.?]/), wrap });
  return {
    ...keys,
    grid: board.lattice,
    minimize: command === "tile" ? keys.minimize : undefined,
    fit: isFit ? (keys.fit ?? {}) : undefined,
    ...(isFit ? {} : ground),
    piece: ifAny(keys.sheet_shape ? [] : pieces)?.map((piece) => ({
      ...piece.keys,
      name: piece.name,
      ...(piece.size === undefined ? writeGrid(drawnShape(piece), /#/) : { size: piece.size }),
      orient: piece.orient,
      count: piece.count ?? undefined,
      min_count: piece.minCount,
      value: piece.value,
      cost: piece.cost,
      group: piece.group,
    })),
    pin: ifAny(isFit ? [] : pins)?.map(writePin),
  };
}

/**
 * Whether all that some plain data has is also in other data, which may have further keys.
 * @type {(part: any, whole: any) => boolean}
 */
export function isWithin(part, whole) {
  if (part === whole || part === undefined) return true;
  if (!(part instanceof Object && whole instanceof Object)) return false;
  return Array.isArray(part)
    ? part.length === whole.length && part.every((item, at) => isWithin(item, whole[at]))
    : Object.keys(part).every((key) => isWithin(part[key], whole[key]));
}

/**
 * Whether keys that the program has not read are as `toFile` writes them. A file that was edited
 * by hand may hold anything.
 * @type {(file: PuzzleFile, command: Command) => boolean}
 */
export function isAsPageWrites(file, command) {
  const isText = (/** @type {unknown} */ value) => typeof value === "string";
  const isDrawn = (/** @type {Grid} */ { size, marks }) =>
    marks.length === volume(size) && /^[.#?* ]+$/.test(marks);
  const isRoom = (/** @type {FileGrid} */ { size, obstacles = [] }) =>
    isText(size) && obstacles.every((it) => isText(it.size));
  const tables = [file, file.board, file.picture, file.boards, file.piece].flat();
  try {
    const puzzle = { ...fromFile(file, true), fewest: !file.fit };
    const { board, room, moreBoards = [], pieces, pins } = puzzle;
    return (
      !SHORT_KEYS.some((key) => key in file) &&
      !tables.some((table) => table && ["free", "solid", "origin"].some((key) => key in table)) &&
      Boolean(file.board ?? file.boards ?? file.picture ?? file.fit) &&
      [undefined, ...LATTICES].includes(board.lattice) &&
      (room ? [room, ...moreBoards].every(isRoom) : isDrawn(board)) &&
      pieces.every(({ name, size, shape }) =>
        room
          ? isText(name) && isText(size)
          : isText(name) && !size && isDrawn(shape) && shape.marks.includes("#"),
      ) &&
      pins.every(({ cells }) => cells.every((cell) => markAt(board, cell))) &&
      isWithin(file, toFile(puzzle, command))
    );
  } catch {
    return false;
  }
}
