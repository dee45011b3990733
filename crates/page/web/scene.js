// From the state to what is painted: which pieces are on show, and in what colours.

/** @import { Answer, Cell, Copy, FilePlacement, Grid, Puzzle, Run, Scene } from "./types.js" */
import { toCell } from "./grid-file.js";
import { add, filled, indexOf, solidCells } from "./grid.js";
import { toPlacement } from "./puzzle-file.js";
import { isSlanted, sides } from "./tiles.js";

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
export const toned = (color, tone) =>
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
 * The weights that prove a tiling impossible, unless there are plainer cells to point at: each cell's, their
 * sum, that of the other weights, and the cells to cover.
 * @param {Puzzle} puzzle
 * @param {Answer | undefined} answer
 */
export function colouringOf({ board, pieces, pins }, answer) {
  const proof = answer?.status === "impossible" && !answer.reason_cells && answer.certificate;
  if (!proof || pins.length) return undefined;
  const sum = (/** @type {number[]} */ weights) => weights.reduce((a, b) => a + b, 0) / proof.scale;
  const ofPieces = pieces.map(({ name, count, minCount }) => {
    const weight = Object.hasOwn(proof.pieces ?? {}, name) ? (proof.pieces?.[name] ?? 0) : 0;
    return weight * (weight > 0 ? (count ?? Infinity) : minCount);
  });
  const [cells, others] = [
    sum(proof.cells.flat(2)),
    sum([...ofPieces, ...(proof.contacts ?? []).map((it) => it.weight)]),
  ];
  const needed = board.marks.replace(/[^.]/g, "").length;
  const weights = proof.cells.flat(2).map((weight) => weight / proof.scale);
  return cells + others < needed - 0.01 ? { weights, cells, others, needed } : undefined;
}

/**
 * Of a solution, what does not lie on a pin.
 * @type {(puzzle: Puzzle, run: Run | null) => import("./types.js").Placement[]}
 */
export function loosePieces({ pins }, run) {
  const pinned = new Set(
    pins.flatMap(({ cells, at }) => (cells.length ? cells : [at]).map(String)),
  );
  const isPinned = (/** @type {unknown} */ place) => pinned.has(String(place));
  return chosenSolution(run)
    .map(toPlacement)
    .filter(({ cells, at }) => !(cells.length ? cells : [at]).some(isPinned));
}

/**
 * The pins and what is revealed. A hint waits for the search to end, so that all come from one solution.
 * @type {(puzzle: Puzzle, run: Run | null) => Copy[]}
 */
export function copiesOnShow(puzzle, run) {
  const hasMoves = Boolean(run?.answer?.moves);
  const revealed =
    hasMoves || !run || run.revealed === null
      ? Infinity
      : run.done || run.asked > 1 || run.isChecking
        ? run.revealed
        : 0;
  const pins = hasMoves || run?.answer?.size ? [] : puzzle.pins;
  const shown = [...pins, ...loosePieces({ ...puzzle, pins }, run).slice(0, revealed)];
  return shown.map((it, at) => ({
    ...it,
    name: it.letter ?? it.piece,
    color: "",
    pinned: at < pins.length,
  }));
}

/**
 * Each letter of a picture, as far as it shows.
 * @type {(board: Grid) => Copy[]}
 */
function lettersOnShow({ size: [, columns], labels = [] }) {
  /** @type {Map<string, Copy>} */
  const letters = new Map();
  labels.forEach((name, at) => {
    if (name && !letters.has(name))
      letters.set(name, { piece: name, letter: name, name, cells: [], color: "", pinned: false });
    letters.get(name)?.cells.push([Math.floor(at / columns), at % columns, 0]);
  });
  return [...letters.values()];
}

/**
 * The board that `fit` has found, or else the puzzle's.
 * @type {(puzzle: Puzzle, run: Run | null) => Grid}
 */
function boardOf({ board }, run) {
  const [rows, columns, layers = 1] = run?.answer?.size ?? [];
  return rows
    ? filled([rows, board.lattice === "hex" ? 2 * columns : columns, layers], ".", board.lattice)
    : board;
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
  const board = boardOf(puzzle, run);
  const letters = puzzle.lettered ? lettersOnShow(board) : [];
  const isDrawing = puzzle.lettered && !chosenSolution(run).length;
  const scene = sceneWith(
    isDrawing || !puzzle.lettered ? board : { ...board, labels: undefined },
    isDrawing ? letters : copiesOnShow(puzzle, run),
  );
  const { size, lattice } = board;
  const near = (/** @type {Cell} */ cell) => [
    ...STEPS.map((step) => add(cell, step)),
    ...(isSlanted(lattice) ? sides(cell, lattice).map((side) => side[2]) : []),
  ];
  const kinds = new Map(
    (puzzle.lettered ? letters : puzzle.pieces).map(({ name }, kind) => [name, kind]),
  );
  for (const copy of scene.copies) {
    const taken = new Set();
    for (const cell of copy.cells) {
      near(cell).forEach((next) =>
        taken.add(scene.copies[scene.owners[indexOf(size, next)]]?.color),
      );
    }
    // Copies of a lone kind take a hue by their place, which keeps a live packing calm.
    // A box takes one by the way that it lies.
    const first = copy.cells.length
      ? (3 * copy.cells[0][0] + copy.cells[0][1]) % 7
      : Number((copy.size?.[0] ?? 0) > (copy.size?.[1] ?? 0));
    const choices =
      kinds.size > 1
        ? SHADES[(kinds.get(copy.name) ?? 0) % HUES.length]
        : [...HUES.slice(first, 7), ...HUES];
    copy.color = choices.find((color) => !taken.has(color)) ?? choices[0];
  }
  // No outline joins a copy's layers, or its parts at two joined edges.
  const repeats = new Set(scene.copies.map(({ name }) => name)).size < scene.copies.length;
  const isNumbered = repeats && (size[2] > 1 || Boolean(puzzle.wrap)) && scene.copies.length < 1000;
  if (isNumbered)
    scene.copies.forEach(
      (it, at) => (it.name = kinds.size > 1 ? `${at + 1}:${it.name}` : `${at + 1}`),
    );
  const reason = run?.stale ? undefined : run?.answer;
  return {
    ...scene,
    named: isNumbered || Boolean(puzzle.lettered) || (kinds.size > 1 && puzzle.edges === null),
    ruled: Boolean(reason?.reason_edges),
    edges: puzzle.edges,
    weights: colouringOf(puzzle, reason)?.weights,
    flaggedCells: reason?.reason_cells?.map(toCell) ?? [],
    flaggedEdges:
      (run?.blame ?? reason?.reason_edges)?.map(({ cell, side }) => ({
        cell: toCell(cell),
        side,
      })) ?? [],
  };
}

/**
 * A piece alone in its box.
 * @param {Grid} shape
 * @param {string} color
 */
export function sceneOfShape(shape, color) {
  const copy = { piece: "", name: "", cells: solidCells(shape), color, pinned: false };
  const tinted = copy.cells.map((cell) => ({
    ...copy,
    name: String(shape.colors?.[indexOf(shape.size, cell)] || ""),
    cells: [cell],
  }));
  const scene = sceneWith(
    { ...shape, colors: undefined, marks: shape.marks.replaceAll("#", ".") },
    [copy],
  );
  return { ...scene, named: true, copies: [copy, ...tinted.filter(({ name }) => name)] };
}
