// The labels of a board that mark zones, and their colours.

/** @import { Grid } from "./types.js" */
import { remembered } from "./memory.js";

/** Darker than any piece, so that a zone's border shows on one. */
const COLORS = ["#1769d1", "#1b8a3a", "#9b3fc4", "#d1400f", "#00838f", "#c2185b", "#8a6d00"];
/** A board with more labels than this names its cells, as a calendar does. */
const FEW = 12;

/** @type {WeakMap<string[], Map<string, string>>} */
const known = new WeakMap();

/** @type {(board: Grid) => Map<string, string>} */
export const zonesOf = ({ labels = [] }) => remembered(known, labels, () => findZones(labels));

/** @param {string[]} labels */
function findZones(labels) {
  /** @type {Map<string, number>} */
  const cells = new Map();
  for (const label of labels) if (label) cells.set(label, (cells.get(label) ?? 0) + 1);
  const names = [...cells].filter(([, count]) => count > 1 || cells.size <= FEW);
  const sorted = names.map(([name]) => name).sort();
  return new Map(sorted.map((name, at) => [name, COLORS[at % COLORS.length]]));
}
