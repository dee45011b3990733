// A result in words.

/** @import { Command, Puzzle, Run } from "./types.js" */
import { edgeIndex } from "./edges.js";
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
  fit: { headline: "How small a board?", detail: "Finds the smallest that holds the pieces." },
  apart: {
    headline: "Does it come apart?",
    detail: "Finds the assemblies that straight slides take apart.",
  },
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

/** @param {number} number */
const decimal = (number) => String(Number(number.toFixed(2)));

/**
 * A packing or a stack beside its bound.
 * @param {Command} command
 * @param {Puzzle} puzzle
 * @param {Run} run
 * @param {number} value
 * @returns {Words}
 */
function scored(command, puzzle, run, value) {
  const bound = isSettled(run) ? run.answer?.bound : (run.bound ?? run.answer?.bound);
  const optimal = value === bound;
  const badge = optimal ? "Proved optimal" : "Best so far";
  const tone = optimal ? "good" : "open";
  if (command !== "pack") {
    const limit =
      !optimal &&
      bound !== undefined &&
      `At least ${figure(bound)}${command === "stack" ? " are needed" : ""}`;
    const letters =
      puzzle.lettered &&
      `Bottom first: ${chosenSolution(run)
        .map((it) => it.letter)
        .join(" ")}`;
    const isCost = command === "tile" && puzzle.keys.minimize === "cost";
    const headline = isCost
      ? `Cost ${figure(value)}`
      : counted(value, command === "stack" ? "sheet" : "piece");
    return { headline, badge, tone, detail: listed(limit, letters) };
  }
  const placements = chosenSolution(run);
  const free = puzzle.board.marks.replace(/[# ]/g, "").length;
  const empty = placements.reduce((sum, { cells = [] }) => sum - cells.length, free);
  const byArea = puzzle.keys.maximize === "area";
  const byNumber =
    !byArea && !puzzle.board.values && puzzle.pieces.every((piece) => piece.value === 1);
  const amount = byNumber ? counted(value, "piece") : `Value ${figure(value)}`;
  const detail = listed(
    !optimal && bound !== undefined && `At most ${figure(bound)}`,
    Boolean(puzzle.keys.symmetry) && "Among symmetric packings",
    !byNumber && counted(placements.length, "piece"),
    !puzzle.room && `${counted(empty, "cell")} empty`,
  );
  return {
    headline: byArea && !puzzle.room ? `${counted(value, "cell")} covered` : amount,
    badge,
    tone,
    detail,
  };
}

/**
 * Why there is no answer, in the numbers that the board shows.
 * @type {(puzzle: Puzzle, run: Run) => string}
 */
function why(puzzle, { answer, count, blame }) {
  const colouring = colouringOf(puzzle, answer);
  if (colouring) {
    const { cells, others, needed } = colouring;
    const more = others ? `, and those of the pieces and gaps to ${decimal(others)}` : "";
    return `Every piece takes up as much weight as it covers cells, or more. The weights shown add up to ${decimal(cells)}${more}, and there are ${needed} cells to cover`;
  }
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
  if (answer?.size) {
    const isLeast = !answer.stopped_by;
    const detail = counted(chosenSolution(run).length, "piece");
    return {
      headline: answer.size.join(" × "),
      badge: isLeast ? "Proved smallest" : "Best so far",
      tone: isLeast ? "good" : "open",
      detail,
    };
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
  if (run?.error) {
    const kept = chosenSolution(run).length > 0 && "What was found before is kept";
    const detail = listed(run.error, kept);
    return { headline: "Not solved", badge: "Error", tone: "bad", detail };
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
  if (!run) return QUESTIONS[command];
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
