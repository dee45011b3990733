// Starts, follows and stops the page's one search.

/** @import { Answer, FilePlacement, Run, Work } from "./types.js" */
import * as api from "./api.js";
import { messageOf } from "./dom.js";
import { toFile } from "./puzzle-file.js";
import { solutionsOf } from "./scene.js";
import { puzzle, state, update, watch } from "./store.js";

/** @type {{ work: Work, connection: AbortController, stopping: boolean } | null} */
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

/**
 * Solves the puzzle on show.
 * @param {Partial<Run>} start for a hint or for more solutions
 */
export async function solve(start = {}) {
  search?.connection.abort();
  const mine = { work: state.work, connection: new AbortController(), stopping: false };
  const { signal } = mine.connection;
  search = mine;
  update({ run: { seconds: 0, asked: 1, index: 0, revealed: null, stale: false, ...start } });

  const began = performance.now();
  const report = (/** @type {Partial<Run>} */ news) => {
    if (signal.aborted || state.run?.done) return;
    if (start.answer && news.answer) news.answer = joined(start.answer, news.answer);
    updateRun({ ...news, seconds: (performance.now() - began) / 1000 });
    if (news.job !== undefined && mine.stopping) stop();
  };
  const clock = setInterval(report, 250, {});
  const request = {
    command: state.work.command,
    puzzle: toFile(puzzle()),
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
  if (search && search.work !== state.work) search.connection.abort();
});
