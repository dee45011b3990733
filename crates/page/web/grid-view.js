// A grid on the page that a brush acts on, by pointer or by keyboard.

/** @import { Brush, Cell, Layout, Rectangle, Scene, Spot } from "./types.js" */
import { element, make } from "./dom.js";
import { Frames } from "./frames.js";
import { add, indexOf, markAt } from "./grid.js";
import { layOut, spotAt } from "./layout.js";
import { paintPreview, paintScene } from "./paint.js";
import { place } from "./painter.js";
import { middle } from "./tiles.js";
import { KEY_ZOOMS, MOST_ZOOM, wheelZoom } from "./viewport.js";

/** @type {Record<string, Cell>} */
const KEY_STEPS = {
  ArrowUp: [-1, 0, 0],
  ArrowDown: [1, 0, 0],
  ArrowLeft: [0, -1, 0],
  ArrowRight: [0, 1, 0],
  PageUp: [0, 0, -1],
  PageDown: [0, 0, 1],
};
/** @type {Record<string, string>} */
const MARK_NAMES = { "#": "obstacle", ".": "empty", "?": "optional" };

const RULER = 20;
/** On smaller cells a finger cannot aim a stroke. */
const FINGER = 18;
/** A finger that moves no further than this is tapping, or waiting for a second one. */
const TAP_SLOP = 10;

/** @type {(cell: Cell, toward?: Cell) => Spot} */
const spotIn = (cell, [down, right] = [0, 0, 0]) => ({
  cell,
  y: cell[0] + 0.5 + 0.45 * down,
  x: cell[1] + 0.5 + 0.45 * right,
});

