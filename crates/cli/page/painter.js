// A canvas that is drawn on in cells, in the colours of the CSS theme.

/** @import { Cell, Edge, Layout } from "./types.js" */

/** Browsers refuse a larger canvas, or crawl. */
const MOST_PIXELS = 16e6;
const LONGEST_SIDE = 16000;
/** Of a usual letter, as a share of the font size. */
const LETTER_WIDTH = 0.6;

export class Painter {
  /**
   * Clears a canvas and sizes it to a layout.
   * @param {HTMLCanvasElement} canvas
   * @param {Layout} layout
   */
  constructor(canvas, layout) {
    const { width, height } = layout;
    const allowed = Math.sqrt(MOST_PIXELS / (width * height));
    const density = Math.min(devicePixelRatio, allowed, LONGEST_SIDE / Math.max(width, height));
    const [across, down] = [Math.round(width * density), Math.round(height * density)];
    if (canvas.width !== across || canvas.height !== down) {
      Object.assign(canvas, { width: across, height: down });
    }
    Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.context.setTransform(density, 0, 0, density, 0, 0);
    this.context.clearRect(0, 0, width, height);
    this.layout = layout;
    this.density = density;
    this.style = getComputedStyle(canvas);
    /** The width of an outline. */
    this.weight = layout.pitch >= 20 ? 2 : 1;
  }

  /** @param {string} name */
  theme(name) {
    return this.style.getPropertyValue(`--${name}`);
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
   */
  label(text, [row, column, layer], color, span = 1) {
    const { pitch, origins } = this.layout;
    const [letters, room] = [[...text.slice(0, 80)], (span - 0.14) * pitch];
    const size = Math.min(16, 0.45 * pitch, Math.max(10, room / (LETTER_WIDTH * letters.length)));
    const most = Math.max(3, Math.round(room / (LETTER_WIDTH * size)));
    const shown = letters.length > most ? `${letters.slice(0, most - 1).join("")}…` : text;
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
      left + (column + span / 2) * pitch,
      top + (row + 0.53) * pitch,
      room,
    );
  }
}
