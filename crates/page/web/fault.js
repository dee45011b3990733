// Marks the field that an error is about, by the key, the piece and the path that the error names.

/** @import { Fault } from "./types.js" */
import { element } from "./dom.js";
import { currentFault, puzzle, state, watch } from "./store.js";

/** The fields that are not named after their keys. @type {Record<string, string>} */
const FIELD_NAMES = { min_count: "minCount", boards: "name", box: "fit-box", width: "fit-width" };

/**
 * The row or the card that holds the field.
 * @param {Fault} fault
 */
function scopeOf({ key = "", piece, path = [] }) {
  const { pieces, room, moreBoards = [] } = puzzle();
  const rowOf = (/** @type {string} */ id, /** @type {number} */ at) => element(id).children[at];
  if (key.startsWith("piece.")) {
    return rowOf(
      room ? "parts" : "pieces",
      pieces.findIndex(({ name }) => name === piece),
    );
  }
  if (!room || !key.startsWith("board")) return element("side");
  // Unless the user has solved, the rows with no size were not sent.
  const rowAt = (/** @type {{ size?: string }[]} */ rows, /** @type {unknown} */ at) =>
    rows.indexOf(
      rows.filter((it) => state.run?.error || it.size !== "" || it === room)[Number(at) || 0],
    );
  const board = rowAt([room, ...moreBoards], path[0] === "boards" && path[1]);
  const step = path.indexOf("obstacles");
  return step < 0 || board > 0
    ? rowOf("boards", board)
    : rowOf("obstacles", rowAt(room.obstacles ?? [], path[step + 1]));
}

/** @param {Fault} fault */
function fieldFor(fault) {
  const key = fault.key?.split(".").at(-1) ?? "";
  const name =
    key === "obstacles" ? String(fault.path?.findLast((it) => typeof it === "string")) : key;
  const wanted = FIELD_NAMES[name] ?? name;
  const fields = [...(scopeOf(fault)?.querySelectorAll("input, select") ?? [])];
  return fields
    .filter((field) => field instanceof HTMLElement)
    .find((field) => (field.getAttribute("name") ?? field.id) === wanted && field.offsetParent);
}

/** The fields must be up to date by then, so this is set up after them. */
export function setUpFault() {
  /** @type {HTMLElement | undefined} */
  let marked;
  let wasRunning = false;
  watch(() => {
    const [{ run }, fault] = [state, currentFault()];
    marked?.removeAttribute("aria-invalid");
    marked?.removeAttribute("aria-errormessage");
    marked = fault && fieldFor(fault);
    marked?.setAttribute("aria-invalid", "true");
    marked?.setAttribute("aria-errormessage", "detail");
    // An old error that Undo or a reload brings back leaves the focus where it is.
    if (wasRunning && run?.error) marked?.focus();
    wasRunning = Boolean(run && !run.done);
  });
}
