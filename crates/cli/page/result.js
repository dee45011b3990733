// The question, the Solve button, and the result with the ways to look through it.

/** @import { Command, Run } from "./types.js" */
import { button, byId, element, input, radios, toast } from "./dom.js";
import { chosenSolution, solutionsOf } from "./scene.js";
import { solve, stop, updateRun } from "./solver.js";
import { changeWork, isStack, puzzle, state, watch } from "./store.js";
import { counted, describe } from "./wording.js";

/** A search for several solutions gives no more than this, nor more cells in all of them. */
const MOST_SOLUTIONS = 1000;
const MOST_CELLS = 2e6;

const mostSolutions = () =>
  Math.min(MOST_SOLUTIONS, Math.floor(MOST_CELLS / puzzle().board.marks.length));

const isRunning = () => state.run !== null && !state.run.done;

/** The result, if it has a solution to the puzzle as it stands. */
const freshRun = () => (state.run?.stale || !chosenSolution(state.run).length ? null : state.run);

/** @param {Run} run */
const looseCount = (run) => chosenSolution(run).length - puzzle().pins.length;

/** @param {Partial<Run>} [start] */
function begin(start) {
  if (puzzle().pieces.length > 0) void solve(start);
  else toast(`Add a ${isStack() ? "sheet" : "piece"} first.`);
}

/** Hides all of a solution but one piece, or shows one piece more. */
function hint() {
  const run = freshRun();
  if (run) updateRun({ revealed: Math.min((run.revealed ?? 0) + 1, looseCount(run)) });
  else if (isRunning()) updateRun({ revealed: 1 });
  else begin({ revealed: 1 });
}

/** @param {Run} run */
function mayHaveMore(run) {
  const settled = run.answer?.status === "optimal" || run.answer?.status === "solved";
  const allCame = solutionsOf(run.answer).length >= run.asked;
  return Boolean(run.done) && settled && allCame && run.asked < mostSolutions();
}

function nextSolution() {
  const run = freshRun();
  if (!run) return;
  const [index, { answer, revealed }] = [run.index + 1, run];
  if (index < solutionsOf(answer).length) updateRun({ index });
  else if (run.done)
    begin({ index, answer, revealed, asked: Math.min(10 * run.asked, mostSolutions()) });
}

/** @param {Run | null} run */
function showSteps(run) {
  const stepping = state.work.command === "pack" || state.work.command === "tile";
  element("solutions").hidden = !run || !stepping || (run.asked === 1 && !mayHaveMore(run));
  element("hinting").hidden = !run || !stepping || run.revealed === null;
  element("peeling").hidden = !run || !isStack();
  if (!run) return;

  const found = solutionsOf(run.answer).length;
  const index = Math.min(run.index, found - 1);
  // Only a list of tilings that ran to its end is known to be all of them.
  const isAll = state.work.command === "tile" && found < run.asked && !run.answer?.stopped_by;
  const total = run.asked === 1 ? "" : ` of ${found}${isAll ? "" : " found"}`;
  element("solution").textContent = `Solution ${index + 1}${run.done ? total : "…"}`;
  button("previous").disabled = index === 0;
  button("next").disabled = Boolean(run.done) && index + 1 === found && !mayHaveMore(run);
  button("previous").onclick = () => updateRun({ index: index - 1 });

  const all = looseCount(run);
  const shown = Math.min(run.revealed ?? all, all);
  element("hinted").textContent = `${shown} of ${counted(all, "piece")} shown`;
  Object.assign(input("peel"), { max: all, value: shown });
  element("peeled").textContent = `${shown} of ${all}`;
}

function showResult() {
  const { run, work } = state;
  const words = describe(work.command, puzzle(), run);
  const result = element("result");
  result.dataset.tone = words.tone ?? "";
  result.ariaBusy = String(isRunning());
  element("headline").textContent = words.headline;
  element("badge").textContent = words.badge ?? "";
  element("detail").textContent = words.detail;
  button("solve").textContent = isRunning() ? "Stop" : work.command === "count" ? "Count" : "Solve";
  button("solve").classList.toggle("stop", isRunning());

  const meter = byId("meter", HTMLProgressElement);
  const [value, bound] = [run?.value ?? NaN, run?.bound ?? NaN];
  const share = run?.fraction ?? Math.min(value, bound) / Math.max(value, bound);
  if (Number.isFinite(share)) meter.value = share;
  else meter.removeAttribute("value");
  showSteps(freshRun());
}

export function setUpResult() {
  for (const radio of radios("command")) {
    radio.onchange = () => changeWork({ command: /** @type {Command} */ (radio.value) });
  }
  button("solve").onclick = () => (isRunning() ? stop() : begin());
  button("hint").onclick = hint;
  button("next").onclick = nextSolution;
  button("reveal").onclick = () => updateRun({ revealed: null });
  input("peel").oninput = () => updateRun({ revealed: input("peel").valueAsNumber });
  // A stroke clears the result, and the board must not move up under it.
  const outcome = element("outcome");
  element("board").onpointerdown = () => (outcome.style.height = `${outcome.offsetHeight}px`);
  for (const end of ["click", "pointercancel"])
    addEventListener(end, () => (outcome.style.height = ""));
  watch(() => {
    document.body.dataset.command = state.work.command;
    radios("command").forEach((radio) => (radio.checked = radio.value === state.work.command));
    showResult();
  });
}
