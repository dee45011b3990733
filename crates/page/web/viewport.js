// A canvas that fills its parent, and is panned and zoomed by pointer, wheel, fingers or keyboard.

/** @import { Point } from "./types.js" */
/** @import { Target } from "./painter.js" */
import { Frames } from "./frames.js";
import { Painter } from "./painter.js";

/**
 * A point of the whole picture, which just fills the canvas, shows at `zoom` times itself plus `pan`.
 * @typedef {{ zoom: number, pan: Point }} Camera
 * @typedef {object} Picture
 * @property {(painter: Painter, camera: Camera) => void} paint
 * @property {(pixels: Point) => void} [turn] what a drag or an arrow does, if it does not pan
 */

export const MOST_ZOOM = 32;
/** @type {Record<string, Point>} */
const KEY_MOVES = {
  ArrowLeft: [-26, 0],
  ArrowRight: [26, 0],
  ArrowUp: [0, -26],
  ArrowDown: [0, 26],
};
/** @type {Record<string, number>} */
export const KEY_ZOOMS = { "+": 2, "=": 2, "-": 0.5 };

/**
 * By how much a turn of the wheel zooms. It does not while it could scroll the page, unless Ctrl is down.
 * @param {WheelEvent} event
 */
export function wheelZoom({ ctrlKey, deltaY, deltaMode }) {
  const scrolls = document.documentElement.scrollHeight > innerHeight;
  const pixels = Math.max(-100, Math.min(100, deltaY * (deltaMode ? 30 : 1)));
  return ctrlKey || !scrolls ? Math.exp(-pixels / (ctrlKey ? 150 : 300)) : undefined;
}

export class Viewport {
  /** @type {Camera} */
  #camera = { zoom: 1, pan: [0, 0] };
  #painted = this.#camera;
  #frames = new Frames(
    () => this.#paintShown(),
    () => this.#stretch(),
  );
  #canvas;
  #picture;
  #onZoom;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {() => Picture} picture
   * @param {() => void} onZoom
   */
  constructor(canvas, picture, onZoom) {
    this.#canvas = canvas;
    this.#picture = picture;
    this.#onZoom = onZoom;
    this.#followPointers();
    canvas.onkeydown = (event) => this.#onKey(event);
    canvas.onwheel = (event) => {
      const factor = wheelZoom(event);
      if (!factor) return;
      event.preventDefault();
      this.#move(this.zoom * factor, this.#pointOf(event));
    };
    new ResizeObserver(() => this.zoomTo(this.zoom)).observe(this.#host);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.refresh());
  }

  get #host() {
    return this.#canvas.parentElement ?? this.#canvas;
  }

  get zoom() {
    return this.#camera.zoom;
  }

  /** @param {number} zoom */
  zoomTo(zoom) {
    this.#move(zoom, [this.#host.clientWidth / 2, this.#host.clientHeight / 2]);
    this.#frames.move(false);
  }

  /**
   * @param {number} wanted the zoom
   * @param {Point} about the point that stays where it is
   * @param {Point} shift how far that point moves all the same
   */
  #move(wanted, about, shift = [0, 0]) {
    const [zoom, old] = [Math.max(1, Math.min(MOST_ZOOM, wanted)), this.#camera];
    const pan = [this.#host.clientWidth, this.#host.clientHeight].map((side, axis) => {
      const moved = about[axis] + shift[axis] - ((about[axis] - old.pan[axis]) * zoom) / old.zoom;
      return Math.max(side * (1 - zoom), Math.min(0, moved));
    });
    this.#camera = { zoom, pan: /** @type {Point} */ (pan) };
    this.#onZoom();
    this.#frames.move(true);
  }

  refresh() {
    this.#frames.request();
  }

  /** @param {Target} target */
  paint(target) {
    const { clientWidth: width, clientHeight: height } = this.#host;
    const painter = new Painter(target, { pitch: 1, width, height, origins: [[0, 0]] });
    this.#picture().paint(painter, this.#camera);
  }

  #paintShown() {
    if (!this.#canvas.offsetParent) return false;
    this.paint(this.#canvas);
    this.#painted = this.#camera;
    this.#stretch();
    // A flat picture that shows whole leaves a swipe to scroll the page.
    this.#canvas.classList.toggle("grabs", this.zoom > 1 || Boolean(this.#picture().turn));
    return true;
  }

  #stretch() {
    const [{ zoom, pan }, old] = [this.#camera, this.#painted];
    const [x, y] = pan.map((at, axis) => at - (old.pan[axis] * zoom) / old.zoom);
    this.#canvas.style.transform = `translate(${x}px, ${y}px) scale(${zoom / old.zoom})`;
  }

  /** @type {(event: MouseEvent) => Point} */
  #pointOf({ clientX, clientY }) {
    const { left, top } = this.#host.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  /** @type {(pixels: Point, pans: boolean) => void} */
  #drag(pixels, pans) {
    const { turn } = this.#picture();
    if (pans || !turn) return this.#move(this.zoom, [0, 0], pixels);
    turn(pixels);
    this.refresh();
  }

  #followPointers() {
    const canvas = this.#canvas;
    /** @type {Map<number, Point>} */
    const down = new Map();
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      down.set(event.pointerId, this.#pointOf(event));
    };
    canvas.onpointerup = canvas.onpointercancel = ({ pointerId }) => void down.delete(pointerId);
    canvas.onpointermove = (event) => {
      const [from, to] = [down.get(event.pointerId), this.#pointOf(event)];
      if (!from) return;
      down.set(event.pointerId, to);
      const [, other] = [...down].find(([id]) => id !== event.pointerId) ?? [];
      /** @type {Point} */
      const moved = [to[0] - from[0], to[1] - from[1]];
      if (!other) return this.#drag(moved, event.shiftKey);
      const apart = (/** @type {Point} */ [x, y]) => Math.hypot(x - other[0], y - other[1]) || 1;
      this.#move(
        (this.zoom * apart(to)) / apart(from),
        [(from[0] + other[0]) / 2, (from[1] + other[1]) / 2],
        [moved[0] / 2, moved[1] / 2],
      );
    };
    canvas.ondblclick = (event) => this.#move(this.zoom > 1 ? 1 : 3, this.#pointOf(event));
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const [move, factor] = [KEY_MOVES[event.key], KEY_ZOOMS[event.key]];
    if ((!move && !factor) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (factor) return this.zoomTo(this.zoom * factor);
    // An arrow turns the picture its own way, but moves the eye over it.
    const pans = event.shiftKey || !this.#picture().turn;
    this.#drag(pans ? [-2 * move[0], -2 * move[1]] : move, pans);
  }
}
