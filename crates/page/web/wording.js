// What stands above the picture: the question, or the library's words for the result with a badge.

/** @import { Command, Fault, Puzzle, Run } from "./types.js" */
import { edgeIndex } from "./edges.js";
import { usesBoard } from "./puzzle-file.js";
import { chosenSolution } from "./scene.js";

/**
 * @typedef {object} Words
 * @property {string} headline
 * @property {string} detail
 * @property {string[]} [lines]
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
  fit: { headline: "How small a board?", detail: "Finds the smallest that holds the pieces." },
  apart: {
    headline: "Does it come apart?",
    detail: "Finds the assemblies that straight slides take apart.",
  },
  stack: { headline: "Which sheets drew this?", detail: "Finds the fewest that draw the picture." },
};

/** @type {Words} */
const FEWEST = {
  headline: "How few will do?",
  detail: "Finds the fewest or cheapest that hold it all.",
};

/** @type {Record<string, string>} */
const LIMITS = { time: "Time is up", memory: "Memory is full", cancelled: "Stopped" };

/** @param {number | string} number */
const figure = (number) => BigInt(number).toLocaleString("en");

/** @type {(number: number | string, noun: string) => string} */
export const counted = (number, noun) =>
  `${figure(number)} ${noun}${String(number) === "1" ? "" : "s"}`;

/** @param {(string | false | null | undefined)[]} parts */
const listed = (...parts) => parts.filter(Boolean).join("\u00a0· ");

/** @param {number} seconds */
const duration = (seconds) =>
  seconds < 0.9995 ? `${Math.round(seconds * 1000)}\u00a0ms` : `${seconds.toFixed(1)}\u00a0s`;

/**
 * Whether the answer stands: a search for further solutions does not change it.
 * @param {Run} run
 */
const isSettled = (run) => run.done || run.asked > 1;

/** @type {(text: string | null | undefined) => string | undefined} */
const capital = (text) => text?.replace(/^./, (letter) => letter.toUpperCase());

/**
 * A packing, a tiling, a stack or a smallest board.
 * @type {(run: Run) => Words}
 */
function summarised(run) {
  const { answer, view, limit } = run;
  const { result = "", proviso, remarks = [], lines } = view?.summary ?? {};
  const bound = isSettled(run) ? answer?.bound : (run.bound ?? answer?.bound);
  const isScored = answer?.value !== undefined;
  const isBest = isScored ? answer.value === bound : !answer?.stopped_by;
  const proved = answer?.size ? "Proved smallest" : isScored ? "Proved optimal" : "Solved";
  const isOpen = !isBest && (isScored || Boolean(answer?.size));
  return {
    headline: result,
    badge: isOpen ? "Best so far" : proved,
    tone: isOpen ? "open" : "good",
    detail: listed(isOpen && capital(limit), capital(proviso), ...remarks),
    lines,
  };
}

/**
 * Why there is no answer: the library's reason, or the line of a picture that is to blame.
 * @type {(puzzle: Puzzle, run: Run) => string}
 */
function why(puzzle, { answer, count, blame }) {
  if (!blame) return answer?.reason ?? count?.reason ?? "";
  const [
    {
      cell: [row, column],
      side,
    },
  ] = blame;
  const line = `the red line ${side === "top" ? "above" : "left of"} row ${row}, column ${column}`;
  const isDrawn =
    puzzle.edges?.[edgeIndex(puzzle.board.size, { cell: [row, column, 0], side })] === "1";
  return `A stack draws the picture ${isDrawn ? "without" : "once it has"} ${line}`;
}

/**
 * @param {Command} command
 * @param {Puzzle} puzzle
 * @param {Run} run
 * @returns {Words}
 */
function outcome(command, puzzle, run) {
  const { answer, count } = run;
  if (count?.solutions !== undefined) {
    const assemblies = `${figure(count.assemblies ?? 0)} assembl${count.assemblies === "1" ? "y" : "ies"}`;
    const detail = listed(
      assemblies,
      answer?.level && `Level ${answer.level.join(".")}`,
      count.reason,
      "Only straight slides are tried",
    );
    return { headline: counted(count.solutions, "solution"), badge: "Exact", tone: "good", detail };
  }
  if (command === "apart") {
    const detail = listed(answer?.level && `The best so far has level ${answer.level.join(".")}`);
    return { headline: run.done ? "Not searched to the end" : "Searching…", detail };
  }
  if (count?.count !== undefined) {
    const unique = count.unique !== undefined && `${figure(count.unique)} up to symmetry`;
    const shown = answer?.status === "solved" && count.count !== "1" && "One is shown";
    const detail = listed(unique, shown, count.count === "0" && why(puzzle, run));
    return { headline: counted(count.count, "tiling"), badge: "Exact", tone: "good", detail };
  }
  if (answer?.status === "impossible") {
    const detail = why(puzzle, run);
    return { headline: "Impossible", badge: "Proved", tone: "bad", detail };
  }
  if (command === "count") {
    const seen = run.tilings && `At least ${counted(run.tilings, "tiling")}`;
    return { headline: run.done ? "Not counted to the end" : "Counting…", detail: listed(seen) };
  }
  if (answer && answer.status !== "unknown") return summarised(run);
  const detail = listed(run.done ? answer?.reason : capital(run.limit));
  return { headline: run.done ? "No answer yet" : "Searching…", detail };
}

/** @param {Fault} fault */
const faultInWords = ({ error = "", piece }) =>
  piece && !error.includes(`"${piece}"`) ? `In “${piece}”: ${error}` : error;

/**
 * @param {Command} command
 * @param {Puzzle} puzzle
 * @param {Run | null} run
 * @param {Fault | undefined} fault
 * @returns {Words}
 */
export function describe(command, puzzle, run, fault) {
  if (fault) {
    const kept = chosenSolution(run).length > 0 && "What was found before is kept";
    const detail = listed(faultInWords(fault), kept);
    return {
      headline: run?.error ? "Not solved" : "Cannot be read",
      badge: "Error",
      tone: "bad",
      detail,
    };
  }
  if (run?.stale && !puzzle.pins.length && command === "pack") {
    return {
      headline: `${counted(chosenSolution(run).length, "piece")} kept`,
      detail: "Solve goes on from them.",
    };
  }
  if (run?.stale || (!run && puzzle.pins.length > 0)) {
    const detail = "Solve again to place the rest round the pins.";
    return { headline: `${counted(puzzle.pins.length, "piece")} pinned`, detail };
  }
  if (!run) return command === "fit" && usesBoard(puzzle, command) ? FEWEST : QUESTIONS[command];
  const words = outcome(command, puzzle, run);
  const limit = run.done ? LIMITS[(run.count ?? run.answer)?.stopped_by ?? ""] : undefined;
  const time = limit ? `${limit} after ${duration(run.seconds)}` : duration(run.seconds);
  if (!run.verdict && run.isUnchecked) {
    const detail = "From a file. It breaks no rule, and Check tests what else it claims.";
    return { headline: words.headline, badge: "Not checked", tone: "open", detail };
  }
  if (!run.verdict)
    return { ...words, detail: listed(words.detail, run.isFromFile ? "From a file" : time) };
  const { accepted, proved, message: detail } = run.verdict;
  if (!accepted) return { ...words, badge: "Rejected", tone: "bad", detail };
  if (!proved) return { ...words, badge: "Checked in part", tone: "open", detail };
  return words.badge === "Best so far"
    ? { ...words, badge: "Best so far, checked", detail }
    : { ...words, badge: "Proof checked", tone: "good", detail };
}
