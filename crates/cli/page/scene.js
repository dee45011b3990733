// From the state to what is painted: which pieces are on show, and in what colours.

/** @import { Answer, Cell, Copy, FilePlacement, Grid, Puzzle, Run, Scene } from "./types.js" */
import { add, indexOf, solidCells } from "./grid.js";
import { toCell, toPlacement } from "./puzzle-file.js";

/** Paul Tol's "light" scheme, which suits colour-blind readers, as in the saved pictures. */
const HUES = [
  "#77aadd",
  "#ee8866",
  "#eedd88",
  "#44bb99",
  "#ffaabb",
  "#99ddff",
  "#bbcc33",
  "#aaaa00",
];
/** Shares of white, or of black when below 0, that part neighbours of one hue. */
const TONES = [0, 0.38, -0.16, 0.62, 0.2];
/** @type {Cell[]} */
const STEPS = [
  [-1, 0, 0],
  [1, 0, 0],
  [0, -1, 0],
  [0, 1, 0],
  [0, 0, -1],
  [0, 0, 1],
];

/** @param {number} kind */
export const kindColor = (kind) => HUES[kind % HUES.length];

/** @type {(color: string, tone: number) => string} */
const toned = (color, tone) =>
  color.replace(/\w\w/g, (digits) => {
    const level = parseInt(digits, 16);
    const mixed = Math.round(level + (tone > 0 ? 255 - level : level) * tone);
    return mixed.toString(16).padStart(2, "0");
  });

const SHADES = HUES.map((hue) => TONES.map((tone) => toned(hue, tone)));

/** @type {(answer: Answer | undefined) => FilePlacement[][]} */
export const solutionsOf = (answer) =>
  answer?.placements ? [answer.placements, ...(answer.alternatives ?? [])] : [];

/** @type {(run: Run | null) => FilePlacement[]} */
export function chosenSolution(run) {
  const solutions = solutionsOf(run?.answer);
  return solutions[Math.min(run?.index ?? 0, solutions.length - 1)] ?? [];
}

/**
 * The weights that prove an answer of "impossible", unless it has plainer cells to point at.
 * @param {Answer | undefined} answer
 */
export function colouringOf(answer) {
  const proof = answer?.status === "impossible" && !answer.reason_cells && answer.certificate;
  return proof ? proof.cells.flat(2).map((weight) => weight / proof.scale) : undefined;
}

/**
 * The pins and, of the solution, what is revealed and does not lie under a pin.
 * @param {Puzzle} puzzle
 * @param {Run | null} run
 * @returns {Copy[]}
 */
function copiesOnShow({ pins, board }, run) {
  const place = (/** @type {Cell} */ cell) => indexOf(board.size, cell);
  const pinned = new Set(pins.flatMap((pin) => pin.cells.map(place)));
  const loose = chosenSolution(run)
    .map(toPlacement)
    .filter(({ cells }) => !cells.some((cell) => pinned.has(place(cell))));
  const shown = [...pins, ...loose.slice(0, run?.revealed ?? Infinity)];
  return shown.map((placement, index) => ({
    ...placement,
    color: "",
    pinned: index < pins.length,
  }));
}

/** @type {(grid: Grid, copies: Copy[]) => Scene} */
function sceneWith(grid, copies) {
  const owners = new Int32Array(grid.marks.length).fill(-1);
  copies.forEach(({ cells }, index) => {
    for (const cell of cells) owners[indexOf(grid.size, cell)] = index;
  });
  return { grid, copies, owners, named: false, edges: null, flaggedCells: [], flaggedEdges: [] };
}

/**
 * @param {Puzzle} puzzle
 * @param {Run | null} run
 * @returns {Scene}
 */
export function sceneOf(puzzle, run) {
  const scene = sceneWith(puzzle.board, copiesOnShow(puzzle, run));
  const { size } = puzzle.board;
  const kinds = new Map(puzzle.pieces.map((piece, kind) => [piece.name, kind]));
  for (const copy of scene.copies) {
    const taken = new Set();
    for (const cell of copy.cells) {
      for (const step of STEPS) {
        taken.add(scene.copies[scene.owners[indexOf(size, add(cell, step))]]?.color);
      }
    }
    // Copies of a lone kind take a hue by their place, which keeps a live packing calm.
    const first = (3 * copy.cells[0][0] + copy.cells[0][1]) % 7;
    const choices =
      kinds.size > 1
        ? SHADES[(kinds.get(copy.piece) ?? 0) % HUES.length]
        : [...HUES.slice(first, 7), ...HUES];
    copy.color = choices.find((color) => !taken.has(color)) ?? choices[0];
  }
  const reason = run?.stale ? undefined : run?.answer;
  return {
    ...scene,
    named: kinds.size > 1 && puzzle.edges === null,
    edges: puzzle.edges,
    weights: colouringOf(reason),
    flaggedCells: reason?.reason_cells?.map(toCell) ?? [],
    flaggedEdges:
      reason?.reason_edges?.map(({ cell, side }) => ({ cell: toCell(cell), side })) ?? [],
  };
}

/**
 * A piece alone in its box.
 * @param {Grid} shape
 * @param {string} color
 */
export function sceneOfShape(shape, color) {
  const copy = { piece: "", cells: solidCells(shape), color, pinned: false };
  return sceneWith({ ...shape, marks: shape.marks.replaceAll("#", ".") }, [copy]);
}
