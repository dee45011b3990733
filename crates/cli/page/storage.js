// Keeps the work in the browser: each tab its own across a reload, and the latest for a new tab.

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
    const kept = JSON.parse(sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY) ?? "null");
    return kept?.version === VERSION && (!source || kept.source === source) ? kept.state : null;
  } catch {
    return null;
  }
}

/**
 * @param {string} source as for `restore`
 * @param {boolean} isRestored
 */
export function keepStoring(source, isRestored) {
  let timer = 0;
  let warned = false;
  const parts = () => [state.work, state.run, state.timeLimit, state.unique];
  let stored = isRestored ? parts() : [];
  /** @type {(storage: () => Storage, kept: Partial<State>) => boolean} */
  const tryToStore = (storage, kept) => {
    try {
      storage().setItem(KEY, JSON.stringify({ version: VERSION, source, state: kept }));
      return true;
    } catch {
      return false;
    }
  };
  const store = () => {
    timer = 0;
    const kept = { ...snapshot(), timeLimit: state.timeLimit, unique: state.unique };
    const keep = (/** @type {() => Storage} */ storage) =>
      tryToStore(storage, kept) || tryToStore(storage, { ...kept, run: null, results: {} });
    const isKept = keep(() => sessionStorage);
    // An idle tab has nothing to say to the others.
    if (parts().every((part, at) => part === stored[at])) return;
    stored = parts();
    if (keep(() => localStorage) || isKept || warned) return;
    warned = true;
    toast("The browser has no room for this puzzle, so a reload will lose it. Save it to a file.");
  };
  watch(() => (timer ||= window.setTimeout(store, state.run && !state.run.done ? 3000 : 400)));
  addEventListener("pagehide", store);
}
