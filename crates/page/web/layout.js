// Fits the layers of a grid on a canvas, and finds the cell under a point.

/** @import { Grid, Layout, Spot } from "./types.js" */
import { hasEven, markAt } from "./grid.js";
import { cellNear, extent, isSlanted } from "./tiles.js";

const MARGIN = 6;
const GAP = 20;
const TITLE = 22;
const LARGEST_PITCH = 72;

/**
 * Sets the layers in the rows that give the largest cells within a space.
 * @param {Pick<Grid, "size" | "lattice">} grid
 * @param {[number, number]} space width and height
 * @param {number} zoom
 * @param {number} ruler the room for numbers above and to the left
 * @returns {Layout}
 */
export function layOut({ size, lattice }, space, zoom, ruler = 0) {
  const [[columns, rows], layers] = [extent(size, lattice), size[2]];
  const [width, height] = space.map((side) => side - ruler);
  const title = layers > 1 ? TITLE : 0;
  let [abreast, pitch] = [1, 0];
  for (let across = 1; across <= Math.min(layers, 64); across++) {
    const down = Math.ceil(layers / across);
    const byWidth = (width - 2 * MARGIN - (across - 1) * GAP) / (across * columns);
    const byHeight = (height - 2 * MARGIN - (down - 1) * GAP - down * title) / (down * rows);
    // Many layers scroll rather than shrink to nothing.
    const fitting = Math.min(byWidth, Math.max(byHeight, layers > 1 ? 8 : 0), LARGEST_PITCH);
    if (fitting >= pitch) [abreast, pitch] = [across, fitting];
  }
  pitch *= zoom;
  if (pitch > 12) pitch = Math.floor(pitch * devicePixelRatio) / devicePixelRatio;
  const [across, down] = [Math.ceil(columns * pitch) + GAP, Math.ceil(rows * pitch) + GAP + title];
  return {
    lattice,
    pitch,
    origins: Array.from({ length: layers }, (_, layer) => [
      ruler + MARGIN + (layer % abreast) * across,
      ruler + MARGIN + title + Math.floor(layer / abreast) * down,
    ]),
    width: ruler + 2 * MARGIN + abreast * across - GAP,
    height: ruler + 2 * MARGIN + Math.ceil(layers / abreast) * down - GAP,
  };
}

/**
 * The spot at a point of the canvas, if that is on a layer or just beside it.
 * @param {Layout} layout
 * @param {Grid} grid
 * @param {[number, number]} point
 * @returns {Spot | undefined}
 */
export function spotAt({ pitch, origins }, grid, [left, top]) {
  const [columns, rows] = extent(grid.size, grid.lattice);
  const reach = MARGIN / pitch;
  const within = (/** @type {number} */ at, /** @type {number} */ side) =>
    Math.max(0, Math.min(side - 1, Math.floor(at)));
  for (const [layer, origin] of origins.entries()) {
    const [x, y] = [(left - origin[0]) / pitch, (top - origin[1]) / pitch];
    if (Math.min(x, y) >= -reach && x <= columns + reach && y <= rows + reach) {
      if (!isSlanted(grid.lattice))
        return { cell: [within(y, rows), within(x, columns), layer], y, x };
      const cell = cellNear([x, y], layer, grid.lattice, hasEven(grid));
      return markAt(grid, cell) ? { cell, y, x } : undefined;
    }
  }
  return undefined;
}
