// The page's one state, with undo.

/** @import { Answer, Command, Piece, Placement, Puzzle, Run, Slot, Snapshot, State, Work } from "./types.js" */
import { withBonusFor } from "./bonus.js";
import { blankEdges } from "./edges.js";
import { toCell } from "./grid-file.js";
import { filled, markAt } from "./grid.js";
import { isWithin } from "./puzzle-file.js";
import { chosenSolution } from "./scene.js";

const UNDO_STEPS = 200;
/** @type {Command[]} */
const COMMANDS = ["pack", "tile", "count", "fit", "apart", "stack"];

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
  zone: "zone",
  asList: false,
  inSpace: false,
  held: 0,
  turn: 0,
  timeLimit: 30,
  unique: false,
};

/** @type {Record<"undo" | "redo", Snapshot[]>} */
const history = { undo: [], redo: [] };
/** @type {(() => void)[]} */
const listeners = [];
/** @type {unknown} */
let lastStroke;

export const isStack = () => state.work.command === "stack";

/** @type {(command: string) => Slot} */
export const slotFor = (command) => (command === "stack" ? "onPicture" : "onBoard");

/** @type {(work: Work, command: string) => Puzzle} */
const puzzleFor = (work, command) => work[slotFor(command)];

/** @type {(one: unknown, other: unknown) => boolean} */
export const isSame = (one, other) => isWithin(one, other) && isWithin(other, one);

/** The puzzle on show. */
export const puzzle = () => puzzleFor(state.work, state.work.command);

/** The piece that the pin and sheet tools place. */
export const heldPiece = () => puzzle().pieces.at(Math.min(state.held, puzzle().pieces.length - 1));

/** The library's reading of the puzzle of boxes on show, once that has come. */
export function currentReading() {
  const { reading, work } = state;
  return reading?.puzzle === puzzle() && reading.command === work.command ? reading : undefined;
}

/** What the last search, or else the library's reading, has found wrong with the puzzle. */
export function currentFault() {
  const { run } = state;
  return run?.error ? run : !run || run.stale ? currentReading()?.fault : undefined;
}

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
      : ["obstacle", "optional", "zone", "pin", "write", "erase"];
  if (!tools.includes(state.tool)) state.tool = /** @type {State["tool"]} */ (tools[0]);
  listeners.forEach((listener) => listener());
}

/** @type {(answer: Answer | undefined) => boolean} */
const isKnown = (answer) => answer !== undefined && answer.status !== "unknown";

/**
 * By how much the value of one answer beats that of another; 0 if either has none.
 * @type {(one: Answer | undefined, other: Answer | undefined) => number}
 */
export function lead(one, other) {
  const [own, others] = [one, other].map(
    (answer) => answer?.value ?? answer?.size?.reduce((product, side) => product * side) ?? NaN,
  );
  return (state.work.command === "pack" ? own - others : others - own) || 0;
}

/**
 * Whether a search has ended with less than was known before it.
 * @type {(ended: Run, before: Run) => boolean}
 */
function fallsShort(ended, before) {
  const [answer, known] = [ended.answer, before.answer];
  if (isKnown(ended.count) && !ended.isChecking) return false;
  if (!isKnown(answer) || (isKnown(before.count) && !ended.isChecking)) return true;
  if (before.stale) return answer?.status === "feasible" && !answer.placements?.length;
  if (lead(answer, known) !== 0) return lead(answer, known) < 0;
  if (before.isUnchecked) return false;
  const gap = (/** @type {Answer | undefined} */ it) =>
    Math.abs((it?.bound ?? 0) - (it?.value ?? 0));
  return gap(answer) > gap(known) || Boolean(answer?.stopped_by && !known?.stopped_by);
}

/**
 * A search that has ended, or else the better result that was on show when it began.
 * @type {(run: Run) => Run}
 */
export function bestOf({ before, ...ended }) {
  if (!before || !fallsShort(ended, before)) return { ...ended, isChecking: undefined };
  // A verdict on a worse answer says nothing of this one.
  const verdict = lead(ended.answer, before.answer) === 0 ? ended.verdict : undefined;
  const { error, key, piece, path } = ended;
  return { ...before, error, key, piece, path, verdict: verdict ?? before.verdict };
}

/**
 * A search as if it were stopped now.
 * @type {(run: Run | null) => Run | null}
 */
function stopped(run) {
  if (!run || run.done) return run;
  if (!run.answer || run.answer === run.before?.answer) return run.before ?? null;
  const answer = { ...run.answer, stopped_by: "cancelled" };
  return bestOf({ ...run, id: undefined, done: true, answer });
}

/**
 * The work with its results.
 * @returns {Snapshot}
 */
export const snapshot = () => ({
  work: state.work,
  run: stopped(state.run),
  results: state.results,
});

/**
 * The result of each question, the one on show among them.
 * @type {(snapshot: Snapshot) => State["results"]}
 */
export const resultsOf = ({ work, run, results }) => ({ ...results, [work.command]: run });

/**
 * A result without the error of its last search, if it has anything else to show.
 * @type {(run: Run | null | undefined) => Run | undefined}
 */
export const worthKeeping = (run) =>
  run && (isKnown(run.answer) || isKnown(run.count)) ? { ...run, error: undefined } : undefined;

/**
 * What is left of a packing after an edit, if it would take time to find again.
 * @type {(run: Run | null | undefined, before: Puzzle, after: Puzzle) => Run | null}
 */
