// Putting another puzzle on the page, and bringing back those that were replaced.

/** @import { Command, EarlierWork, Opened, Puzzle, State, Work } from "./types.js" */
import { make, select, toast } from "./dom.js";
import { fromFile, usesBoard } from "./puzzle-file.js";
import { earlierWork, keepAsEarlier, watchEarlier } from "./storage.js";
import { changeWork, checkpoint, isStack, slotFor, state } from "./store.js";
import { counted } from "./wording.js";

/** What the user is told of the puzzle that another has replaced. */
const WHEREABOUTS = {
  kept: "The one before is under “Earlier work”.",
  example: "",
  "no room":
    "The browser has no room for the one before: Undo brings it back until the next reload.",
};

/** @type {(opened: Pick<Opened, "puzzle" | "is_told">) => boolean} */
export const isBare = ({ puzzle: file, is_told }) => !file.piece && !file.sheet_shape && !is_told;

/**
 * The part of the work that an opened puzzle replaces.
 * @param {Opened} given
 * @param {Partial<Puzzle>} more
 * @returns {Partial<Work> & { command: Command }}
 */
export function workFor(given, more = {}) {
  const { command, puzzle: file, title: example, has_height, is_verbatim } = given;
  const [key, read] = [slotFor(command), fromFile(file, is_verbatim)];
  const fewest = command === "fit" ? !file.fit : undefined;
  const opened = { ...read, hasHeight: read.room && has_height, fewest, example, ...more };
  if (!isBare(given)) return { command, [key]: opened };
  // A bare drawing takes over the pieces that are there, with their question.
  const { pieces, board, room } = state.work[key];
  const stays = command !== "stack" && !isStack() && usesBoard(opened, state.work.command);
  const suit = board.lattice === opened.board.lattice && !room === !opened.room;
  return {
    command: stays ? state.work.command : command,
    [key]: { ...opened, pieces: suit ? pieces : [] },
  };
}

/**
 * Shows another puzzle, and keeps the one that it replaces as earlier work.
 * @param {Partial<Work> & { command: Command }} change
 * @param {State["results"]} [results] for the new puzzle
 * @returns {string} a sentence on where the old one is, if it was the user's own
 */
export function replaceWork(change, results) {
  const [whereabouts, takeBack] = [keepAsEarlier(slotFor(change.command)), checkpoint()];
  try {
    changeWork(change, { results });
  } catch (error) {
    // A puzzle that cannot be shown must not be stored, or it would stop every later visit.
    takeBack();
    throw error;
  }
  return WHEREABOUTS[whereabouts];
}

/** @param {EarlierWork} earlier */
const bringBack = ({ command, puzzle, results }) =>
  replaceWork({ command, [slotFor(command)]: puzzle }, results);

/**
 * Shows the user's latest puzzle of some sort, and says whether there was one.
 * @param {(puzzle: Puzzle) => boolean} suits
 */
export function goBackTo(suits) {
  const other = isStack() ? (state.work.boardCommand ?? "pack") : "stack";
  const waiting = state.work[slotFor(other)];
  if (suits(waiting) && !waiting.example) {
    changeWork({ command: other });
    return true;
  }
  const earlier = earlierWork().find((it) => suits(it.puzzle));
  if (earlier) bringBack(earlier);
  return earlier !== undefined;
}

/** @param {EarlierWork} earlier */
function describeEarlier({ time, command, puzzle }) {
  const { keys, room, board, pieces } = puzzle;
  const sides = board.size.filter((side, axis) => axis < 2 || side > 1);
  const size = usesBoard(puzzle, command) ? (room?.size ?? sides.join("x")) : "To fit";
  const stock = counted(pieces.length, command === "stack" ? "sheet" : room ? "row" : "piece");
  const when = new Date(time).toLocaleString("en", { dateStyle: "medium", timeStyle: "short" });
  return `${keys.title ?? size}, ${stock} · ${when}`;
}

export function setUpEarlierWork() {
  const menu = select("earlier");
  watchEarlier((list) => {
    menu.hidden = list.length === 0;
    menu.replaceChildren(
      make("option", { value: "", hidden: true, selected: true }, "Earlier work…"),
      ...list.map((earlier, at) => new Option(describeEarlier(earlier), String(at))),
    );
    menu.onchange = () => {
      const chosen = list[Number(menu.value)];
      menu.value = "";
      toast(bringBack(chosen));
    };
  });
}
