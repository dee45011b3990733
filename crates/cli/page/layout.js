// Fits the layers of a grid on a canvas, and finds the cell under a point.

/** @import { Cell, Layout, Spot } from "./types.js" */

const MARGIN = 6;
const GAP = 20;
const TITLE = 22;
const LARGEST_PITCH = 72;

/**
 * Sets the layers in the rows that give the largest cells within a space.
 * @param {Cell} size
 * @param {[number, number]} space width and height
 * @param {number} zoom
 * @returns {Layout}
 */
export function layOut([rows, columns, layers], [width, height], zoom) {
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
    pitch,
    origins: Array.from({ length: layers }, (_, layer) => [
      MARGIN + (layer % abreast) * across,
      MARGIN + title + Math.floor(layer / abreast) * down,
    ]),
    width: 2 * MARGIN + abreast * across - GAP,
    height: 2 * MARGIN + Math.ceil(layers / abreast) * down - GAP,
  };
}

/**
 * The spot at a point of the canvas, if that is on a layer or just beside it.
 * @param {Layout} layout
 * @param {Cell} size
 * @param {[number, number]} point
 * @returns {Spot | undefined}
 */
export function spotAt({ pitch, origins }, [rows, columns], [left, top]) {
  const reach = MARGIN / pitch;
  const within = (/** @type {number} */ at, /** @type {number} */ side) =>
    Math.max(0, Math.min(side - 1, Math.floor(at)));
  for (const [layer, origin] of origins.entries()) {
    const [x, y] = [(left - origin[0]) / pitch, (top - origin[1]) / pitch];
    if (Math.min(x, y) >= -reach && x <= columns + reach && y <= rows + reach) {
      return { cell: [within(y, rows), within(x, columns), layer], y, x };
    }
  }
  return undefined;
}
