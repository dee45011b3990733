// A canvas that is drawn on in cells, in the colours of the CSS theme.

/** @import { Cell, Edge, Grid, Layout, Point, Rectangle } from "./types.js" */
import { SvgContext } from "./svg-context.js";
import { corners, extent, middle } from "./tiles.js";

/** @typedef {HTMLCanvasElement | SvgContext} Target */

export const PIECE_INK = "#1f2430";

/** Browsers refuse a larger canvas, or crawl. */
const MOST_PIXELS = 16e6;
const LONGEST_SIDE = 16000;
/** Of a usual letter, as a share of the font size. */
const LETTER_WIDTH = 0.6;

/** @type {(text: string, room: number) => string} */
function shortened(text, room) {
  const [letters, most] = [[...text.slice(0, 400)], Math.max(3, Math.round(room))];
  return letters.length > most ? `${letters.slice(0, most - 1).join("")}…` : text;
}

/** @type {(element: HTMLElement, where: Rectangle) => void} */
export function place({ style }, where) {
  for (const key of /** @type {const} */ (["left", "top", "width", "height"])) {
    style[key] = `${where[key]}px`;
  }
}

export class Painter {
  /**
   * Clears a target and sizes it to a layout. One that is not on the page gets the page's background.
   * @param {Target} target
   * @param {Layout} layout
   */
  constructor(target, layout) {
    const { left, top, width, height } = (this.window = layout.window ?? {
      ...layout,
      left: 0,
      top: 0,
    });
    const allowed = Math.sqrt(MOST_PIXELS / (width * height));
    const isShown = !(target instanceof SvgContext) && target.isConnected;
    const density = Math.min(
      isShown ? devicePixelRatio : 2,
      allowed,
      LONGEST_SIDE / Math.max(width, height),
    );
    if (target instanceof SvgContext) {
      target.begin(width, height);
      this.context = /** @type {CanvasRenderingContext2D} */ (/** @type {unknown} */ (target));
    } else {
      const [across, down] = [Math.round(width * density), Math.round(height * density)];
      if (target.width !== across || target.height !== down) {
        Object.assign(target, { width: across, height: down });
      }
      place(target, this.window);
      this.context = /** @type {CanvasRenderingContext2D} */ (target.getContext("2d"));
      this.context.setTransform(density, 0, 0, density, -left * density, -top * density);
      this.context.clearRect(left, top, width, height);
      Object.assign(this.context, { lineCap: "round", lineJoin: "round" });
    }
    this.layout = layout;
    this.density = density;
    this.style = getComputedStyle(document.body);
    this.context.fillStyle = this.theme("card");
    if (!isShown) this.context.fillRect(0, 0, width, height);
    /** The width of an outline. */
    this.weight = layout.pitch >= 20 ? 2 : 1;
  }

  /** @param {string} name */
  theme(name) {
    return this.style.getPropertyValue(`--${name}`);
  }

  /**
   * The rows and the columns of a layer that the canvas holds, each from the first to past the last.
   * @type {(grid: Grid, layer: number) => { rows: number[], columns: number[] }}
   */
  span({ size, lattice }, layer) {
    const [{ left, top, width, height }, { pitch, origins }] = [this.window, this.layout];
    const [[x, y], [wide, high]] = [origins[layer], extent(size, lattice)];
    /** @type {(start: number, length: number, whole: number, count: number) => number[]} */
    const range = (start, length, whole, count) =>
      [start / (whole * pitch), (start + length) / (whole * pitch)].map((share, end) =>
        Math.max(0, Math.min(count, Math.floor(share * count) + (end ? 3 : -2))),
      );
    return {
      rows: range(top - y, height, high, size[0]),
      columns: range(left - x, width, wide, size[1]),
    };
  }

  /** The fill that marks a pin. */
  hatching() {
    const [lines, color] = ["M-4 4 4-4M0 8 8 0M4 12 12 4", `${PIECE_INK}50`];
    if (this.context instanceof SvgContext) return this.context.pattern(8, lines, color);
    const tile = Object.assign(document.createElement("canvas"), { width: 8, height: 8 });
    const pen = /** @type {CanvasRenderingContext2D} */ (tile.getContext("2d"));
    Object.assign(pen, { strokeStyle: color, lineWidth: 1.5 }).stroke(new Path2D(lines));
    return this.context.createPattern(tile, "repeat") ?? color;
  }

