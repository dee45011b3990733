// Rows from a spreadsheet, pasted or in a file, become the parts to cut or the boxes to load.

/** @import { Parts } from "./types.js" */
import * as api from "./api.js";
import { button, byId, element, toast } from "./dom.js";
import { followedBy } from "./piece-fields.js";
import { fromFile, jobOf } from "./puzzle-file.js";
import { goBackTo, replaceWork, workFor } from "./replacing.js";
import { isWelcoming, starterOf } from "./starting.js";
import { edit, puzzle, state } from "./store.js";
import { counted } from "./wording.js";

const dialog = byId("pasting", HTMLDialogElement);
const rows = byId("pasted", HTMLTextAreaElement);

/**
 * Puts parts on the user's own boards for such parts, or else on those of the example.
 * @param {Parts} table
 * @param {boolean} adds whether the parts that are there stay
 * @returns {string} what the user should know
 */
export function useParts({ parts, notes, has_height }, adds) {
  const job = has_height ? "load" : "parts";
  const said = [];
  if ((isWelcoming() || jobOf(puzzle()) !== job) && !goBackTo((it) => jobOf(it) === job)) {
    said.push(replaceWork(workFor(starterOf(job))));
  }
  const [old, { command }, { pieces }] = [puzzle(), state.work, fromFile({ piece: parts })];
  if (adds) edit({ pieces: followedBy(old.pieces, pieces) });
  else
    said.push(replaceWork({ command, onBoard: { ...old, pieces, pins: [], example: undefined } }));
  const boards = has_height ? "pallets" : "sheets";
  const advice = `Read ${counted(parts.length, "row")}. Check the ${boards}, and press Solve.`;
  return [advice, ...notes.map((note) => `${note}.`), ...new Set(said)].join(" ");
}

/** Rows that were copied without their titles get the usual ones, for the user to check. */
function addTitles() {
  const titles = ["name", "length", "width", ...(puzzle().hasHeight ? ["height"] : []), "quantity"];
  const [first] = rows.value.trim().split("\n");
  const separator = ["\t", ";"].find((it) => first.includes(it)) ?? ",";
  const isNamed = /^\s*[^\d\s]/.test(first);
  rows.value = `${titles.slice(isNamed ? 0 : 1, first.split(separator).length + Number(!isNamed)).join(separator)}\n${rows.value}`;
  rows.scrollTop = 0;
  return "The rows had no titles, so a first line was added. Check that it matches your columns, and press again.";
}

/** @param {string} text */
function openDialog(text) {
  let mayLackTitles = true;
  rows.value = text;
  element("paste-error").textContent = "";
  element("paste-form").onsubmit = async (event) => {
    event.preventDefault();
    try {
      const table = await api.open(new File([rows.value], "Rows"), { parts: true });
      if ("parts" in table) toast(useParts(table, event.submitter === button("add-rows")));
      dialog.close();
    } catch (error) {
      const { key, error: cause = "" } = api.faultOf(error);
      element("paste-error").textContent = key === "header" && mayLackTitles ? addTitles() : cause;
      mayLackTitles = false;
    }
  };
  dialog.showModal();
  (text ? button("use-rows") : rows).focus();
}

export function setUpPasting() {
  button("paste").onclick = () => openDialog("");
  addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const isTable = /\S[\t\n]\s*\S/.test(text);
    if (!isTable || !(puzzle().room || isWelcoming()) || document.querySelector("dialog[open]"))
      return;
    event.preventDefault();
    openDialog(text);
  });
}
