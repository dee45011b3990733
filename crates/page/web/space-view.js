// Solids on a canvas, which a drag or the arrows turn.

/** @import { Solid, Vector } from "./solids.js" */
/** @import { Point } from "./types.js" */
import { PIECE_INK } from "./paint.js";
import { Painter } from "./painter.js";
import { toned } from "./scene.js";

/** @typedef {{ solids: Solid[], frame?: Solid }} Space */

/** Up to so many boxes are ordered by what lies before what, and more by their middles. */
const MOST_ORDERED = 1500;
const MARGIN = 12;
const TURN_PER_PIXEL = 0.01;
/** @type {Record<string, Point>} */
const KEY_TURNS = {
  ArrowLeft: [-26, 0],
  ArrowRight: [26, 0],
  ArrowUp: [0, -26],
  ArrowDown: [0, 26],
};

/** @type {(a: Vector, b: Vector) => number} */
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** @type {(solid: Solid) => Vector} */
const centre = ({ low, high }) =>
  /** @type {Vector} */ (low.map((at, axis) => (at + high[axis]) / 2));

/**
 * From the back to the front.
 * @type {(solids: Solid[], toward: Vector, areBoxes: boolean) => Solid[]}
 */
function inOrder(solids, toward, areBoxes) {
  const byMiddle = solids.toSorted((a, b) => dot(centre(a), toward) - dot(centre(b), toward));
  if (!areBoxes || solids.length > MOST_ORDERED) return byMiddle;
  /** @type {(a: Solid, b: Solid) => boolean} */
  const isPast = (a, b) =>
    toward.some((way, i) => (way > 0 ? a.high[i] - b.low[i] : b.high[i] - a.low[i]) < 1e-9);
  const [seen, order] = [new Set(), /** @type {Solid[]} */ ([])];
  const visit = (/** @type {Solid} */ solid) => {
    seen.add(solid);
    for (const other of byMiddle)
      if (!seen.has(other) && isPast(other, solid) && !isPast(solid, other)) visit(other);
    order.push(solid);
  };
  byMiddle.forEach((solid) => seen.has(solid) || visit(solid));
  return order;
}

export class SpaceView {
  /** About the upright axis, and above the floor. */
  #angles = [0.6, 0.55];
  #canvas;
  #space;
  #frame = 0;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {() => Space} space
   */
  constructor(canvas, space) {
    this.#canvas = canvas;
    this.#space = space;
    let last = [0, 0];
    canvas.onpointerdown = ({ pointerId, clientX, clientY }) => {
      canvas.setPointerCapture(pointerId);
      last = [clientX, clientY];
    };
    canvas.onpointermove = ({ pointerId, clientX, clientY }) => {
      if (canvas.hasPointerCapture(pointerId)) this.#turn([clientX - last[0], clientY - last[1]]);
      last = [clientX, clientY];
    };
    canvas.onkeydown = (event) => {
      if (!KEY_TURNS[event.key]) return;
      event.preventDefault();
      this.#turn(KEY_TURNS[event.key]);
    };
    new ResizeObserver(() => this.refresh()).observe(canvas.parentElement ?? canvas);
  }

  /** @param {Point} pixels */
  #turn([across, down]) {
    const [round, up] = this.#angles;
    this.#angles = [
      round - across * TURN_PER_PIXEL,
      Math.max(-1.5, Math.min(1.5, up + down * TURN_PER_PIXEL)),
    ];
    this.refresh();
  }

  refresh() {
    if (this.#frame) return;
    this.#frame = requestAnimationFrame(() => {
      this.#frame = 0;
      if (this.#canvas.offsetParent) this.paint(this.#canvas);
    });
  }

  /** @param {import("./painter.js").Target} target */
  paint(target) {
    const { clientWidth: width = 0, clientHeight: height = 0 } = this.#canvas.parentElement ?? {};
    const [{ solids, frame }, [round, up]] = [this.#space(), this.#angles];
    /** @type {Vector[]} */
    const [right, toward, down] = [
      [Math.cos(round), -Math.sin(round), 0],
      [Math.sin(round) * Math.cos(up), Math.cos(round) * Math.cos(up), Math.sin(up)],
      [Math.sin(round) * Math.sin(up), Math.cos(round) * Math.sin(up), -Math.cos(up)],
    ];
    // The scale is that of the ball round it all, so that turning does not change it.
    const all = frame ? [frame] : solids;
    /** @type {(side: "low" | "high", pick: (a: number, b: number) => number) => Vector} */
    const end = (side, pick) =>
      /** @type {Vector} */ (
        [0, 1, 2].map((i) => all.reduce((at, it) => pick(at, it[side][i]), all[0]?.[side][i] ?? 0))
      );
    const [low, high] = [end("low", Math.min), end("high", Math.max)];
    const across = Math.hypot(...high.map((at, i) => at - low[i])) + (frame ? 0 : 0.6);
    const pitch = (Math.min(width, height) - 2 * MARGIN) / across;
    const middle = centre({ low, high, color: "", faces: [] });
    const painter = new Painter(target, {
      pitch,
      width,
      height,
      origins: [[width / 2, height / 2]],
    });
    /** @type {(point: Vector) => Point} */
    const flat = (point) => [
      dot(point, right) - dot(middle, right),
      dot(point, down) - dot(middle, down),
    ];
    for (const { points, normal } of frame?.faces ?? []) {
      if (dot(normal, toward) < 0)
        painter.polygon(points.map(flat), 0, {
          fill: painter.theme("cell"),
          stroke: painter.theme("guide"),
        });
    }
    for (const solid of inOrder(solids, toward, Boolean(frame))) {
      const [x, y] = flat(centre(solid));
      const rim = Array.from(
        { length: solid.isBall ? 32 : 0 },
        (_, at) =>
          /** @type {Point} */ ([x + Math.sin(at / 5.093) / 2, y + Math.cos(at / 5.093) / 2]),
      );
      if (solid.isBall) painter.polygon(rim, 0, { fill: solid.color, stroke: PIECE_INK });
      for (const { points, normal } of solid.faces.filter((face) => dot(face.normal, toward) > 0)) {
        const light = -0.16 - 0.1 * dot(normal, right) - 0.22 * dot(normal, down);
        painter.polygon(points.map(flat), 0, {
          fill: toned(solid.color, light),
          stroke: `${PIECE_INK}90`,
        });
      }
    }
  }
}
