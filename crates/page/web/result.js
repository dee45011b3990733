// The question, the Solve button, and the result with the ways to look through it.

/** @import { Command, Run } from "./types.js" */
import { button, byId, element, radios, toast } from "./dom.js";
import { jobOf, kindOf, usesBoard } from "./puzzle-file.js";
import { isAwaited } from "./reading.js";
import { chosenSolution, solutionsOf } from "./scene.js";
import { solve, stop, updateRun } from "./solver.js";
import { changeWork, currentFault, isStack, puzzle, state, step, watch } from "./store.js";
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

/** @type {(...how: Parameters<typeof solve>) => void} */
function begin(start, how) {
  // What is shown must be what is solved.
  const fields = [...document.querySelectorAll("#app input")].filter(
    (it) => it instanceof HTMLInputElement,
  );
  if (!fields.every((field) => !field.offsetParent || field.reportValidity())) return;
  if (puzzle().pieces.length > 0 || puzzle().keys.sheet_shape) void solve(start, how);
  else toast(`Add a ${isStack() ? "sheet" : "piece"} first.`);
}

/** Hides all of a solution but one piece, or shows one piece more. */
function hint() {
  const run = freshRun();
  if (isRunning()) updateRun({ revealed: state.run?.revealed ?? 1 });
  else if (run)
    step({ run: { ...run, revealed: Math.min((run.revealed ?? 0) + 1, looseCount(run)) } });
  else begin({ revealed: 1 });
}

/** The finished answer, with the solution on show as its only one. */
export function shownAnswer() {
  const { run } = state;
  if (!run?.done || run.stale || !run.answer) return undefined;
  const lone = run.answer.alternatives && { alternatives: undefined, exhaustive: undefined };
  return { ...run.answer, placements: chosenSolution(run), ...lone };
}

/** @param {Run} run */
function mayHaveMore(run) {
  const isPacking = state.work.command === "pack" && !puzzle().room && !run.answer?.boards;
  const settled =
    (isPacking && run.answer?.status === "optimal") || run.answer?.status === "solved";
  const allCame = solutionsOf(run.answer).length >= run.asked;
  return Boolean(run.done) && settled && !run.isUnchecked && allCame && run.asked < mostSolutions();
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
  element("hinting").hidden = !run || !stepping || run.revealed === null || Boolean(puzzle().room);
  if (!run) return;

  const found = solutionsOf(run.answer).length;
  const index = Math.min(run.index, found - 1);
  // Only a list of tilings that ran to its end is known to be all of them.
  const isAll = state.work.command === "tile" && found < run.asked && !run.answer?.stopped_by;
  const total = run.asked === 1 ? "" : ` of ${found}${isAll ? "" : " or more"}`;
  element("solution").textContent = `Solution ${index + 1}${run.done ? total : "…"}`;
  button("previous").disabled = index === 0;
  button("next").disabled = Boolean(run.done) && index + 1 === found && !mayHaveMore(run);
  button("previous").onclick = () => updateRun({ index: index - 1 });

  const all = looseCount(run);
  const shown = Math.min(run.revealed ?? all, all);
  element("hinted").textContent = `${shown} of ${counted(all, "piece")} shown`;
}

function showResult() {
  const { run, work } = state;
  showSteps(freshRun());
  const words = describe(work.command, puzzle(), run, currentFault());
  const result = element("result");
  result.dataset.tone = words.tone ?? "";
  result.ariaBusy = String(isRunning() || isAwaited());
  result.classList.toggle("running", isRunning());
  element("headline").textContent = words.headline;
  element("badge").textContent = words.badge ?? "";
  element("detail").textContent = words.detail;
  // The pieces that a hint still hides are not given away.
  const isHint = !element("hinting").hidden;
  element("notes").textContent = isHint ? "" : (words.lines?.join(" ") ?? "");
  button("solve").textContent = isRunning() ? "Stop" : work.command === "count" ? "Count" : "Solve";
  button("solve").classList.toggle("stop", isRunning());

  button("shuffle").hidden = Boolean(puzzle().keys.minimize);
  button("check").hidden =
    work.command === "count" ||
    Boolean(run?.verdict) ||
    (shownAnswer()?.status ?? "unknown") === "unknown";

  const meter = byId("meter", HTMLProgressElement);
  const [value, bound] = [run?.value ?? NaN, run?.bound ?? NaN];
  const share = run?.fraction ?? Math.min(value, bound) / Math.max(value, bound);
  if (Number.isFinite(share)) meter.value = share;
  else meter.removeAttribute("value");
}

export function setUpResult() {
  for (const radio of radios("command")) {
    radio.onchange = () => changeWork({ command: /** @type {Command} */ (radio.value) });
  }
  button("solve").onclick = () => (isRunning() ? stop() : begin());
  button("solve-below").onclick = () => {
    element("stage").scrollIntoView();
    if (!isRunning()) begin();
  };
  button("hint").onclick = hint;
  button("shuffle").onclick = () =>
    begin({}, { settings: { random: true, seed: crypto.getRandomValues(new Uint32Array(1))[0] } });
  button("check").onclick = () => begin({}, { check: shownAnswer() });
  button("next").onclick = nextSolution;
  button("reveal").onclick = () => updateRun({ revealed: null });
  // A stroke clears the result, and the board must not move up under it.
  const outcome = element("outcome");
  element("board").onpointerdown = () => (outcome.style.height = `${outcome.offsetHeight}px`);
  for (const end of ["click", "pointercancel"])
    addEventListener(end, () => (outcome.style.height = ""));
  watch(() => {
    Object.assign(document.body.dataset, {
      command: state.work.command,
      kind: kindOf(puzzle()),
      job: jobOf(puzzle()),
      ground: usesBoard(puzzle(), state.work.command),
    });
    radios("command").forEach((radio) => (radio.checked = radio.value === state.work.command));
    showResult();
  });
}