export class GridView {
  /** @type {Cell} */
  #cursor = [0, 0, 0];
  #byKeyboard = false;
  /** @type {Spot | undefined} */
  #hover;
  /** @type {ReturnType<Brush["press"]>} */
  #stroke;
  /** @type {ReturnType<Brush["press"]>} */
  #keyStroke;
  /** @type {Scene | undefined} */
  #painted;
  #isStale = false;
  #frames = new Frames(
    () => this.#host.offsetWidth > 0 && this.#paint(),
    () => this.#stretch(),
  );
  #zoom = 1;
  #layout = layOut({ size: [1, 1, 1] }, [100, 100], 1);
  #base = make("canvas", { ariaHidden: "true" });
  #top = make("canvas", { tabIndex: 0, role: "application" });
  /** It has the whole grid's size, and the canvases hold the part of it that is in view or near. */
  #sheet = make("div", { className: "canvases" }, this.#base, this.#top);
  #host;
  #source;

  /**
   * @param {HTMLElement} host a box that scrolls, whose `max-height`, or else height, the grid fits
   * @param {string} label
   * @param {object} source
   * @param {() => Scene} source.scene
   * @param {() => Brush} source.brush
   * @param {() => () => void} source.checkpoint gives a function that takes back all later strokes
   * @param {() => void} [source.onZoom]
   */
  constructor(host, label, source) {
    this.#host = host;
    this.#source = source;
    this.#top.ariaLabel = `${label}. Arrows move, Space acts, Shift and an arrow draws.`;
    host.append(this.#sheet);
    host.onscroll = () => this.#holdsView() || this.#repaint();
    host.onwheel = (event) => {
      // The wheel alone scrolls a grid that is larger than its box.
      if (!event.ctrlKey) return;
      event.preventDefault();
      this.zoomTo(this.#zoom * (wheelZoom(event) ?? 1), true);
    };
    this.#followPointer();
    this.#followPinch();
    this.#top.onkeydown = (event) => this.#onKey(event);
    this.#top.onfocus = this.#top.onblur = () => {
      this.#keyStroke = undefined;
      this.#byKeyboard = this.#top.matches(":focus-visible");
      this.refresh();
    };
    const repaint = () => this.#repaint();
    new ResizeObserver(repaint).observe(host);
    addEventListener("resize", repaint);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", repaint);
  }

  /** @param {number} zoom */
  zoomTo(zoom, isGesture = false) {
    this.#zoom = Math.max(1, Math.min(MOST_ZOOM, zoom));
    this.#isStale = true;
    this.#source.onZoom?.();
    this.#frames.move(isGesture);
  }

  #repaint() {
    this.#isStale = true;
    this.refresh();
  }

  get zoom() {
    return this.#zoom;
  }

  /** @param {import("./painter.js").Target} target */
  paint(target) {
    paintScene(target, { ...this.#layout, window: undefined }, this.#source.scene());
  }

  /** Where it would not paint well, a swipe moves the board and only a tap acts. */
  #swipesPan() {
    return this.#zoom > 1 || this.#layout.pitch < FINGER;
  }

  #followPinch() {
    const apart = (/** @type {TouchEvent} */ { touches: [one, other] }) =>
      other && Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
    let zoomPerPixel = 0;
    // The second finger may land beside a small grid.
    addEventListener("touchstart", (event) => (zoomPerPixel = this.#zoom / apart(event)), {
      passive: true,
    });
    this.#top.addEventListener(
      "touchmove",
      (event) => {
        if (!zoomPerPixel || !apart(event)) return;
        if (event.cancelable) event.preventDefault();
        this.zoomTo(zoomPerPixel * apart(event), true);
      },
      { passive: false },
    );
  }

  /** Paints what has changed, once, before the next frame. */
  refresh() {
    this.#frames.request();
  }

  /**
   * Gives the sheet the size that a scene has at this zoom.
   * @param {Scene} scene
   */
  #fit(scene) {
    const host = this.#host;
    const height = parseFloat(getComputedStyle(host).maxHeight) || host.offsetHeight;
    const layout = layOut(
      scene.grid,
      [host.offsetWidth, height],
      this.#zoom,
      scene.ruled ? RULER : 0,
    );
    this.#keepingMiddle(() => place(this.#sheet, { ...layout, left: 0, top: 0 }));
    return layout;
  }

  /** @type {(layout: Layout, margin: number) => Rectangle} */
  #view(layout, margin) {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.#host;
    /** @type {(start: number, shown: number, whole: number) => number[]} */
    const range = (start, shown, whole) => [
      Math.max(0, Math.floor(start - margin * shown)),
      Math.min(whole, Math.ceil(start + (1 + margin) * shown)),
    ];
    const [left, right] = range(scrollLeft, clientWidth, layout.width);
    const [top, bottom] = range(scrollTop, clientHeight, layout.height);
    return { left, top, width: right - left, height: bottom - top };
  }

  /** Whether the canvases still hold all that is in view, and a little more. */
  #holdsView() {
    const [view, held] = [this.#view(this.#layout, 0.1), this.#layout.window];
    return (
      held !== undefined &&
      Math.min(view.left - held.left, view.top - held.top) >= 0 &&
      view.left + view.width <= held.left + held.width &&
      view.top + view.height <= held.top + held.height
    );
  }

  #stretch() {
    const { window: held, width } = this.#layout;
    if (!held || !this.#painted) return;
    const layout = this.#fit(this.#painted);
    const scaled = Object.entries(held).map(([key, length]) => [
      key,
      (length * layout.width) / width,
    ]);
    const window = Object.fromEntries(scaled);
    this.#layout = { ...layout, window };
    [this.#base, this.#top].forEach((canvas) => place(canvas, window));
  }

  #paint() {
    const [scene, brush] = [this.#source.scene(), this.#source.brush()];
    const [{ size }, isWhole] = [scene.grid, scene !== this.#painted || this.#isStale];
    if (isWhole) {
      const layout = this.#fit(scene);
      this.#layout = { ...layout, window: this.#view(layout, 0.4) };
      paintScene(this.#base, this.#layout, scene);
      [this.#painted, this.#isStale] = [scene, false];
    }
    this.#top.classList.toggle("paints", !brush.clicks);
    this.#top.classList.toggle("pans", Boolean(brush.clicks) || this.#swipesPan());
    if (indexOf(size, this.#cursor) < 0) this.#cursor = [0, 0, 0];
    const cursor = this.#byKeyboard ? this.#cursor : undefined;
    const spot = cursor ? brush.clicks && spotIn(cursor) : !this.#stroke && this.#hover;
    const preview = spot && indexOf(size, spot.cell) >= 0 ? brush.preview(spot) : undefined;
    paintPreview(this.#top, this.#layout, preview, cursor);
    return isWhole;
  }

  /**
   * Scrolls so that what was in the middle stays there when the canvas grows or shrinks.
   * @param {() => void} resize
   */
  #keepingMiddle(resize) {
    const host = this.#host;
    const { scrollLeft, scrollTop, scrollWidth, scrollHeight, clientWidth, clientHeight } = host;
    resize();
    if (host.scrollWidth === scrollWidth && host.scrollHeight === scrollHeight) return;
    /** @type {(start: number, shown: number, growth: number) => number} */
    const moved = (start, shown, growth) => (start + shown / 2) * growth - shown / 2;
    host.scrollTo(
      moved(scrollLeft, clientWidth, host.scrollWidth / scrollWidth),
      moved(scrollTop, clientHeight, host.scrollHeight / scrollHeight),
    );
  }

  #followPointer() {
    const canvas = this.#top;
    const spotOf = (/** @type {MouseEvent} */ { clientX, clientY }) => {
      const { left, top } = this.#sheet.getBoundingClientRect();
      const grid = this.#painted?.grid;
      return grid && spotAt(this.#layout, grid, [clientX - left, clientY - top]);
    };
    /** A press that is no stroke yet. @type {{ spot: Spot, down: PointerEvent } | undefined} */
    let pending;
    /** @type {(() => void) | undefined} */
    let takeBack;
    let actsOnClick = false;
    const beginStroke = (/** @type {Spot} */ spot) => {
      [pending, actsOnClick, takeBack] = [undefined, false, this.#source.checkpoint()];
      this.#stroke = this.#source.brush().press(spot);
    };
    const endStroke = () => (pending = takeBack = this.#stroke = undefined);

    canvas.onpointerdown = (event) => {
      if (!event.isPrimary) return;
      endStroke();
      const [{ clicks }, spot] = [this.#source.brush(), spotOf(event)];
      const pans = event.pointerType === "touch" && this.#swipesPan();
      actsOnClick = clicks || event.pointerType !== "mouse";
      [this.#byKeyboard, this.#hover] = [false, spot];
      if (event.button !== 0 || clicks || pans || !spot) return;
      canvas.setPointerCapture(event.pointerId);
      pending = { spot, down: event };
    };
    // Only a mouse event counts clicks, by which the page drops one that was meant for a dialog.
    canvas.onmousedown = () => {
      if (pending?.down.pointerType === "mouse") beginStroke(pending.spot);
    };
    // A second finger shows that the first began a pinch.
    addEventListener("pointerdown", (event) => {
      if (event.isPrimary) return;
      takeBack?.();
      endStroke();
      actsOnClick = false;
    });
    canvas.onpointermove = (event) => {
      if (!event.isPrimary) return;
      if (pending && pending.down.pointerType !== "mouse") {
        const { clientX, clientY } = pending.down;
        if (Math.hypot(event.clientX - clientX, event.clientY - clientY) <= TAP_SLOP) return;
        beginStroke(pending.spot);
      }
      const [from, to] = [this.#hover, spotOf(event)];
      if (to) this.#stroke?.(from?.cell[2] === to.cell[2] ? from : to, to);
      this.#hover = to;
      this.#byKeyboard = false;
      this.refresh();
    };
    canvas.onpointerup = endStroke;
    canvas.onpointerleave = canvas.onpointercancel = () => {
      this.#hover = endStroke();
      this.refresh();
    };
    canvas.onclick = (event) => {
      const spot = spotOf(event);
      if (spot && actsOnClick) this.#source.brush().press(spot);
    };
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const step = KEY_STEPS[event.key];
    const presses = event.key === " " || event.key === "Enter";
    const factor = KEY_ZOOMS[event.key];
    if ((!step && !presses && !factor) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (factor) return this.zoomTo(this.#zoom * factor);
    const brush = this.#source.brush();
    const here = spotIn(this.#cursor);
    if (presses) {
      this.#keyStroke = brush.press(here);
    } else if (event.shiftKey && brush.onEdges) {
      brush.press(spotIn(this.#cursor, step));
    } else {
      // Between two hexagons the cursor goes on to a side.
      const { grid } = this.#source.scene();
      const beside = (step[1] ? [0, step[1]] : [0, 1, -1]).map((by) =>
        add(add(this.#cursor, step), [0, by, 0]),
      );
      this.#cursor =
        beside.find((cell) => (markAt(grid, cell) ?? " ") !== " ") ??
        (markAt(grid, beside[0]) && grid.lattice !== "hex" ? beside[0] : this.#cursor);
      const draws = event.shiftKey && !brush.clicks && step[2] === 0;
      this.#keyStroke = draws ? (this.#keyStroke ?? brush.press(here)) : undefined;
      this.#keyStroke?.(here, spotIn(this.#cursor));
    }
    this.#byKeyboard = true;
    this.#announceCursor();
    this.refresh();
  }

  /** Tells a screen reader what is under the cursor, and scrolls it into view. */
  #announceCursor() {
    const { grid, owners, copies } = this.#source.scene();
    const [row, column, layer] = this.#cursor;
    const index = indexOf(grid.size, this.#cursor);
    const copy = copies[owners[index]];
    const what = copy
      ? copy.piece || "solid"
      : (MARK_NAMES[grid.marks[index]] ?? "no cell") +
        (grid.labels?.[index] ? `, ${grid.labels[index]}` : "");
    const where = `Row ${row}, column ${column}${grid.size[2] > 1 ? `, layer ${layer}` : ""}`;
    element("announcer").textContent = `${where}: ${what}${copy?.pinned ? ", pinned" : ""}`;
    const [{ pitch, origins }, [x, y]] = [this.#layout, middle(this.#cursor, grid.lattice)];
    this.#host.scrollTo(
      origins[layer][0] + x * pitch - this.#host.clientWidth / 2,
      origins[layer][1] + y * pitch - this.#host.clientHeight / 2,
    );
  }
}
