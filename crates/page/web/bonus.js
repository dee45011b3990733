// A piece's bonus: what it earns for each copy of another piece in its reach.

/** @import { Cell, FilePlacement, Piece, Scene } from "./types.js" */
import { toCell } from "./grid-file.js";
import { indexOf } from "./grid.js";

/** @param {number} bonus */
export const signed = (bonus) => (bonus < 0 ? `−${-bonus}` : `+${bonus}`);

/** @param {FilePlacement} placement */
export const earnedBy = ({ earns }) => earns?.reduce((sum, { bonus }) => sum + bonus, 0);

/** @type {(piece: Piece | undefined) => [string, number][]} */
export const bonusOf = (piece) => Object.entries(piece?.keys?.bonus ?? {});

/** @type {(entries: [string, number][]) => Record<string, number> | undefined} */
export const asBonus = (entries) => (entries.length ? Object.fromEntries(entries) : undefined);

/**
 * The pieces once one of them has a new name, or is gone.
 * @type {(pieces: Piece[], old: string, name: string | undefined) => Piece[]}
 */
export const withBonusFor = (pieces, old, name) =>
  pieces.map((piece) => {
    if (!bonusOf(piece).some(([other]) => other === old)) return piece;
    const entries = bonusOf(piece).flatMap(([other, amount]) => {
      const renamed = other === old ? name : other;
      return renamed === undefined ? [] : [/** @type {[string, number]} */ ([renamed, amount])];
    });
    return { ...piece, keys: { ...piece.keys, bonus: asBonus(entries) } };
  });

/** @type {(some: number[][], others: number[][]) => Cell[]} */
function nearestPair(some, others) {
  const apart = (/** @type {Cell[]} */ [a, b]) => Math.hypot(...a.map((at, axis) => at - b[axis]));
  const pairs = some.flatMap((one) => others.map((other) => [toCell(one), toCell(other)]));
  return pairs.reduce((best, pair) => (apart(pair) < apart(best) ? pair : best));
}

/**
 * Tells each copy of a scene what it earns, and gives the bonuses among the copies on show.
 * @type {(scene: Scene, solution: FilePlacement[]) => Scene["bonuses"]}
 */
export function bonusesIn({ grid, owners, copies }, solution) {
  const copyOf = (/** @type {FilePlacement} */ { cells = [] }) =>
    copies[owners[indexOf(grid.size, toCell(cells[0]))]];
  return solution.flatMap((placement) => {
    const earner = placement.earns && copyOf(placement);
    if (!earner) return [];
    earner.earned = earnedBy(placement);
    return (placement.earns ?? []).flatMap(({ from: other, bonus }) => {
      const giver = copyOf(solution[other]);
      const [from, to] = giver ? nearestPair(giver.cells, earner.cells) : [];
      return giver ? [{ from, to, bonus }] : [];
    });
  });
}
