// What the list of pieces, the table of parts and the editor of a piece share.

/** @import { Orient, Piece } from "./types.js" */
import { puzzle } from "./store.js";

/** @type {Record<Orient, string>} */
export const ORIENTS = {
  fixed: "Fixed",
  rotate: "Rotate",
  flip: "Rotate, flip",
  upright: "This side up",
};

/**
 * A name that is not taken: this one, or this one with a number.
 * @param {string} name
 * @param {Set<string>} taken
 */
export function freeName(name, taken) {
  let free = name;
  for (let number = 2; taken.has(free); number++) free = `${name}-${number}`;
  return free;
}

/**
 * Some pieces and then others, which get names of their own.
 * @type {(pieces: Piece[], added: Piece[]) => Piece[]}
 */
export function followedBy(pieces, added) {
  const taken = new Set(pieces.map(({ name }) => name));
  const renamed = added.map((piece) => {
    const name = freeName(piece.name, taken);
    taken.add(name);
    return { ...piece, name };
  });
  return [...pieces, ...renamed];
}

/**
 * Makes a field invalid while it holds the name of another piece than the one at an index.
 * @param {HTMLInputElement} field
 * @param {number} own
 */
export function refuseTakenName(field, own) {
  const taken = puzzle().pieces.some(({ name }, at) => name === field.value.trim() && at !== own);
  field.setCustomValidity(taken ? "Another piece has this name." : "");
}
