// An answer as a list, in place of its picture.

/** @import { Block, Box, FilledRoom } from "./types.js" */
import { earnedBy, signed } from "./bonus.js";
import { element, make } from "./dom.js";
import { cached } from "./memory.js";
import { chosenRooms } from "./on-show.js";
import { chosenSolution } from "./scene.js";
import { puzzle, state } from "./store.js";

/** A longer list belongs in a spreadsheet. */
const MOST_ROWS = 1000;

/** @type {(lengths: number[], between: string) => string} */
const joined = (lengths, between) => lengths.map((it) => Number(it.toPrecision(6))).join(between);

/** @param {Block} block */
export const placeOf = ({ at }) => `${joined(at, ", ")} ${state.run?.answer?.unit ?? ""}`.trim();

/** @type {(titles: string[], rows: (string | number)[][]) => HTMLElement} */
function table(titles, rows) {
  /** @type {(tag: "th" | "td", cells: (string | number)[]) => HTMLElement} */
  const row = (tag, cells) => make("tr", {}, ...cells.map((it) => make(tag, {}, String(it))));
  const body = make("tbody", {}, ...rows.map((cells) => row("td", cells)));
  return make("table", {}, make("thead", {}, row("th", titles)), body);
}

/**
 * A load lists its boxes in the order of loading. A sheet lists its parts, its cuts and its offcuts.
 * @type {(room: FilledRoom) => HTMLElement[]}
 */
function sectionOf({ title, size, boxes, cuts, offcuts }) {
  const [heading, shown] = [make("h3", {}, title), boxes.slice(0, MOST_ROWS)];
  if (size.length > 2) {
    const rows = shown.map((box, at) => [at + 1, box.name, joined(box.size, " x "), placeOf(box)]);
    return [heading, table(["No.", "Box", "As it lies", "First corner"], rows)];
  }
  /** @type {Map<string, Box[]>} */
  const kinds = new Map(boxes.map(({ name }) => [name, []]));
  boxes.forEach((box) => kinds.get(box.name)?.push(box));
  const rows = [...kinds].map(([name, copies]) => [name, copies[0].label ?? "", copies.length]);
  const steps = cuts.slice(0, MOST_ROWS).map(({ label = "" }) => make("li", {}, label));
  const left = offcuts.map(({ label }) => label).join(", ");
  return [
    heading,
    table(["Part", "Size", "Quantity"], rows.slice(0, MOST_ROWS)),
    ...(steps.length ? [make("ul", {}, ...steps)] : []),
    ...(left ? [make("p", {}, `Offcuts: ${left}.`)] : []),
  ];
}

/** @type {(rows: number) => HTMLElement[]} */
const noteOnRest = (rows) =>
  rows > MOST_ROWS ? [make("p", {}, "This is the start of the list. The CSV has it all.")] : [];

function listOfRooms() {
  let rows = 0;
  const rooms = chosenRooms().filter(
    ({ boxes }) => (rows += boxes.length) - boxes.length < MOST_ROWS,
  );
  return [...rooms.flatMap(sectionOf), ...noteOnRest(rows)];
}

/** Who earns what, and for whom. */
function listOfEarnings() {
  const solution = chosenSolution(state.run);
  const values = new Map(puzzle().pieces.map(({ name, value }) => [name, value]));
  const isByValue = puzzle().keys.maximize !== "area";
  const rows = solution.slice(0, MOST_ROWS).map((placement) => {
    const { piece, cells = [], earns = [] } = placement;
    const reasons = earns.map(({ from, bonus }) => `${signed(bonus)} for ${solution[from].piece}`);
    const value = isByValue ? (values.get(piece) ?? 0) : cells.length;
    return [
      piece,
      cells[0].join(", "),
      value,
      earns.length ? signed(earnedBy(placement) ?? 0) : "",
      reasons.join(", "),
    ];
  });
  return [
    table(["Piece", "Row, column", "Value", "Bonus", "Why"], rows),
    ...noteOnRest(solution.length),
  ];
}

/** Whether the answer has more to say in a list than its picture does. */
export function hasList() {
  const solution = state.run?.stale ? [] : chosenSolution(state.run);
  return puzzle().room ? solution.length > 0 : solution.some(({ earns }) => earns);
}

export const showList = cached(
  () => [chosenRooms()],
  () => element("list").replaceChildren(...(puzzle().room ? listOfRooms : listOfEarnings)()),
);
