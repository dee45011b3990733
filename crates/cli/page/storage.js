// Keeps the work in the browser across a reload.

/** @import { State } from "./types.js" */
import { toast } from "./dom.js";
import { snapshot, state, watch } from "./store.js";

const KEY = "tilewright";
const VERSION = 1;

/**
 * What was kept while the program was started with this puzzle, if anything.
 * @param {string} source the puzzle on the command line as text; empty if there is none
 * @returns {Partial<State> | null}
 */
export function restore(source) {
  try {
    const kept = JSON.parse(localStorage.getItem(KEY) ?? "null");
    return kept?.version === VERSION && (!source || kept.source === source) ? kept.state : null;
  } catch {
    return null;
  }
}

/** @param {string} source as for `restore` */
export function keepStoring(source) {
  let timer = 0;
  let warned = false;
  const tryToStore = (/** @type {Partial<State>} */ kept) => {
    try {
      localStorage.setItem(KEY, JSON.stringify({ version: VERSION, source, state: kept }));
      return true;
    } catch {
      return false;
    }
  };
  const store = () => {
    const kept = { ...snapshot(), timeLimit: state.timeLimit, unique: state.unique };
    if (tryToStore(kept) || tryToStore({ ...kept, run: null }) || warned) return;
    warned = true;
    toast("The browser has no room for this puzzle, so a reload will lose it. Save it to a file.");
  };
  watch(() => {
    clearTimeout(timer);
    timer = window.setTimeout(store, 400);
  });
  addEventListener("pagehide", store);
}
