// Starts, follows and stops the page's one search.

/** @import { Answer, Command, FilePlacement, Report, Run } from "./types.js" */
import * as api from "./api.js";
import { toFile } from "./puzzle-file.js";
import { chosenSolution, copiesOnShow, solutionsOf } from "./scene.js";
import {
  bestOf,
  lead,
  puzzle,
  slotFor,
  snapshot,
  state,
  step,
  update,
  watch,
  worthKeeping,
} from "./store.js";

/** @type {{ id: number, connection: AbortController, stopping: boolean } | null} */
let search = null;

/** @param {Partial<Run>} change */
export function updateRun(change) {
  if (state.run) update({ run: { ...state.run, ...change } });
}

/**
 * The solutions that are known, in their order, and then the new ones of a further search.
 * @param {Answer} known
 * @param {Answer} further
 * @returns {Answer}
 */
function joined(known, further) {
  const key = (/** @type {FilePlacement[]} */ solution) =>
    String(solution.map((placed) => JSON.stringify(placed)).sort());
  const all = [
    ...solutionsOf(known),
    ...(further.value === known.value ? solutionsOf(further) : []),
  ];
  const distinct = new Map(
    all.filter((solution) => solution.length).map((solution) => [key(solution), solution]),
  );
  return {
    ...known,
    stopped_by: further.stopped_by,
    alternatives: [...distinct.values()].slice(1),
  };
}

/** The packing on show with the pins, if a search could go on from it. */
function packingOnShow() {
  if (state.work.command !== "pack" || !state.run?.answer?.placements?.length) return undefined;
  if (puzzle().room || state.run.answer.boards) return chosenSolution(state.run);
  const copies = copiesOnShow(puzzle(), { ...state.run, revealed: null });
  return copies.map(({ piece, cells, reach }) => ({ piece, cells, reach }));
}

/**
 * What a search shows once it has sent another answer.
 * @type {(run: Run, answer: Answer, extended: Answer | undefined) => Partial<Run>}
 */
function withAnswer({ answer: known, isChecking, before }, answer, extended) {
  if (extended) return { answer: joined(extended, answer) };
  if (!known) return { answer };
  if (answer.status === "unknown") return { answer: { ...known, stopped_by: answer.stopped_by } };
  if (!isChecking) return { answer };
  // A proof serves every solution of its value, so those on show stay.
  const { placements, alternatives, size } = before?.answer ?? known;
  const isAlike = lead(answer, before?.answer) === 0 && String(answer.size) === String(size);
  return isAlike && answer.placements?.length
    ? {
        answer: { ...answer, placements, alternatives },
        index: before?.index,
        asked: before?.asked,
      }
    : { answer, index: 0, asked: 1 };
}

/**
 * What a search shows once it has sent another line.
 * @type {(run: Run, news: Report, extended: Answer | undefined) => Run}
 */
function withNews(run, { answer, view, ...news }, extended) {
  const noFault = news.error && { key: undefined, piece: undefined, path: undefined };
  const next = { ...run, ...noFault, ...news, ...(news.verdict?.proved && { isUnchecked: false }) };
  if (!answer) return next;
  Object.assign(next, withAnswer(run, answer, extended));
  // The view speaks of the answer that was sent, and not of one that was put together here.
  if (next.answer !== answer || !view) return { ...next, viewed: undefined };
  const isColoured = answer.status === "impossible" && !run.isChecking && !answer.reason_cells;
  const colouring = isColoured ? answer.certificate : undefined;
  const weights = colouring?.cells.flat(2).map((weight) => weight / colouring.scale) ?? run.weights;
  return { ...next, weights, view, viewed: 0, limit: news.limit ?? view.summary?.limit };
}

/** After an answer, the page rests so many times as long as that took to draw, but no more than `LONGEST_REST` ms. */
const RESTS_PER_DRAWING = 3;
const LONGEST_REST = 4000;

/**
 * Holds back the answers of a search that come faster than the page can draw them, so that Stop still works.
 * @param {(news: Report) => void} report
 */
