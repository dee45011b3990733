// A solution of `apart`, after some of its moves.

/** @import { Cell, Copy, Lattice, Move } from "./types.js" */
import { add } from "./grid.js";
import { toned } from "./scene.js";
import { isSlanted } from "./tiles.js";

/**
 * The part that the last move worked on, with the pieces that stayed made faint.
 * @type {(copies: Copy[], moves: Move[]) => Copy[]}
 */
export function afterMoves(copies, moves) {
  let [placed, parts] = [copies, [copies.map((_, at) => at)]];
  let shown = copies;
  for (const { pieces, shift, away } of moves) {
    const part = parts.find((it) => it.includes(pieces[0])) ?? [];
    const cells = part.flatMap((at) => placed[at].cells);
    const places = cells.map((cell) => cell.reduce((sum, at, axis) => sum + at * shift[axis], 0));
    const span = places.reduce((a, b) => Math.max(a, b)) - places.reduce((a, b) => Math.min(a, b));
    const times = away ? 1 + Math.ceil(span / shift.reduce((sum, by) => sum + by * by, 0)) : 1;
    const by = /** @type {Cell} */ (shift.map((step) => step * times));
    const moved = placed.map((copy, at) =>
      pieces.includes(at) ? { ...copy, cells: copy.cells.map((cell) => add(cell, by)) } : copy,
    );
    shown = part.map((at) =>
      pieces.includes(at) ? moved[at] : { ...moved[at], color: toned(moved[at].color, 0.65) },
    );
    if (away) parts = [pieces, part.filter((at) => !pieces.includes(at)), ...parts];
    else placed = moved;
  }
  return shown;
}

/** @type {(move: Move, copies: Copy[], lattice?: Lattice) => string} */
export function moveInWords({ pieces, shift, away }, copies, lattice) {
  const names = pieces.map((at) => copies[at].name).join(", ");
  const words = [
    ["back", "forward"],
    ["left", "right"],
    ["down", "up"],
  ];
  const way = shift.flatMap((by, axis) => (by ? [words[axis][Number(by > 0)]] : [])).join(" and ");
  const steps = Math.abs(shift[0] || shift[2] || shift[1] / (isSlanted(lattice) ? 2 : 1));
  return away ? `Take ${names} out, ${way}` : `Slide ${names} ${way} by ${steps}`;
}
