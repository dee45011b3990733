// The lines of a picture, as `Puzzle.edges` keeps them.

/** @import { Cell, Edge } from "./types.js" */
import { replaced } from "./grid.js";

/** @param {Cell} size */
export const blankEdges = ([rows, columns]) => "0".repeat(2 * (rows + 1) * (columns + 1));

/**
 * The place of an edge, or -1 outside the grid.
 * @param {Cell} size
 * @param {Edge} edge
 */
export function edgeIndex([rows, columns], { cell: [row, column], side }) {
  const left = Number(side === "left");
  const inside = Math.min(row, column) >= 0 && row <= rows - left && column < columns + left;
  return inside ? 2 * (row * (columns + 1) + column) + left : -1;
}

/**
 * @param {string} edges
 * @param {Cell} size
 * @returns {Edge[]}
 */
export const drawnEdges = (edges, [, columns]) =>
  [...edges.matchAll(/1/g)].map(({ index }) => ({
    cell: [Math.floor(index / 2 / (columns + 1)), (index >> 1) % (columns + 1), 0],
    side: index % 2 ? "left" : "top",
  }));

/**
 * A picture of just these edges, less those outside the grid.
 * @param {Edge[]} drawn
 * @param {Cell} size
 */
export function edgesFrom(drawn, size) {
  const edges = [...blankEdges(size)];
  for (const index of drawn.map((edge) => edgeIndex(size, edge))) {
    if (index >= 0) edges[index] = "1";
  }
  return edges.join("");
}

/** @type {(edges: string, size: Cell, edge: Edge, drawn: boolean) => string} */
export const withEdge = (edges, size, edge, drawn) =>
  replaced(edges, edgeIndex(size, edge), drawn ? "1" : "0");

/**
 * The edges above, below, left and right of a cell, each with the cell beyond it.
 * @param {Cell} cell
 * @returns {[Edge, Cell][]}
 */
export const sidesOf = ([row, column, layer]) => [
  [{ cell: [row, column, layer], side: "top" }, [row - 1, column, layer]],
  [{ cell: [row + 1, column, layer], side: "top" }, [row + 1, column, layer]],
  [{ cell: [row, column, layer], side: "left" }, [row, column - 1, layer]],
  [{ cell: [row, column + 1, layer], side: "left" }, [row, column + 1, layer]],
];

/**
 * Lays a sheet on top: it draws its outline and hides every edge inside it.
 * @param {string} edges
 * @param {Cell} size
 * @param {Cell[]} cells
 */
export function withSheet(edges, size, cells) {
  const covered = new Set(cells.map(String));
  return cells
    .flatMap(sidesOf)
    .reduce(
      (sum, [edge, beyond]) => withEdge(sum, size, edge, !covered.has(String(beyond))),
      edges,
    );
}
