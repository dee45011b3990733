// The order in which to paint boxes, so that each covers those behind it.

/** @import { Solid, Vector } from "./solids.js" */

/** A knot of more boxes than this, which no plane parts, is ordered by its corners alone. */
const MOST_COMPARED = 2500;

/**
 * From the back to the front. The order holds for every way of looking that has the same signs.
 * @param {Solid[]} solids
 * @param {Vector} toward the eye
 * @param {number} slack lengths that differ by less are the same
 */
export function backToFront(solids, toward, slack) {
  // Each axis is turned round where need be, so that all point at the eye.
  const spans = solids.map((solid) => ({
    solid,
    from: toward.map((way, i) => (way > 0 ? solid.low[i] : -solid.high[i])),
    to: toward.map((way, i) => (way > 0 ? solid.high[i] : -solid.low[i]) - slack),
  }));
  /** @typedef {(typeof spans)[number]} Span */

  /** @type {(group: Span[], axis: number) => Span[][]} */
  const slices = (group, axis) => {
    /** @type {Span[][]} */
    const found = [];
    let end = -Infinity;
    for (const span of group.toSorted((a, b) => a.from[axis] - b.from[axis])) {
      if (span.from[axis] > end) found.push([]);
      found[found.length - 1].push(span);
      end = Math.max(end, span.to[axis]);
    }
    return found;
  };
  /** @type {(knot: Span[]) => Span[]} */
  const compared = (knot) => {
    const depth = (/** @type {Span} */ { from }) => from[0] + from[1] + from[2];
    const sorted = knot.toSorted((a, b) => depth(a) - depth(b));
    if (knot.length > MOST_COMPARED) return sorted;
    const [seen, order] = [new Uint8Array(knot.length), /** @type {Span[]} */ ([])];
    const visit = (/** @type {number} */ index) => {
      const { to } = sorted[index];
      seen[index] = 1;
      for (let other = 0; other < sorted.length; other++) {
        const { from } = sorted[other];
        if (!seen[other] && from[0] < to[0] && from[1] < to[1] && from[2] < to[2]) visit(other);
      }
      order.push(sorted[index]);
    };
    sorted.forEach((_, index) => seen[index] || visit(index));
    return order;
  };
  /** @type {(group: Span[]) => Span[]} */
  const ordered = (group) => {
    if (group.length < 2) return group;
    for (const axis of [2, 0, 1]) {
      const parts = slices(group, axis);
      if (parts.length > 1) return parts.flatMap(ordered);
    }
    return compared(group);
  };
  return ordered(spans).map(({ solid }) => solid);
}
