// Shows the keys of an opened file that the page has no control for. Each can be removed.

import { make } from "./dom.js";

/** A longer value is cut short. */
const MOST_CHARACTERS = 60;

/** @param {unknown} value */
function inShort(value) {
  const text = JSON.stringify(value);
  return text.length > MOST_CHARACTERS ? `${text.slice(0, MOST_CHARACTERS)}…` : text;
}

/**
 * A tag for each key of a table that is set.
 * @param {object | undefined} table
 * @param {(key: string) => void} remove
 * @param {{ prefix?: string, except?: string[] }} how the table's name; the keys that have a control
 */
export function keyItems(table, remove, { prefix = "", except = [] } = {}) {
  return Object.entries(table ?? {})
    .filter(([key, value]) => value !== undefined && !except.includes(key))
    .map(([key, value]) => {
      const label = `Remove the key ${prefix}${key}`;
      const cross = make("button", { className: "quiet", title: label, ariaLabel: label }, "✕");
      // The second click of a double one would land on the next key.
      cross.onclick = ({ detail }) => detail < 2 && remove(key);
      const text = make("code", {}, `${prefix}${key} = ${inShort(value)}`);
      return make("span", { className: "key" }, text, cross);
    });
}
