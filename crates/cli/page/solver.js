// Starts, follows and stops the page's one search.

/** @import { Answer, FilePlacement, Run } from "./types.js" */
import * as api from "./api.js";
import { messageOf } from "./dom.js";
import { toFile } from "./puzzle-file.js";
import { copiesOnShow, solutionsOf } from "./scene.js";
import { puzzle, state, step, update, watch } from "./store.js";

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
  const copies = copiesOnShow(puzzle(), { ...state.run, revealed: null });
  return copies.map(({ piece, cells, at, size }) =>
    cells.length ? { piece, cells } : { piece, at, size },
  );
}

/** @type {(known: Answer | undefined, news: Answer) => Answer} */
const noWorse = (known, news) =>
  news.status === "unknown" && known ? { ...known, stopped_by: news.stopped_by } : news;

/**
 * Solves the puzzle on show.
 * @param {Partial<Run>} start for a hint or for more solutions
 * @param {{ check?: Answer, isStep?: boolean }} how an answer to verify; whether undo takes this back
 */
export async function solve(start = {}, { check, isStep = true } = {}) {
  const mine = { id: Math.random(), connection: new AbortController(), stopping: false };
  const [{ signal }, packing] = [mine.connection, packingOnShow()];
  const earlier = (packing || check) && !state.run?.stale ? state.run?.answer : undefined;
  search?.connection.abort();
  search = mine;
  const run = {
    id: mine.id,
    seconds: 0,
    asked: 1,
    index: 0,
    revealed: null,
    stale: false,
    answer: earlier,
    ...start,
  };
  (isStep ? step : update)({ run });

  const began = performance.now();
  const report = (/** @type {Partial<Run>} */ news) => {
    if (signal.aborted || state.run?.done) return;
    if (news.answer)
      news.answer = start.answer
        ? joined(start.answer, news.answer)
        : noWorse(state.run?.answer, news.answer);
    updateRun({ ...news, seconds: (performance.now() - began) / 1000 });
    if (news.job !== undefined && mine.stopping) stop();
  };
  const clock = setInterval(report, 250, {});
  const request = {
    command: state.work.command,
    puzzle: toFile(puzzle(), state.work.command),
    start: packing,
    check,
    time_limit: state.timeLimit,
    unique: state.unique && state.work.command === "count",
    solutions: start.asked ?? 1,
  };
  try {
    await api.solve(request, signal, report);
    report({ done: true, error: "The search ended without an answer." });
  } catch (error) {
    report({ done: true, error: messageOf(error) });
  }
  clearInterval(clock);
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
