// The page's one state, with undo.

/** @import { Command, Placement, Puzzle, Run, State, Work } from "./types.js" */
import { blankEdges } from "./edges.js";
import { toCell } from "./grid-file.js";
import { filled, markAt } from "./grid.js";
import { chosenSolution } from "./scene.js";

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
  results: {},
  tool: "obstacle",
  ink: { what: "labels", text: "A" },
  inSpace: false,
  held: 0,
  turn: 0,
  timeLimit: 30,
  unique: false,
};

/** @type {Record<"undo" | "redo", Pick<State, "work" | "run" | "results">[]>} */
const history = { undo: [], redo: [] };
/** @type {(() => void)[]} */
const listeners = [];
/** @type {unknown} */
let lastStroke;

export const isStack = () => state.work.command === "stack";

/** @type {(work: Work, command: string) => Puzzle} */
const puzzleFor = (work, command) => (command === "stack" ? work.onPicture : work.onBoard);

/** The puzzle on show. */
export const puzzle = () => puzzleFor(state.work, state.work.command);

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
  const tools = puzzle().lettered
    ? ["write", "erase"]
    : isStack()
      ? ["line", "sheet", "erase"]
      : ["obstacle", "optional", "pin", "write", "erase"];
  if (!tools.includes(state.tool)) state.tool = /** @type {State["tool"]} */ (tools[0]);
  listeners.forEach((listener) => listener());
}

/**
 * A search as if it were stopped now.
 * @type {(run: Run | null) => Run | null}
 */
function stopped(run) {
  if (!run || run.done) return run;
  const answer = run.answer && { ...run.answer, stopped_by: "cancelled" };
  return answer ? { ...run, id: undefined, done: true, answer } : null;
}

/** The work with its results. */
export const snapshot = () => ({
  work: state.work,
  run: stopped(state.run),
  results: state.results,
});

/**
 * What is left of a packing after an edit, if it would take time to find again.
 * @type {(run: Run | null | undefined, before: Puzzle, after: Puzzle) => Run | null}
 */
function surviving(run, before, after) {
  if (!run?.answer || after.room || (run.answer.status !== "feasible" && run.seconds < 1))
    return null;
  const shapes = new Map(before.pieces.map(({ name, shape }) => [name, shape]));
  const kept = new Set(
    after.pieces.filter(({ name, shape }) => shapes.get(name) === shape).map((it) => it.name),
  );
  const placements = chosenSolution(run).filter(
    ({ piece, cells = [] }) =>
      kept.has(piece) &&
      cells.every((cell) => ".?".includes(markAt(after.board, toCell(cell)) ?? "#")),
  );
  const answer = { ...run.answer, placements, alternatives: undefined };
  return placements.length ? { ...run, answer, index: 0, stale: true, verdict: undefined } : null;
}

/**
 * Makes a change that undo takes back.
 * @param {Partial<State>} change
 * @param {object} [stroke] changes of one stroke are undone together
 */
export function step(change, stroke) {
  if (!stroke || stroke !== lastStroke) {
    history.undo = [...history.undo.slice(1 - UNDO_STEPS), snapshot()];
  }
  history.redo = [];
  lastStroke = stroke;
  update(change);
}

/**
 * Changes the work. Each question keeps its result while its puzzle stays as it is.
 * @param {Partial<Work>} change
 * @param {{ stroke?: object, run?: State["run"] }} how `run` is a result to show instead
 */
export function changeWork(change, { stroke, run } = {}) {
  const [work, results] = [{ ...state.work, ...change }, { ...state.results }];
  results[state.work.command] = stopped(state.run);
  for (const command of /** @type {Command[]} */ (Object.keys(results))) {
    const [before, after] = [puzzleFor(state.work, command), puzzleFor(work, command)];
    if (before !== after)
      results[command] = command === "pack" ? surviving(results.pack, before, after) : null;
  }
  step(
    {
      work,
      run: run ?? results[work.command] ?? null,
      results: { ...results, [work.command]: null },
    },
    stroke,
  );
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
  const run = stopped(chosenSolution(state.run).length ? state.run : null);
  const key = (/** @type {{ piece: string, cells?: number[][] }} */ it) =>
    `${it.piece} ${it.cells?.map(toCell)}`;
  const [added, solution] = [
    pins.length - puzzle().pins.length,
    new Set(chosenSolution(run).map(key)),
  ];
  // To pin a piece that a hint has shown leaves the solution good, and shows no further one.
  const revealed = run && run.revealed !== null ? Math.max(0, run.revealed - added) : null;
  const stale =
    Boolean(run?.stale) ||
    revealed === null ||
    added < 0 ||
    !pins.every((pin) => solution.has(key(pin)));
  edit({ pins }, { run: run && { ...run, revealed, stale, verdict: undefined } });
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
