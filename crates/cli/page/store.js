// The page's one state, with undo.

/** @import { Placement, Puzzle, State, Work } from "./types.js" */
import { blankEdges } from "./edges.js";
import { filled } from "./grid.js";

const UNDO_STEPS = 200;

/** @type {Puzzle} */
const BLANK = { board: filled([8, 8, 1]), edges: null, pieces: [], pins: [], keys: {} };

/** @type {State} */
export let state = {
  work: {
    command: "pack",
    onBoard: BLANK,
    onPicture: { ...BLANK, edges: blankEdges(BLANK.board.size) },
  },
  run: null,
  tool: "obstacle",
  held: 0,
  turn: 0,
  timeLimit: 30,
  unique: false,
};

/** @type {Record<"undo" | "redo", Pick<State, "work" | "run">[]>} */
const history = { undo: [], redo: [] };
/** @type {(() => void)[]} */
const listeners = [];
/** @type {unknown} */
let lastStroke;

export const isStack = () => state.work.command === "stack";

/** The puzzle on show. */
export const puzzle = () => (isStack() ? state.work.onPicture : state.work.onBoard);

/** The piece that the pin and sheet tools place. */
export const heldPiece = () => puzzle().pieces.at(Math.min(state.held, puzzle().pieces.length - 1));

/**
 * Calls a function now and after each change.
 * @param {() => void} listener
 */
export function watch(listener) {
  listeners.push(listener);
  listener();
}

/** @param {Partial<State>} change */
export function update(change) {
  state = { ...state, ...change };
  const forPictures = state.tool === "line" || state.tool === "sheet";
  if (state.tool !== "erase" && forPictures !== isStack()) {
    state.tool = isStack() ? "line" : "obstacle";
  }
  listeners.forEach((listener) => listener());
}

/** The work with its result, unless that is still being searched for. */
export const snapshot = () => ({ work: state.work, run: state.run?.done ? state.run : null });

/**
 * Changes the work, which drops the result unless another is given.
 * @param {Partial<Work>} change
 * @param {{ stroke?: object, run?: State["run"] }} how changes of one `stroke` are undone together
 */
export function changeWork(change, { stroke, run = null } = {}) {
  if (!stroke || stroke !== lastStroke) {
    history.undo = [...history.undo.slice(1 - UNDO_STEPS), snapshot()];
  }
  history.redo = [];
  lastStroke = stroke;
  update({ work: { ...state.work, ...change }, run });
}

/**
 * Changes the puzzle on show.
 * @param {Partial<Puzzle>} change
 * @param {Parameters<typeof changeWork>[1]} [how]
 */
export function edit(change, how) {
  changeWork(
    { [isStack() ? "onPicture" : "onBoard"]: { ...puzzle(), ...change, example: undefined } },
    how,
  );
}

/**
 * Changes the pins. The solution stays on show, so that more of it can be pinned.
 * @param {Placement[]} pins
 */
export function repin(pins) {
  const run = state.run?.answer?.placements?.length ? state.run : null;
  edit({ pins }, { run: run && { ...run, done: true, stale: true } });
}

/** @param {"undo" | "redo"} way */
export const canTravel = (way) => history[way].length > 0;

/** @param {"undo" | "redo"} way */
export function travel(way) {
  const target = history[way].pop();
  if (!target) return;
  history[way === "undo" ? "redo" : "undo"].push(snapshot());
  lastStroke = undefined;
  update(target);
}
