// From the state to what is painted: which pieces are on show, and in what colours.

/** @import { Answer, Cell, Copy, FilePlacement, Grid, Puzzle, Run, Scene } from "./types.js" */
import { bonusesIn } from "./bonus.js";
import { toCell } from "./grid-file.js";
import { add, filled, indexOf, solidCells } from "./grid.js";
import { remembered } from "./memory.js";
import { toPlacement } from "./puzzle-file.js";
import { asLayers } from "./several-boards.js";
import { isSlanted, sides } from "./tiles.js";
import { zonesOf } from "./zones.js";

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

/**
 * Boxes are told apart by colour alone, so each round of hues has another tone.
 * @param {number} kind
 */
export const boxColor = (kind) =>
  SHADES[kind % HUES.length][Math.floor(kind / HUES.length) % TONES.length];

/** Thousands of faces share a few colours. @type {Map<string, string>} */
const mixtures = new Map();

/** @type {(color: string, tone: number) => string} */
export function toned(color, tone) {
  const mix = (/** @type {string} */ digits) => {
    const level = parseInt(digits, 16);
    const mixed = Math.round(level + (tone > 0 ? 255 - level : level) * tone);
    return mixed.toString(16).padStart(2, "0");
  };
  return remembered(mixtures, color + tone, () => color.replace(/\w\w/g, mix));
}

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
 * Of a solution, what does not lie on a pin.
 * @type {(puzzle: Puzzle, run: Run | null) => import("./types.js").Placement[]}
 */
export function loosePieces({ pins }, run) {
  const pinned = new Set(pins.flatMap(({ cells }) => cells.map(String)));
  const all = chosenSolution(run).map(toPlacement);
  return pinned.size ? all.filter(({ cells }) => !cells.some((it) => pinned.has(String(it)))) : all;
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
  return shown
    .filter(({ cells }) => cells.length)
    .map((it, at) => ({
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
  const copies = isDrawing ? letters : copiesOnShow(puzzle, run);
  const several = run?.answer?.boards && asLayers(puzzle, run.answer.boards, copies);
  const scene = sceneWith(
    several?.grid ?? (isDrawing || !puzzle.lettered ? board : { ...board, labels: undefined }),
    several?.copies ?? copies,
  );
  const { size, lattice } = scene.grid;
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
    const first = (3 * copy.cells[0][0] + copy.cells[0][1]) % 7;
    const choices =
      kinds.size > 1
        ? SHADES[(kinds.get(copy.name) ?? 0) % HUES.length]
        : [...HUES.slice(first, 7), ...HUES];
    copy.color = choices.find((color) => !taken.has(color)) ?? choices[0];
  }
  // No outline joins a copy's layers, or its parts at two joined edges.
  const repeats = new Set(scene.copies.map(({ name }) => name)).size < scene.copies.length;
  const isNumbered =
    repeats && (board.size[2] > 1 || Boolean(puzzle.wrap)) && scene.copies.length < 1000;
  if (isNumbered)
    scene.copies.forEach(
      (it, at) => (it.name = kinds.size > 1 ? `${at + 1}:${it.name}` : `${at + 1}`),
    );
  const reason = run?.stale ? undefined : run?.answer;
  return {
    ...scene,
    named:
      isNumbered ||
      Boolean(puzzle.lettered) ||
      (kinds.size > 1 && puzzle.edges === null) ||
      puzzle.pieces.some(({ keys }) => keys?.bonus),
    ruled: Boolean(reason?.reason_edges),
    edges: puzzle.edges,
    bonuses: run?.stale ? undefined : bonusesIn(scene, chosenSolution(run)),
    titles: several?.titles,
    zones: puzzle.lettered ? undefined : zonesOf(board),
    weights: reason && run?.weights,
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
