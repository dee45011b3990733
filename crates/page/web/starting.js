// Where a user starts: the first screen, the tabs for what they have, and the examples.

/** @import { Job, Opened, Puzzle } from "./types.js" */
import { isCalendar, onToday } from "./calendar.js";
import { element, make, select, toast } from "./dom.js";
import { jobOf, kindOf } from "./puzzle-file.js";
import { goBackTo, replaceWork, workFor } from "./replacing.js";
import { solve } from "./solver.js";
import { puzzle, slotFor, state, watch } from "./store.js";

/** The example that each job and each kind of puzzle starts from. @type {Record<string, string>} */
const STARTERS = {
  pieces: "backpack",
  parts: "kitchen",
  load: "shipment",
  picture: "sheets",
  square: "backpack",
  hex: "hex-towns",
  triangle: "hexiamonds",
  balls: "ball-pyramid",
  lines: "sheets",
  letters: "windows",
};

/** @type {Opened[]} */
let examples = [];

/** @type {(example: Opened) => Puzzle} */
const puzzleOf = (example) => /** @type {Puzzle} */ (workFor(example)[slotFor(example.command)]);

/** @param {string} sort a job or a kind */
export const starterOf = (sort) =>
  examples.find(({ name }) => name === STARTERS[sort]) ?? examples[0];

/**
 * Shows an example, solved. A calendar is the user's to solve, and opens on today's date.
 * @param {Opened} example
 */
function load(example) {
  const { board } = puzzleOf(example);
  toast(replaceWork(workFor(example, { board: onToday(board) })));
  if (!isCalendar(board)) void solve({}, { isStep: false });
}

/** @type {(sort: string, sortOf: (puzzle: Puzzle) => string) => void} */
function turnTo(sort, sortOf) {
  if (!goBackTo((it) => sortOf(it) === sort)) load(starterOf(sort));
}

export const isWelcoming = () => !element("welcome").hidden;

/**
 * Shows the first screen until the user has chosen, opened or dropped something.
 * @param {() => void} then
 */
export function welcome(then) {
  const first = state.work;
  const show = (/** @type {boolean} */ isShown) => {
    element("welcome").hidden = !isShown;
    for (const id of ["main", "jobs", "save"]) element(id).hidden = isShown;
  };
  show(true);
  watch(() => {
    if (!isWelcoming() || state.work === first) return;
    const hadFocus = element("welcome").contains(document.activeElement);
    show(false);
    if (hadFocus) element("solve").focus();
    then();
  });
}

function setUpExamples() {
  const menu = select("examples");
  for (const tab of element("jobs").querySelectorAll("button")) {
    const options = examples.flatMap((example, index) =>
      jobOf(puzzleOf(example)) === tab.value ? [new Option(example.title, String(index))] : [],
    );
    menu.append(make("optgroup", { label: tab.title }, ...options));
  }
  menu.onchange = () => load(examples[Number(menu.value)]);
  watch(() => {
    const index = examples.findIndex(({ title }) => title === puzzle().example);
    menu.value = index < 0 || isWelcoming() ? "" : String(index);
  });
}

/** @param {Opened[]} offered */
export function setUpStarting(offered) {
  examples = offered;
  setUpExamples();
  for (const choice of document.querySelectorAll("#jobs button, #choices button")) {
    const job = /** @type {Job} */ (choice.getAttribute("value"));
    choice.addEventListener("click", () => {
      if (isWelcoming() || job !== jobOf(puzzle())) turnTo(job, jobOf);
    });
  }
  select("kind").onchange = () => turnTo(select("kind").value, kindOf);
  watch(() => {
    select("kind").value = kindOf(puzzle());
    for (const tab of element("jobs").querySelectorAll("button")) {
      tab.ariaCurrent = tab.value === jobOf(puzzle()) ? "page" : null;
    }
  });
}
