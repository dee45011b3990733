// Stores the work in the browser. Each tab keeps its own across a reload, and a new tab starts from
// the latest. All tabs share a list of the puzzles that were replaced.

/** @import { EarlierWork, Slot, Snapshot, State } from "./types.js" */
import { toast } from "./dom.js";
import { kindOf } from "./puzzle-file.js";
import { isSame, resultsOf, slotFor, snapshot, state, watch } from "./store.js";

const KEY = "tilewright";
const EARLIER_KEY = "tilewright-earlier";
const VERSION = 1;
const MOST_EARLIER = 20;
/** Half of what browsers allow, which leaves room for the work in hand. */
const MOST_EARLIER_CHARACTERS = 2.5e6;
/** @type {Slot[]} */
const SLOTS = ["onBoard", "onPicture"];

/** Tells this tab's records from those of others. */
const tab = Math.random();
/** @type {(list: EarlierWork[]) => void} */
let showEarlier = () => {};

/**
 * A record of this version, if the browser has one and lets the page read it.
 * @type {(storage: () => Storage, key: string) => any}
 */
function read(storage, key) {
  try {
    const record = JSON.parse(storage().getItem(key) ?? "null");
    return record?.version === VERSION ? record : undefined;
  } catch {
    return undefined;
  }
}

/** @type {(storage: () => Storage, key: string, record: object, most?: number) => boolean} */
function tryToWrite(storage, key, record, most = Infinity) {
  try {
    const text = JSON.stringify({ version: VERSION, ...record });
    if (text.length <= most) storage().setItem(key, text);
    return text.length <= most;
  } catch {
    return false;
  }
}

/**
 * The latest comes first.
 * @returns {EarlierWork[]}
 */
export const earlierWork = () => read(() => localStorage, EARLIER_KEY)?.list ?? [];

/**
 * Calls a function now, and whenever any tab changes the list.
 * @param {(list: EarlierWork[]) => void} listener
 */
export function watchEarlier(listener) {
  showEarlier = listener;
  addEventListener("storage", ({ key }) => key === EARLIER_KEY && listener(earlierWork()));
  listener(earlierWork());
}

/**
 * Puts a puzzle that is about to be replaced on the list, unless it is an unchanged example.
 * @param {Slot} slot
 * @param {Snapshot} from
 * @param {number} [otherTab] whose work it is; the list holds only its latest
 * @returns {"kept" | "example" | "no room"}
 */
export function keepAsEarlier(slot = slotFor(state.work.command), from = snapshot(), otherTab) {
  const { command: asked, boardCommand = "pack", [slot]: puzzle } = from.work;
  if (puzzle.example) return "example";
  const command = slot === "onPicture" ? "stack" : asked === "stack" ? boardCommand : asked;
  const list = earlierWork();
  const twin = list.find((it) => isSame(it.puzzle, puzzle));
  const own = Object.entries(resultsOf(from)).filter(([key, run]) => run && slotFor(key) === slot);
  const results = { ...twin?.results, ...Object.fromEntries(own) };
  const isOutdated = (/** @type {EarlierWork} */ it) =>
    it === twin || (otherTab && it.tab === otherTab && slotFor(it.command) === slot);
  // The tabs lead back to the latest of each kind, so that one stays however old it is.
  const kinds = list.map((it) => kindOf(it.puzzle));
  const others = list.filter(
    (it, at) => !isOutdated(it) && (at < MOST_EARLIER || kinds.indexOf(kinds[at]) === at),
  );
  const entry = { time: Date.now(), command, puzzle, results, tab: twin ? twin.tab : otherTab };

  // Results can be found again, so they give way first, and only then the oldest puzzles.
  const bare = (/** @type {EarlierWork} */ it) => ({ ...it, results: {} });
  const fits = (/** @type {EarlierWork[]} */ list) =>
    tryToWrite(() => localStorage, EARLIER_KEY, { list }, MOST_EARLIER_CHARACTERS);
  const all = [entry, ...others];
  const lengths = all.map((_, at) => all.length - at);
  const isKept =
    lengths.some((whole) => fits(all.map((it, at) => (at < whole ? it : bare(it))))) ||
    lengths.some((length) => fits(all.slice(0, length).map(bare)));
  showEarlier(earlierWork());
  return isKept ? "kept" : "no room";
}

/**
 * What was kept while the program was started with this puzzle, if anything. Work that began from
 * another goes on the list of earlier work.
 * @param {string} source the puzzle on the command line as text; empty if there is none
 * @returns {Partial<State> | null}
 */
export function restore(source) {
  const kept = read(() => sessionStorage, KEY) ?? read(() => localStorage, KEY);
  if (!kept) return null;
  if (!source || kept.source === source) return kept.state;
  SLOTS.forEach((slot) => keepAsEarlier(slot, kept.state));
  return null;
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
  let storedWork = state.work;
  /** The latest work is about to be overwritten, and may be the last trace of a closed tab. */
  const spareOtherTab = () => {
    const latest = read(() => localStorage, KEY);
    if (!latest || latest.tab === tab) return;
    for (const slot of SLOTS) {
      if (!isSame(latest.state.work[slot], storedWork[slot]))
        keepAsEarlier(slot, latest.state, latest.tab);
    }
  };
  const store = () => {
    timer = 0;
    const kept = { ...snapshot(), timeLimit: state.timeLimit, unique: state.unique };
    const keep = (/** @type {() => Storage} */ storage) =>
      [kept, { ...kept, run: null, results: {} }].some((state) =>
        tryToWrite(storage, KEY, { source, tab, state }),
      );
    const isKept = keep(() => sessionStorage);
    // An idle tab has nothing to say to the others.
    if (parts().every((part, at) => part === stored[at])) return;
    spareOtherTab();
    [stored, storedWork] = [parts(), state.work];
    if (keep(() => localStorage) || isKept || warned) return;
    warned = true;
    toast("The browser has no room for this puzzle, so a reload will lose it. Save it to a file.");
  };
  watch(() => (timer ||= window.setTimeout(store, state.run && !state.run.done ? 3000 : 400)));
  addEventListener("pagehide", store);
  // A phone closes a hidden tab with no further event.
  document.addEventListener("visibilitychange", () => document.hidden && store());
}
