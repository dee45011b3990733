// A result in words.

/** @import { Command, Puzzle, Run } from "./types.js" */
import { chosenSolution, colouringOf } from "./scene.js";

/**
 * @typedef {object} Words
 * @property {string} headline
 * @property {string} detail
 * @property {string} [badge]
 * @property {"good" | "bad" | "open"} [tone]
 */

/** @type {Record<Command, Words>} */
const QUESTIONS = {
  pack: {
    headline: "How much fits?",
    detail: "Finds the most value that fits, with gaps allowed.",
  },
  tile: { headline: "Can it be covered?", detail: "Finds a way to cover every free cell." },
  count: { headline: "In how many ways?", detail: "Counts the ways to cover every free cell." },
  stack: { headline: "Which sheets drew this?", detail: "Finds the fewest that draw the picture." },
};

/** @type {Record<string, string>} */
const LIMITS = { time: "Time is up", memory: "Memory is full", cancelled: "Stopped" };

/** @param {number | string} number */
const figure = (number) => BigInt(number).toLocaleString("en");

/** @type {(number: number | string, noun: string) => string} */
export const counted = (number, noun) =>
  `${figure(number)} ${noun}${String(number) === "1" ? "" : "s"}`;

/** @param {(string | false | undefined)[]} parts */
const listed = (...parts) => parts.filter(Boolean).join("\u00a0· ");

/** @param {number} seconds */
const duration = (seconds) =>
  seconds < 0.9995 ? `${Math.round(seconds * 1000)}\u00a0ms` : `${seconds.toFixed(1)}\u00a0s`;

/**
 * Whether the answer stands: a search for further solutions does not change it.
 * @param {Run} run
 */
const isSettled = (run) => run.done || run.asked > 1;

/**
 * A packing or a stack beside its bound.
 * @param {Command} command
 * @param {Puzzle} puzzle
 * @param {Run} run
 * @param {number} value
 * @returns {Words}
 */
function scored(command, puzzle, run, value) {
  const bound = isSettled(run) ? run.answer?.bound : run.bound;
  const optimal = value === bound;
  const badge = optimal ? "Proved optimal" : "Best so far";
  const tone = optimal ? "good" : "open";
  if (command === "stack") {
    const limit = !optimal && bound !== undefined && `At least ${figure(bound)} are needed`;
    return { headline: counted(value, "sheet"), badge, tone, detail: listed(limit) };
  }
  const placements = chosenSolution(run);
  const free = puzzle.board.marks.replaceAll("#", "").length;
  const empty = placements.reduce((sum, { cells }) => sum - cells.length, free);
  const byArea = puzzle.keys.maximize === "area";
  const byNumber = !byArea && puzzle.pieces.every((piece) => piece.value === 1);
  const amount = byNumber ? counted(value, "piece") : `Value ${figure(value)}`;
  const detail = listed(
    !optimal && bound !== undefined && `At most ${figure(bound)}`,
    Boolean(puzzle.keys.symmetry) && "Among symmetric packings",
    !byNumber && counted(placements.length, "piece"),
    `${counted(empty, "cell")} empty`,
  );
  return { headline: byArea ? `${counted(value, "cell")} covered` : amount, badge, tone, detail };
}

/**
 * @param {Command} command
 * @param {Puzzle} puzzle
 * @param {Run} run
 * @returns {Words}
 */
function outcome(command, puzzle, run) {
  const { answer, count } = run;
  if (count?.count !== undefined) {
    const unique = count.unique !== undefined && `${figure(count.unique)} up to symmetry`;
    const shown = answer?.status === "solved" && count.count !== "1" && "One is shown";
    const detail = listed(unique, shown, count.reason ?? answer?.reason);
    return { headline: counted(count.count, "tiling"), badge: "Exact", tone: "good", detail };
  }
  if (answer?.status === "impossible") {
    const detail = listed(
      answer.reason,
      colouringOf(answer) && "The board shows each cell’s weight",
    );
    return { headline: "Impossible", badge: "Proved", tone: "bad", detail };
  }
  if (command === "count") {
    const seen = run.tilings && `At least ${counted(run.tilings, "tiling")}`;
    return { headline: run.done ? "Not counted to the end" : "Counting…", detail: listed(seen) };
  }
  if (answer?.status === "solved") {
    const detail = counted(chosenSolution(run).length, "piece");
    return { headline: "Covered", badge: "Solved", tone: "good", detail };
  }
  const value = isSettled(run) ? answer?.value : (run.value ?? answer?.value);
  if (value !== undefined) return scored(command, puzzle, run, value);
  return { headline: run.done ? "No answer yet" : "Searching…", detail: "" };
}

/**
 * @param {Command} command
 * @param {Puzzle} puzzle
 * @param {Run | null} run
 * @returns {Words}
 */
export function describe(command, puzzle, run) {
  if (run?.error) return { headline: "Not solved", badge: "Error", tone: "bad", detail: run.error };
  if (run?.stale || (!run && puzzle.pins.length > 0)) {
    const detail = "Solve again to place the rest round the pins.";
    return { headline: `${counted(puzzle.pins.length, "piece")} pinned`, detail };
  }
  if (!run) return QUESTIONS[command];
  const words = outcome(command, puzzle, run);
  const limit = run.done ? LIMITS[(run.count ?? run.answer)?.stopped_by ?? ""] : undefined;
  const time = limit ? `${limit} after ${duration(run.seconds)}` : duration(run.seconds);
  return { ...words, detail: listed(words.detail, time) };
}
