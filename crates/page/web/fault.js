// Marks the field that a search's error is about, by the key and the piece that the error names.

/** @import { Fault } from "./types.js" */
import { element } from "./dom.js";
import { puzzle, state, watch } from "./store.js";

/** The fields that are not named after their keys. @type {Record<string, string>} */
const FIELD_NAMES = { "board.size": "room", "piece.min_count": "minCount", "fit.box": "fit-box" };

/** @param {Fault} fault */
function fieldFor({ key = "", piece }) {
  const index = puzzle().pieces.findIndex(({ name }) => name === piece);
  const scope = key.startsWith("piece.")
    ? element("pieces").children[index]
    : element("board-card");
  const wanted = FIELD_NAMES[key] ?? key.split(".").at(-1);
  return [...(scope?.querySelectorAll("input, select") ?? [])]
    .filter((field) => field instanceof HTMLElement)
    .find((field) => (field.id || field.getAttribute("name")) === wanted);
}

/** The fields must be up to date by then, so this is set up after them. */
export function setUpFault() {
  /** @type {HTMLElement | undefined} */
  let marked;
  let wasRunning = false;
  watch(() => {
    const { run } = state;
    marked?.removeAttribute("aria-invalid");
    marked?.removeAttribute("aria-errormessage");
    marked = run?.error ? fieldFor(run) : undefined;
    marked?.setAttribute("aria-invalid", "true");
    marked?.setAttribute("aria-errormessage", "detail");
    // An old error that Undo or a reload brings back leaves the focus where it is.
    if (wasRunning) marked?.focus();
    wasRunning = Boolean(run && !run.done);
  });
}