function surviving(run, before, after) {
  if (!run?.answer || run.answer.boards) return null;
  if (run.answer.status !== "feasible" && run.seconds < 1 && !run.isFromFile) return null;
  if (!isSame(before.room, after.room)) return null;
  const earlier = new Map(before.pieces.map((piece) => [piece.name, piece]));
  const isUnchanged = (/** @type {Piece} */ { name, shape, size }) =>
    earlier.get(name)?.shape === shape && earlier.get(name)?.size === size;
  const stock = new Map(
    after.pieces.filter(isUnchanged).map(({ name, count }) => [name, count ?? Infinity]),
  );
  const isFree = (/** @type {number[]} */ cell) =>
    ".?".includes(markAt(after.board, toCell(cell)) ?? "#");
  const placements = chosenSolution(run).filter(({ piece, cells = [] }) => {
    const left = stock.get(piece) ?? 0;
    return left > 0 && (after.room || cells.every(isFree)) && stock.set(piece, left - 1);
  });
  const answer = { ...run.answer, placements, alternatives: undefined };
  return placements.length
    ? { ...run, answer, index: 0, stale: true, verdict: undefined, error: undefined }
    : null;
}

/**
 * The latest result that undo holds for this very puzzle, as after an edit and its opposite.
 * @type {(command: Command, puzzle: Puzzle) => Run | undefined}
 */
function pastResult(command, puzzle) {
  const bare = (/** @type {Puzzle} */ it) => ({ ...it, example: undefined });
  for (const past of [snapshot(), ...history.undo.toReversed()]) {
    const run = worthKeeping(resultsOf(past)[command]);
    if (run && !run.stale && isSame(bare(puzzleFor(past.work, command)), bare(puzzle))) return run;
  }
  return undefined;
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
 * Notes the work as it is, and gives a function that goes back there and leaves nothing to redo.
 * @returns {() => void}
 */
export function checkpoint() {
  const [noted, { undo, redo }] = [snapshot(), history];
  return () => {
    if (state.work === noted.work) return;
    Object.assign(history, { undo, redo });
    update(noted);
  };
}

/**
 * Changes the work. Each question keeps its result while its puzzle stays as it is.
 * @param {Partial<Work>} change
 * @param {{ stroke?: object, results?: State["results"] }} how `results` are for the new work
 */
export function changeWork(change, { stroke, results: given } = {}) {
  const [work, results] = [{ ...state.work, ...change }, resultsOf(snapshot())];
  if (!isStack()) work.boardCommand = state.work.command;
  for (const command of COMMANDS) {
    const [before, after] = [puzzleFor(state.work, command), puzzleFor(work, command)];
    if (before !== after) {
      const left = command === "pack" ? surviving(results.pack, before, after) : null;
      const past = pastResult(command, after) ?? null;
      results[command] = chosenSolution(left).length > chosenSolution(past).length ? left : past;
    }
    results[command] = given?.[command] ?? results[command];
  }
  const run = results[work.command] ?? null;
  step({ work, run, results: { ...results, [work.command]: null } }, stroke);
}

/**
 * Changes the puzzle on show.
 * @param {Partial<Puzzle>} change
 * @param {Parameters<typeof changeWork>[1]} [how]
 */
export function edit(change, how) {
  changeWork(
    { [slotFor(state.work.command)]: { ...puzzle(), ...change, example: undefined } },
    how,
  );
}

/**
 * Gives a piece another name, in its pins, its rules and every result too.
 * @param {number} index
 * @param {string} name which no other piece has
 */
export function renamePiece(index, name) {
  const { pieces, pins, keys } = puzzle();
  const old = pieces[index].name;
  if (name === old) return;
  // Proofs and verdicts hold the old name in forms of their own. Check makes them again.
  const dropped = ["certificate", "proof", "ruled_out", "verdict", "viewed"];
  const newName = (/** @type {unknown} */ piece) => (piece === old ? name : piece);
  const renamed = (/** @type {unknown} */ data) =>
    JSON.parse(JSON.stringify(data), (key, value) => {
      if (key === "left_out")
        return Object.fromEntries(Object.entries(value).map(([piece, n]) => [newName(piece), n]));
      return dropped.includes(key) ? undefined : key === "piece" ? newName(value) : value;
    });
  const named = withBonusFor(pieces.with(index, { ...pieces[index], name }), old, name);
  const results = Object.entries(resultsOf(snapshot())).filter(
    ([command, run]) =>
      slotFor(command) === slotFor(state.work.command) && worthKeeping(run) && !run?.answer?.reason,
  );
  edit(
    { pieces: named, pins: renamed(pins), keys: renamed(keys) },
    { results: Object.fromEntries(results.map(([key, run]) => [key, renamed(worthKeeping(run))])) },
  );
}

/**
 * Changes some keys of a piece.
 * @type {(index: number, change: Partial<Piece>) => void}
 */
export function editPiece(index, change) {
  const { pieces } = puzzle();
  edit({ pieces: pieces.with(index, { ...pieces[index], ...change }) });
}

/**
 * Takes a piece out, with its pins and the bonuses for it.
 * @param {number} index
 */
export function removePiece(index) {
  const { pieces, pins } = puzzle();
  const { name } = pieces[index];
  edit({
    pieces: withBonusFor(pieces.toSpliced(index, 1), name, undefined),
    pins: pins.filter((pin) => pin.piece !== name),
  });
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
  const kept = run && { ...run, revealed, stale, verdict: undefined, error: undefined };
  edit({ pins }, { results: { [state.work.command]: kept } });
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