function paced(report) {
  /** @type {Report | undefined} */
  let held;
  let restsUntil = 0;
  return (/** @type {Report} */ news) => {
    const isLast = news.done;
    if (!isLast && (held || news.answer)) held = { ...held, ...news };
    const began = performance.now();
    if (held && (isLast || began >= restsUntil)) {
      report(held);
      [held, restsUntil] = [undefined, began + LONGEST_REST];
      // Only the frame after a drawing shows its cost.
      const rest = () => {
        const now = performance.now();
        restsUntil = now + Math.min(RESTS_PER_DRAWING * (now - began), LONGEST_REST);
      };
      requestAnimationFrame(() => requestAnimationFrame(rest));
      if (!isLast) return;
    }
    if (isLast || !held) report(news);
  };
}

/**
 * Solves the puzzle on show.
 * @param {Partial<Run>} start for a hint or for more solutions
 * @param {{ check?: Answer, isStep?: boolean, settings?: object }} how an answer to verify; whether
 * undo takes this back; further settings of the search
 */
export async function solve(start = {}, { check, isStep = true, settings } = {}) {
  const mine = { id: Math.random(), connection: new AbortController(), stopping: false };
  const [{ signal }, packing] = [mine.connection, packingOnShow()];
  const before = worthKeeping(snapshot().run);
  const staysOnShow = packing && !before?.stale && !before?.isUnchecked;
  search?.connection.abort();
  search = mine;
  const { answer, view: words, limit } = before ?? {};
  const view = check
    ? { ...before, done: false, job: undefined, isChecking: true }
    : { ...((staysOnShow || start.answer) && { answer, view: words, limit }), ...start };
  const blank = { seconds: 0, asked: 1, index: 0, revealed: null, stale: false };
  // A search for more solutions adds to what is known, and so cannot fall short of it.
  const run = { ...blank, ...view, id: mine.id, before: start.answer ? undefined : before };
  (isStep ? step : update)({ run });

  const began = performance.now();
  const report = (/** @type {Report} */ news) => {
    if (signal.aborted || !state.run || state.run.done) return;
    const seconds = run.seconds + (performance.now() - began) / 1000;
    const next = { ...withNews(state.run, news, start.answer), seconds };
    update({ run: next.done ? bestOf(next) : next });
    if (news.job !== undefined && mine.stopping) stop();
  };
  const hear = paced(report);
  const clock = setInterval(hear, 250, {});
  const request = {
    command: state.work.command,
    puzzle: toFile(puzzle(), state.work.command),
    start: packing,
    check,
    time_limit: state.timeLimit,
    unique: state.unique && state.work.command === "count",
    solutions: start.asked ?? 1,
    ...settings,
  };
  try {
    await api.solve(request, signal, hear);
    hear({ done: true, error: "The search ended without an answer." });
  } catch (error) {
    hear({ done: true, ...api.faultOf(error) });
  }
  clearInterval(clock);
}

/**
 * Has the verifier look at an answer for the puzzle on the page, with no time to prove its claims.
 * @param {Answer} answer
 * @param {Command} command
 * @returns {Promise<Run>} the result to show; the promise fails if the answer is not legal
 */
export async function runFromFile(answer, command) {
  /** @type {Report} */
  let last = {};
  const keys = toFile(state.work[slotFor(command)], command);
  const request = { command, puzzle: keys, check: answer, time_limit: 0 };
  await api.solve(request, new AbortController().signal, (report) => (last = report));
  if (!last.verdict?.accepted) throw new Error(last.verdict?.message ?? last.error);
  // With an answer of its own, the verdict speaks of that one.
  const isUnchecked = !last.verdict.proved || last.answer !== undefined;
  const asked = solutionsOf(answer).length || 1;
  const view = { seconds: 0, asked, index: 0, revealed: null, stale: false };
  return { ...view, done: true, answer, isUnchecked, isFromFile: true };
}

/** Asks for the best answer so far. A search that has no number yet is stopped once it has one. */
export function stop() {
  if (search) search.stopping = true;
  // If the program has gone, the search's own connection reports it.
  if (state.run?.job !== undefined) api.stop(state.run.job).catch(() => {});
}

watch(() => {
  if (search && search.id !== state.run?.id) search.connection.abort();
});
