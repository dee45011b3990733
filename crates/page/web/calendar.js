// A board whose labels are months and days is a calendar, on which a date is picked by its labels.

/** @import { Grid } from "./types.js" */
import { pinsOn } from "./brushes.js";
import { element, make } from "./dom.js";
import { cellAt, openMark, withMark } from "./grid.js";
import { cached } from "./memory.js";
import { edit, puzzle, watch } from "./store.js";

/** Each part of a date: how its labels start, and which of them a date has. */
const PARTS = [
  {
    title: "Month",
    starts: "jan feb mar apr may jun jul aug sep oct nov dec".split(" "),
    of: (/** @type {Date} */ it) => it.getMonth(),
  },
  {
    title: "Day",
    starts: Array.from({ length: 31 }, (_, at) => String(at + 1)),
    of: (/** @type {Date} */ it) => it.getDate() - 1,
  },
  {
    title: "Weekday",
    starts: "sun mon tue wed thu fri sat".split(" "),
    of: (/** @type {Date} */ it) => it.getDay(),
  },
];
/** A larger board is no calendar. */
const MOST_CELLS = 200;

/**
 * The parts of a date that a board has every label for, each with the places of those labels.
 * @param {Grid} board
 */
function partsOf({ labels = [] }) {
  const words = labels.length > MOST_CELLS ? [] : labels.map((it) => it.slice(0, 3).toLowerCase());
  const found = PARTS.map((part) => ({
    ...part,
    places: part.starts.map((it) => words.indexOf(it)),
  }));
  const whole = found.filter(({ places }) => !places.includes(-1));
  return whole[0]?.title === "Month" ? whole : [];
}

/** @type {(board: Grid) => boolean} */
export const isCalendar = (board) => partsOf(board).length > 0;

/**
 * Closes one of some places, and opens the others.
 * @type {(board: Grid, places: number[], chosen: number) => Grid}
 */
const withClosed = (board, places, chosen) =>
  places.reduce((sum, at) => {
    const mark = at === chosen ? "#" : board.marks[at] === "#" ? openMark(board) : board.marks[at];
    return withMark(sum, cellAt(board.size, at), mark);
  }, board);

/** @type {(board: Grid) => Grid} */
export const onToday = (board) =>
  partsOf(board).reduce(
    (sum, { places, of }) => withClosed(sum, places, places[of(new Date())]),
    board,
  );

export function setUpCalendar() {
  const menus = cached(
    () => [puzzle().board.labels],
    () => {
      const { board } = puzzle();
      const made = partsOf(board).map(({ title, places }) => {
        const options = places.map((at) => new Option(board.labels?.[at], String(at)));
        const menu = make("select", {}, new Option("Any", "-1"), ...options);
        menu.onchange = () => {
          const board = withClosed(puzzle().board, places, Number(menu.value));
          edit({ board, pins: pinsOn(board) });
        };
        return { menu, places, label: make("label", {}, title, menu) };
      });
      element("date").replaceChildren(...made.map(({ label }) => label));
      return made;
    },
  );
  watch(() => {
    for (const { menu, places } of menus()) {
      menu.value = String(places.find((at) => puzzle().board.marks[at] === "#") ?? -1);
    }
    element("date").hidden = menus().length === 0;
  });
}