  /**
   * A title, from a point of its baseline. It is cut short to a width in pixels.
   * @type {(text: string, at: Point, width: number) => void}
   */
  caption(text, [x, y], width) {
    const look = {
      font: "12px system-ui, sans-serif",
      textAlign: "left",
      textBaseline: "alphabetic",
    };
    const context = Object.assign(this.context, look, { fillStyle: this.theme("muted") });
    context.fillText(shortened(text, width / (12 * LETTER_WIDTH * 0.9)), x, y);
  }

  /**
   * A rectangle from a corner of a cell, grown on all sides by half of `line` pixels and snapped to
   * the screen's pixels. With no height or no width it is a line.
   * @param {Cell} cell
   * @param {number} rows
   * @param {number} columns
   */
  box([row, column, layer], rows = 1, columns = 1, line = 0) {
    const { pitch, origins } = this.layout;
    const snap = (/** @type {number} */ at) => Math.round(at * this.density) / this.density;
    const [x, y] = [origins[layer][0] + column * pitch, origins[layer][1] + row * pitch];
    const [left, top] = [snap(x - line / 2), snap(y - line / 2)];
    const [right, bottom] = [
      snap(x + columns * pitch + line / 2),
      snap(y + rows * pitch + line / 2),
    ];
    if (right > left && bottom > top) this.context.fillRect(left, top, right - left, bottom - top);
  }

  /**
   * A polygon, or with two points a line, in cells from the corner of a layer.
   * @param {Point[]} points
   * @param {number} layer
   * @param {{ fill?: string | CanvasPattern, stroke?: string, line?: number }} look
   */
  polygon(points, layer, { fill, stroke, line = 1 }) {
    const [{ context }, { pitch, origins }] = [this, this.layout];
    context.beginPath();
    points.forEach(([x, y]) =>
      context.lineTo(origins[layer][0] + x * pitch, origins[layer][1] + y * pitch),
    );
    context.closePath();
    if (fill) {
      context.fillStyle = fill;
      context.fill();
    }
    if (stroke) {
      [context.strokeStyle, context.lineWidth] = [stroke, line];
      context.stroke();
    }
  }

  /**
   * Fills a cell of any shape in the present colour.
   * @param {Cell} cell
   */
  cell(cell) {
    if (!this.layout.lattice) return this.box(cell);
    this.polygon(corners(cell, this.layout.lattice), cell[2], {});
    this.context.fill();
  }

  /**
   * @param {Edge[]} edges
   * @param {string} color
   * @param {number} line
   */
  edges(edges, color, line) {
    this.context.fillStyle = color;
    for (const { cell, side } of edges) {
      this.box(cell, Number(side === "left"), Number(side === "top"), line);
    }
  }

  /**
   * Text in the middle of some cells along a row: smaller if it is long, and then cut short.
   * @param {string} text
   * @param {Cell} cell
   * @param {string} color
   * @param {number} span how many cells
   * @param {number} line how many lines below the middle
   */
  label(text, cell, color, span = 1, line = 0) {
    const { pitch, origins, lattice } = this.layout;
    const [[x, y], layer] = [middle(cell, lattice), cell[2]];
    const [letters, room] = [
      [...text.slice(0, 80)],
      (span - (lattice === "triangle" ? 0.4 : 0.14)) * pitch,
    ];
    const size = Math.min(
      16,
      (line ? 0.26 : 0.45) * pitch,
      Math.max(10, room / (LETTER_WIDTH * letters.length)),
    );
    const shown = shortened(text, room / (LETTER_WIDTH * size));
    const font = `600 ${size}px system-ui, sans-serif`;
    Object.assign(this.context, {
      font,
      fillStyle: color,
      textAlign: "center",
      textBaseline: "middle",
    });
    const [left, top] = origins[layer];
    this.context.fillText(
      shown,
      left + (x + (span - 1) / 2) * pitch,
      top + (y + 0.03) * pitch + line * Math.min(17, 0.28 * pitch),
      room,
    );
  }
}
