// A small picture of a piece: from above if it is flat, and otherwise from a corner.

/** @import { Cell, Lattice } from "./types.js" */
import { svg } from "./dom.js";
import { corners, middle, sides } from "./tiles.js";

/** @type {(cells: Cell[], color: string, lattice?: Lattice) => SVGElement[]} */
function fromAbove(cells, color, lattice) {
  const covered = new Set(cells.map(String));
  const outline = cells
    .flatMap((cell) => sides(cell, lattice))
    .filter(([, , beyond]) => lattice === "balls" || !covered.has(String(beyond)))
    .map(([from, to]) => `M${from} ${to}`);
  const squares = cells.map((cell) => `M${corners(cell, lattice).join(" ")}z`);
  return [
    svg("path", { d: squares.join(""), fill: color, class: "seams" }),
    svg("path", { d: outline.join("") }),
  ];
}

/** @type {(cell: Cell) => [number, number]} */
const topCorner = ([row, column, layer]) => [0.87 * (column - row), (row + column) / 2 - layer];

/** @type {(cells: Cell[], color: string) => SVGElement[]} */
const fromCorner = (cells, color) =>
  cells
    .toSorted((a, b) => a[0] + a[1] + a[2] - b[0] - b[1] - b[2])
    .flatMap((cell) => {
      const start = `M${topCorner(cell).join(" ")}`;
      return [
        svg("path", { d: `${start}l.87 .5v1l-.87 .5l-.87 -.5v-1z`, fill: color }),
        svg("path", { d: `${start}m0 1l.87 -.5v1l-.87 .5z`, fill: "#0003" }),
        svg("path", { d: `${start}m0 1l-.87 -.5v1l.87 .5z`, fill: "#0001" }),
      ];
    });

/**
 * @param {Cell[]} cells
 * @param {string} color
 * @param {Lattice} [lattice]
 */
export function thumbnail(cells, color, lattice) {
  const flat = Boolean(lattice) || cells.every((cell) => cell[2] === 0);
  const centres = cells.map((cell) =>
    flat ? middle(cell, lattice) : [topCorner(cell)[0], topCorner(cell)[1] + 1],
  );
  const [low, high] = [Math.min, Math.max].map((pick) =>
    centres.reduce((a, b) => [pick(a[0], b[0]), pick(a[1], b[1])]),
  );
  const side = Math.max(high[0] - low[0], high[1] - low[1], 2) + (flat ? 1.2 : 2.2);
  const [left, top] = [0, 1].map((axis) => (low[axis] + high[axis] - side) / 2);
  const viewBox = `${left} ${top} ${side} ${side}`;
  const picture = svg("svg", { viewBox, class: "thumbnail", "aria-hidden": "true" });
  picture.setAttribute("stroke-width", String(Math.min(1, 4 / side)));
  const few = cells.slice(0, 5000);
  picture.append(...(flat ? fromAbove(few, color, lattice) : fromCorner(few, color)));
  return picture;
}
