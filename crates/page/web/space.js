// Solids as seen from a corner, which a drag or the arrows turn.

/** @import { Painter } from "./painter.js" */
/** @import { Solid, Vector } from "./solids.js" */
/** @import { Box, Copy, FilledRoom, Lattice, Point } from "./types.js" */
/** @import { Picture } from "./viewport.js" */
import { backToFront } from "./depth-order.js";
import { remembered } from "./memory.js";
import { PIECE_INK } from "./painter.js";
import { paintPanels } from "./panels.js";
import { toned } from "./scene.js";
import { box, dot, mean, outsideOf, solidsOf, vector } from "./solids.js";

/**
 * Some solids with the box round them, which is drawn if it has faces.
 * @typedef {{ title?: string, frame: Solid, ordered: (toward: Vector) => Solid[] }} Heap
 */

const TURN_PER_PIXEL = 0.01;
const OBSTACLE = "#565d6b";
const BALL = Array.from({ length: 32 }, (_, at) => (at * Math.PI) / 16);

/** @type {WeakMap<Box, Solid>} */
const solidOfBox = new WeakMap();

/** About the upright axis, and above the floor. */
let angles = [0.6, 0.55];

/** @type {(rooms: FilledRoom[]) => Picture} */
export const spaceOfRooms = (rooms) =>
  spaceOf(
    rooms.map(({ title, size, boxes, obstacles, latest }) => {
      const slack = Math.max(...size) * 1e-7;
      /** @type {Solid[] | undefined} */
      let outside;
      /** @type {Map<string, Solid[]>} */
      const orders = new Map();
      const solidOf = (/** @type {Box} */ it) => {
        const solid = remembered(solidOfBox, it, () => ({
          ...box(it, it.color),
          pinned: it.pinned,
        }));
        return it === latest ? { ...solid, isLatest: true } : solid;
      };
      const solids = () => [...boxes.map(solidOf), ...obstacles.map((it) => box(it, OBSTACLE))];
      const ordered = (/** @type {Vector} */ toward) =>
        remembered(orders, String(toward.map((way) => way > 0)), () =>
          backToFront((outside ??= outsideOf(solids(), slack)), toward, slack),
        );
      return { title, frame: box({ at: [0, 0, 0], size }, ""), ordered };
    }),
  );

/** @type {(copies: Pick<Copy, "cells" | "color" | "pinned">[], lattice?: Lattice) => Picture} */
export function spaceOfCells(copies, lattice) {
  const solids = outsideOf(
    copies.flatMap((copy) => solidsOf(copy, lattice)),
    1e-4,
  );
  const points = solids.flatMap(({ low, faces }) =>
    faces.length
      ? faces.flatMap((face) => face.points)
      : [-0.5, 0.5].map((by) => vector((i) => low[i] + by)),
  );
  const [low, high] = [Math.min, Math.max].map((pick) =>
    vector((i) => points.reduce((end, point) => pick(end, point[i]), points[0]?.[i] ?? 0)),
  );
  const ordered = (/** @type {Vector} */ toward) =>
    solids.toSorted((a, b) => dot(a.low, toward) - dot(b.low, toward));
  return spaceOf([{ frame: { low, high, color: "", faces: [] }, ordered }]);
}

/** @type {(heaps: Heap[]) => Picture} */
const spaceOf = (heaps) => ({
  turn([across, down]) {
    const up = Math.max(-1.5, Math.min(1.5, angles[1] + down * TURN_PER_PIXEL));
    angles = [angles[0] - across * TURN_PER_PIXEL, up];
  },
  paint(painter, camera) {
    // Each has the room that it needs all the way round, so that turning does not change its size.
    const panels = heaps.map(({ title, frame: { low, high } }) => {
      const floor = Math.hypot(high[0] - low[0], high[1] - low[1]);
      const tall = floor * Math.abs(Math.sin(angles[1])) + (high[2] - low[2]) * Math.cos(angles[1]);
      return { title, extent: /** @type {Point} */ ([floor, tall]) };
    });
    paintPanels(painter, camera, panels, (at, [x, y], scale) => {
      const [wide, high] = panels[at].extent;
      paintHeap(painter, heaps[at], [x + (wide * scale) / 2, y + (high * scale) / 2], scale);
    });
  },
});

/** @type {(painter: Painter, heap: Heap, centre: Point, scale: number) => void} */
function paintHeap(painter, { frame, ordered }, [x, y], scale) {
  const [round, up] = angles;
  /** @type {Vector[]} */
  const [right, toward, down] = [
    [Math.cos(round), -Math.sin(round), 0],
    [Math.sin(round) * Math.cos(up), Math.cos(round) * Math.cos(up), Math.sin(up)],
    [Math.sin(round) * Math.sin(up), Math.cos(round) * Math.sin(up), -Math.cos(up)],
  ];
  const middle = mean([frame.low, frame.high]);
  const [left, top] = [x - dot(middle, right) * scale, y - dot(middle, down) * scale];
  /** @type {(point: Vector) => Point} */
  const flat = (point) => [left + dot(point, right) * scale, top + dot(point, down) * scale];
  const isSeen = (/** @type {Point[]} */ outline) =>
    [painter.layout.width, painter.layout.height].every(
      (side, axis) => outline.some((it) => it[axis] > 0) && outline.some((it) => it[axis] < side),
    );

  const stroke = painter.theme("guide");
  for (const { points, normal } of frame.faces) {
    const fill = painter.theme(normal[2] < 0 ? "line" : "well");
    if (dot(normal, toward) < 0) painter.polygon(points.map(flat), 0, { fill, stroke });
  }
  const hatching = painter.hatching();
  for (const { low, color, faces, pinned, isLatest } of ordered(toward)) {
    /** @type {(outline: Point[], fill: string) => void} */
    const paintFace = (outline, fill) => {
      if (!isSeen(outline)) return;
      const [[x0, y0], , [x2, y2]] = outline;
      const line = isLatest ? 3 : Math.min(1, Math.hypot(x2 - x0, y2 - y0) / 24);
      painter.polygon(outline, 0, { fill, stroke: isLatest ? PIECE_INK : `${PIECE_INK}a0`, line });
      if (pinned) painter.polygon(outline, 0, { fill: hatching });
    };
    if (!faces.length) {
      const [across, along] = flat(low);
      const radius = scale / 2;
      paintFace(
        BALL.map((it) => [across + radius * Math.sin(it), along + radius * Math.cos(it)]),
        color,
      );
    }
    for (const { points, normal } of faces) {
      if (dot(normal, toward) <= 0) continue;
      const light = -0.16 - 0.1 * dot(normal, right) - 0.22 * dot(normal, down);
      paintFace(points.map(flat), toned(color, Math.round(light * 100) / 100));
    }
  }
}
