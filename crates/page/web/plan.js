// Sheets from above, to scale: their parts with names and sizes, the grain, the numbered cuts and the offcuts.

/** @import { Painter } from "./painter.js" */
/** @import { Block, Box, FilledRoom, Point, Rectangle } from "./types.js" */
/** @import { Picture } from "./viewport.js" */
import { PIECE_INK } from "./painter.js";
import { paintPanels } from "./panels.js";
import { toned } from "./scene.js";

const FONTS = [13, 11, 9];
const GRAIN_STEP = 7;
const BADGE = 8;
const SAW = "#c9320f";

/** @type {(rooms: FilledRoom[]) => Picture} */
export const planOf = (rooms) => ({
  paint(painter, camera) {
    const panels = rooms.map(({ title, size, across }) => ({
      title,
      extent: /** @type {Point} */ ([size[across], size[1 - across]]),
    }));
    paintPanels(painter, camera, panels, (at, corner, scale) =>
      paintSheet(painter, rooms[at], corner, scale),
    );
  },
});

/** @type {(painter: Painter, room: FilledRoom, corner: Point, scale: number) => void} */
function paintSheet(painter, room, [x, y], scale) {
  const [{ context, layout }, { across }] = [painter, room];
  /** @type {<T extends Block>(blocks: T[]) => (Rectangle & { block: T, number: number })[]} */
  const seen = (blocks) =>
    blocks
      .map((block, at) => ({
        block,
        number: at + 1,
        left: x + block.at[across] * scale,
        top: y + block.at[1 - across] * scale,
        width: block.size[across] * scale,
        height: block.size[1 - across] * scale,
      }))
      .filter(
        ({ left, top, width, height }) =>
          left < layout.width && top < layout.height && left + width > 0 && top + height > 0,
      );
  /** @type {(place: Rectangle, style: string | CanvasPattern, grown?: number) => void} */
  const fill = ({ left, top, width, height }, style, grown = 0) => {
    context.fillStyle = style;
    context.fillRect(left - grown, top - grown, width + 2 * grown, height + 2 * grown);
  };

  for (const whole of seen([{ at: [0, 0], size: room.size }])) {
    fill(whole, painter.theme("guide"), 1);
    fill(whole, painter.theme("well"));
  }
  seen(room.obstacles).forEach((place) => fill(place, painter.theme("obstacle")));
  const [parts, hatching] = [seen(room.boxes), painter.hatching()];
  for (const place of parts) {
    const rim = Math.min(0.5, place.width / 12, place.height / 12);
    if (rim > 0.2) fill(place, PIECE_INK, rim);
    fill(place, toned(place.block.color, 0.25), rim > 0.2 ? -rim : 0);
    if (place.block.hasGrain) paintGrain(painter, place, across === 0);
    if (place.block.pinned) fill(place, hatching);
  }

  const cuts = seen(room.cuts);
  for (const place of cuts) {
    const isLatest = place.block === room.latest;
    const thickness = isLatest ? 5 : Math.min(1.5, (room.size[across] * scale) / 300);
    fill(place, SAW, Math.max(0, thickness - Math.min(place.width, place.height)) / 2);
  }
  /** Where words stand, which no number of a cut may cover. @type {Rectangle[]} */
  const taken = [];
  for (const place of parts) {
    const { name, label = "" } = place.block;
    taken.push(...write(painter, place, name === label ? [name] : [name, label], PIECE_INK));
  }
  for (const place of seen(room.offcuts)) {
    const { label = "" } = place.block;
    taken.push(...write(painter, place, ["offcut", label], painter.theme("muted"), true));
  }
  // Some numbers without the others would mislead, so a crowded sheet has none until it is enlarged.
  const isRoomy = (room.size[0] * room.size[1] * scale ** 2) / room.cuts.length > 2500;
  const badges = cuts
    .filter(({ block }) => isRoomy || block === room.latest)
    .map((cut) => ({ ...cut, ...badgeOn(cut, taken) }));
  const isCrowded = badges.filter(({ covers }) => covers).length > badges.length / 5;
  for (const { block, number, middle } of badges) {
    if (block === room.latest || !isCrowded) paintNumber(painter, number, middle);
  }
}

