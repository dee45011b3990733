// A small picture of a piece: from above if it is flat, and otherwise from a corner.

/** @import { Cell } from "./types.js" */
import { sidesOf } from "./edges.js";

/** @type {(tag: string, attributes: Record<string, string>) => SVGElement} */
function svg(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([name, value]) => made.setAttribute(name, value));
  return made;
}

/** @type {(cells: Cell[], color: string) => SVGElement[]} */
function fromAbove(cells, color) {
  const covered = new Set(cells.map(String));
  const outline = cells
    .flatMap(sidesOf)
    .filter(([, beyond]) => !covered.has(String(beyond)))
    .map(([{ cell, side }]) => `M${cell[1]} ${cell[0]}${side === "top" ? "h" : "v"}1`);
  const squares = cells.map(([row, column]) => `M${column} ${row}h1v1h-1z`);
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
 */
export function thumbnail(cells, color) {
  const flat = cells.every((cell) => cell[2] === 0);
  const centres = cells.map((cell) =>
    flat ? [cell[1] + 0.5, cell[0] + 0.5] : [topCorner(cell)[0], topCorner(cell)[1] + 1],
  );
  const [low, high] = [Math.min, Math.max].map((pick) =>
    centres.reduce((a, b) => [pick(a[0], b[0]), pick(a[1], b[1])]),
  );
  const side = Math.max(high[0] - low[0], high[1] - low[1], 2) + (flat ? 1.2 : 2.2);
  const [left, top] = [0, 1].map((axis) => (low[axis] + high[axis] - side) / 2);
  const viewBox = `${left} ${top} ${side} ${side}`;
  const picture = svg("svg", { viewBox, class: "thumbnail", "aria-hidden": "true" });
  picture.setAttribute("stroke-width", String(Math.min(1, 4 / side)));
  picture.append(...(flat ? fromAbove : fromCorner)(cells.slice(0, 5000), color));
  return picture;
}