/** @type {(painter: Painter, place: Rectangle & { block: Box }, runsAcross: boolean) => void} */
function paintGrain({ context, layout }, { left, top, width, height, block }, runsAcross) {
  const [start, length, most] = runsAcross
    ? [top, height, layout.height]
    : [left, width, layout.width];
  context.fillStyle = toned(block.color, -0.04);
  const first = start + GRAIN_STEP * Math.max(1, Math.floor(-start / GRAIN_STEP));
  for (let at = first; at < Math.min(most, start + length - 2); at += GRAIN_STEP) {
    if (runsAcross) context.fillRect(left + 1, Math.round(at), width - 2, 1);
    else context.fillRect(Math.round(at), top + 1, 1, height - 2);
  }
}

/**
 * Writes words in the part of a place that shows, as large as they fit: on two lines or one, level or
 * turned, and else without the second. It gives the room that they take.
 * @type {(painter: Painter, place: Rectangle, words: string[], color: string, needsAll?: boolean) => Rectangle[]}
 */
function write({ context, layout }, place, words, color, needsAll = false) {
  const [left, top] = [Math.max(0, place.left), Math.max(0, place.top)];
  const sides = [
    Math.min(layout.width, place.left + place.width) - left,
    Math.min(layout.height, place.top + place.height) - top,
  ];
  if (Math.min(...sides) < 9 || Math.max(...sides) < 20) return [];
  const fontOf = (/** @type {number} */ size) => `500 ${size}px system-ui, sans-serif`;
  context.font = fontOf(10);
  const [whole, part] = [[words, [words.join("  ")]], [[words[needsAll ? 1 : 0]]]];
  const ways = [whole, part].flatMap((choices) => {
    const widths = choices.map((it) =>
      Math.max(...it.map((line) => context.measureText(line).width)),
    );
    return FONTS.flatMap((size) =>
      [0, 1].flatMap((along) =>
        choices.map((lines, at) => {
          const [long, high] = [(widths[at] * size) / 10 + 4, lines.length * size * 1.15];
          return { lines, size, along, long, high };
        }),
      ),
    );
  });
  const way = ways.find(
    ({ along, long, high }) => long <= sides[along] && high <= sides[1 - along],
  );
  if (!way) return [];
  const [x, y] = [left + sides[0] / 2, top + sides[1] / 2];
  context.save();
  context.translate(x, y);
  context.rotate((-way.along * Math.PI) / 2);
  const look = {
    font: fontOf(way.size),
    fillStyle: color,
    textAlign: "center",
    textBaseline: "middle",
  };
  Object.assign(context, look);
  way.lines.forEach((line, at) =>
    context.fillText(line, 0, (at - (way.lines.length - 1) / 2) * way.size * 1.15 + 0.5),
  );
  context.restore();
  const [width, height] = way.along ? [way.high, way.long] : [way.long, way.high];
  return [{ left: x - width / 2, top: y - height / 2, width, height }];
}

/**
 * A cut's number lies on it, if possible where it covers nothing else.
 * @type {(cut: Rectangle, taken: Rectangle[]) => { middle: number[], covers: boolean }}
 */
function badgeOn({ left, top, width, height }, taken) {
  const places = [0.5, 0.25, 0.75, 0.12, 0.88, 0.38, 0.62, 0.04, 0.96].map((share) => [
    left + width * (width > height ? share : 0.5),
    top + height * (width > height ? 0.5 : share),
  ]);
  const isFree = (/** @type {number[]} */ [x, y]) =>
    taken.every(
      (it) =>
        x + BADGE < it.left ||
        y + BADGE < it.top ||
        x - BADGE > it.left + it.width ||
        y - BADGE > it.top + it.height,
    );
  const free = places.find(isFree);
  const [x, y] = free ?? places[1];
  taken.push({ left: x - BADGE, top: y - BADGE, width: 2 * BADGE, height: 2 * BADGE });
  return { middle: [x, y], covers: !free };
}

/** @type {(painter: Painter, number: number, middle: number[]) => void} */
function paintNumber({ context }, number, [x, y]) {
  context.beginPath();
  context.arc(x, y, BADGE, 0, 2 * Math.PI);
  Object.assign(context, { fillStyle: SAW }).fill();
  const font = `600 ${number < 100 ? 10 : 8}px system-ui, sans-serif`;
  Object.assign(context, { font, fillStyle: "#fff", textAlign: "center", textBaseline: "middle" });
  context.fillText(String(number), x, y + 0.5);
}
