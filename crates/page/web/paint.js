// Paints a scene, and the preview that lies over it.

/** @import { Cell, Edge, Layout, Point, Preview, Scene } from "./types.js" */
import { signed } from "./bonus.js";
import { drawnEdges } from "./edges.js";
import { add, cellAt, indexOf, middleCell } from "./grid.js";
import { PIECE_INK, Painter } from "./painter.js";
import { corners, extent, isSlanted, middle, sides } from "./tiles.js";

const REACH = "#f08c1e";

/**
 * @param {import("./painter.js").Target} canvas
 * @param {Layout} layout
 * @param {Scene} scene
 */
export function paintScene(canvas, layout, scene) {
  const painter = new Painter(canvas, layout);
  const { size } = scene.grid;
  const layers = Array.from({ length: size[2] }, (_, layer) => layer);
  /** The places of the cells that the canvas holds, where they are large enough to write on. */
  const near = layout.pitch >= 8 ? layers.flatMap((layer) => placesIn(painter, scene, layer)) : [];
  for (const layer of layers) {
    if (layout.lattice) {
      paintTiles(painter, scene, layer);
    } else {
      paintCells(painter, scene, layer);
      if (layout.pitch >= 5) paintRuling(painter, scene, layer);
      if (layout.pitch >= 3) paintOutlines(painter, scene, layer);
    }
    if (size[2] > 1) {
      const [[x, y], [width]] = [layout.origins[layer], extent(size, layout.lattice)];
      painter.caption(
        scene.titles?.[layer] ?? `Layer ${layer}`,
        [x, y - 8],
        width * layout.pitch + 20,
      );
    }
  }
  if (scene.zones?.size) paintZoneBorders(painter, scene, near);
  if (scene.edges !== null) {
    // Beside a peeled stack, the picture stays as a faint guide.
    const bare = (/** @type {Edge} */ { cell: [row, column], side }) =>
      [side === "top" ? [row - 1, column] : [row, column - 1], [row, column]].every(
        ([y, x]) => (scene.owners[indexOf(size, [y, x, 0])] ?? -1) < 0,
      );
    const color = painter.theme(scene.copies.length ? "guide" : "text");
    painter.edges(drawnEdges(scene.edges, size).filter(bare), color, painter.weight + 1);
  }
  if (scene.ruled) paintNumbers(painter, size);
  if (scene.weights) paintWeights(painter, scene, scene.weights);
  painter.edges(scene.flaggedEdges, painter.theme("alarm"), 2 * painter.weight + 1);
  painter.context.fillStyle = painter.theme("alarm");
  scene.flaggedCells.forEach((cell) =>
    layout.lattice ? painter.cell(cell) : painter.box(cell, 1, 1, layout.pitch > 8 ? -2 : 0),
  );
  if (layout.pitch >= 16) {
    scene.flaggedCells.forEach((cell) => painter.label("!", cell, painter.theme("card")));
    if (!scene.weights) paintMarks(painter, scene, near);
  }
  paintPins(painter, scene);
  if (layout.pitch >= 20) paintBonuses(painter, scene);
  if (scene.named && layout.pitch >= 20) {
    // A name that lies on no cell, such as that of a colour, is always written.
    const shown =
      scene.copies.length > 100 ? near.map((at) => scene.owners[at]) : scene.copies.keys();
    for (const owner of new Set(shown)) if (owner >= 0) paintName(painter, scene, owner);
  }
}

/** @type {(painter: Painter, scene: Scene, layer: number) => number[]} */
function placesIn(painter, { grid }, layer) {
  const [{ rows, columns }, places] = [painter.span(grid, layer), /** @type {number[]} */ ([])];
  for (let row = rows[0]; row < rows[1]; row++) {
    const first = indexOf(grid.size, [row, 0, layer]);
    for (let at = first + columns[0]; at < first + columns[1]; at++) {
      if (grid.marks[at] !== " ") places.push(at);
    }
  }
  return places;
}

/** @type {(painter: Painter, scene: Scene) => (index: number) => string} */
function cellColors(painter, { grid, owners, copies, zones }) {
  const [free, obstacle, optional] = ["cell", "obstacle", "optional"].map((n) => painter.theme(n));
  return (index) => {
    if (owners[index] >= 0) return copies[owners[index]].color;
    const mark = grid.marks[index];
    const zone = zones?.get(grid.labels?.[index] ?? "");
    if (mark === "#") return zone ?? obstacle;
    return zone ? `${zone}38` : mark === "*" ? `${REACH}55` : mark === "?" ? optional : free;
  };
}

/**
 * Each zone has a dashed line just inside its border, which shows on the pieces too.
 * @type {(painter: Painter, scene: Scene, places: number[]) => void}
 */
function paintZoneBorders(painter, { grid: { size, labels = [], lattice }, zones }, places) {
  const line = Math.min(3, painter.layout.pitch / 12);
  for (const at of places.filter((at) => zones?.has(labels[at]))) {
    const cell = cellAt(size, at);
    const [x, y] = middle(cell, lattice);
    for (const [from, to, beyond] of sides(cell, lattice)) {
      if (labels[indexOf(size, beyond)] === labels[at]) continue;
      const inward = [x - (from[0] + to[0]) / 2, y - (from[1] + to[1]) / 2];
      const [across, down] = inward.map(
        (by) => (by * line) / Math.hypot(...inward) / painter.layout.pitch,
      );
      const along = (/** @type {number} */ share) =>
        /** @type {Point} */ (
          [across, down].map((by, axis) => by + from[axis] + share * (to[axis] - from[axis]))
        );
      for (const dash of [
        [0.12, 0.38],
        [0.62, 0.88],
      ])
        painter.polygon(dash.map(along), cell[2], { stroke: zones?.get(labels[at]), line });
    }
  }
}

/** @type {(painter: Painter, scene: Scene, layer: number) => void} */
function paintTiles(painter, scene, layer) {
  const {
    grid: { size, lattice },
    owners,
  } = scene;
  const [colorAt, stroke] = [cellColors(painter, scene), painter.theme("guide")];
  const places = placesIn(painter, scene, layer);
  places.forEach((at) =>
    painter.polygon(corners(cellAt(size, at), lattice), layer, {
      fill: colorAt(at),
      stroke,
      line: 0.5,
    }),
  );
  const outline = { stroke: PIECE_INK, line: painter.weight };
  for (const at of places.filter((at) => owners[at] >= 0)) {
    if (!isSlanted(lattice)) painter.polygon(corners(cellAt(size, at), lattice), layer, outline);
    for (const [from, to, beyond] of isSlanted(lattice) ? sides(cellAt(size, at), lattice) : []) {
      if (owners[indexOf(size, beyond)] !== owners[at]) painter.polygon([from, to], layer, outline);
    }
  }
}

/** @type {(painter: Painter, size: Cell) => void} */
function paintNumbers(painter, [rows, columns]) {
  const {
    pitch,
    origins: [[left, top]],
  } = painter.layout;
  const look = { font: "11px system-ui, sans-serif", textAlign: "center", textBaseline: "middle" };
  const context = Object.assign(painter.context, look, { fillStyle: painter.theme("muted") });
  for (let at = 0; at < Math.max(rows, columns); at += Math.ceil(22 / pitch)) {
    if (at < columns) context.fillText(String(at), left + (at + 0.5) * pitch, top - 13);
    if (at < rows) context.fillText(String(at), left - 14, top + (at + 0.5) * pitch);
  }
}

/** @type {(painter: Painter, scene: Scene, layer: number) => void} */
function paintCells(painter, scene, layer) {
  const [{ rows, columns }, colorAt] = [
    painter.span(scene.grid, layer),
    cellColors(painter, scene),
  ];
  for (let row = rows[0]; row < rows[1]; row++) {
    const first = indexOf(scene.grid.size, [row, 0, layer]);
    for (let start = columns[0], end = start + 1; start < columns[1]; start = end++) {
      const color = colorAt(first + start);
      while (end < columns[1] && colorAt(first + end) === color) end++;
      painter.context.fillStyle = color;
      painter.box([row, start, layer], 1, end - start);
    }
  }
}

/** @type {(painter: Painter, scene: Scene, layer: number) => void} */
function paintRuling(painter, { grid }, layer) {
  const { rows, columns } = painter.span(grid, layer);
  painter.context.fillStyle = painter.theme("ruling");
  for (let row = rows[0]; row <= rows[1]; row++) painter.box([row, 0, layer], 0, grid.size[1], 1);
  for (let at = columns[0]; at <= columns[1]; at++) painter.box([0, at, layer], grid.size[0], 0, 1);
}

/** @type {(painter: Painter, scene: Scene, layer: number) => void} */
function paintOutlines(painter, { grid, owners }, layer) {
  const { rows, columns } = painter.span(grid, layer);
  const owner = (/** @type {number} */ row, /** @type {number} */ column) =>
    owners[indexOf(grid.size, [row, column, layer])] ?? -1;
  painter.context.fillStyle = PIECE_INK;
  const line = painter.layout.pitch < 8 ? 1 / painter.density : painter.weight;
  for (let row = rows[0]; row <= rows[1]; row++) {
    for (let column = columns[0]; column <= columns[1]; column++) {
      const here = owner(row, column);
      if (here !== owner(row - 1, column)) painter.box([row, column, layer], 0, 1, line);
      if (here !== owner(row, column - 1)) painter.box([row, column, layer], 1, 0, line);
    }
  }
}

/**
 * What is written on cells that are uncovered: a label, or else their question mark, colour and value.
 * A zone's label is written once.
 * @type {(painter: Painter, scene: Scene, places: number[]) => void}
 */
function paintMarks(painter, { grid, owners, zones }, places) {
  const [ink, card, named] = [painter.theme("text"), painter.theme("card"), new Set()];
  for (const index of places.filter((at) => owners[at] < 0)) {
    const [mark, label = ""] = [grid.marks[index], grid.labels?.[index]];
    const value = grid.values?.[index] ? `+${grid.values[index]}` : "";
    const marks = ({ "?": "?", "*": "✱" }[mark] ?? "") + (grid.colors?.[index] || "") + value;
    const text = (named.has(label) ? "" : label) || marks;
    if (zones?.has(label)) named.add(label);
    if (text) painter.label(text, cellAt(grid.size, index), mark === "#" ? card : ink);
  }
}

/** @type {(painter: Painter, scene: Scene, weights: number[]) => void} */
function paintWeights(painter, { grid, owners }, weights) {
  const heaviest = weights.reduce((a, b) => Math.max(a, b));
  // Two colours need no numbers.
  const [ink, isNumbered] = [
    painter.theme("text"),
    painter.layout.pitch >= 28 && new Set(weights).size > 2,
  ];
  weights.forEach((weight, index) => {
    if ("# ".includes(grid.marks[index]) || owners[index] >= 0) return;
    const cell = cellAt(grid.size, index);
    painter.context.fillStyle = isNumbered
      ? `rgb(240 140 30 / ${(0.65 * weight) / (heaviest || 1)})`
      : `rgb(110 60 10 / ${(0.75 * weight) / (heaviest || 1)})`;
    painter.cell(cell);
    if (isNumbered) painter.label(String(Number(weight.toFixed(2))), cell, ink);
  });
}

/** @type {(painter: Painter, scene: Scene) => void} */
function paintPins(painter, { copies }) {
  painter.context.fillStyle = painter.hatching();
  for (const { cells, pinned } of copies) {
    if (pinned) cells.forEach((cell) => painter.cell(cell));
  }
}

/**
 * An arrow for each bonus, to the copy that earns it. Each keeps to its right, clear of one that comes back.
 * @type {(painter: Painter, scene: Scene) => void}
 */
function paintBonuses(painter, { bonuses = [], grid: { lattice } }) {
  for (const { from, to, bonus } of bonuses.filter((it) => it.from[2] === it.to[2])) {
    const [[x, y], [toX, toY]] = [middle(from, lattice), middle(to, lattice)];
    const length = Math.hypot(toX - x, toY - y);
    const [across, down] = [(toX - x) / length, (toY - y) / length];
    /** @type {(along: number, aside: number) => Point} */
    const point = (along, aside) => [
      x + along * across - (0.3 + aside) * down,
      y + along * down + (0.3 + aside) * across,
    ];
    const color = bonus < 0 ? "#a01800" : PIECE_INK;
    painter.polygon([point(0.36, 0), point(length - 0.42, 0)], to[2], {
      stroke: color,
      line: painter.weight,
    });
    const head = [
      point(length - 0.29, 0),
      point(length - 0.43, 0.075),
      point(length - 0.43, -0.075),
    ];
    painter.polygon(head, to[2], { fill: color });
  }
}

/**
 * Writes a copy's name where it shows, in each of its layers. A long name takes the cell to its right as well.
 * @type {(painter: Painter, scene: Scene, owner: number) => void}
 */
function paintName(painter, { copies, owners, grid }, owner) {
  const piece = copies[owner].name;
  const cells = copies[owner].cells.filter((cell) => owners[indexOf(grid.size, cell)] === owner);

  const places = new Set(cells.map(String));
  for (const layer of new Set(cells.map((cell) => cell[2]))) {
    const all = cells.filter((cell) => cell[2] === layer);
    const pairs =
      piece.length > 4 && !painter.layout.lattice
        ? all.filter((cell) => places.has(`${add(cell, [0, 1, 0])}`))
        : [];
    const [cell, span] = [middleCell(pairs.length ? pairs : all), pairs.length ? 2 : 1];
    const { earned } = copies[owner];
    painter.label(piece, cell, PIECE_INK, span, earned === undefined ? 0 : -0.5);
    if (earned !== undefined) painter.label(signed(earned), cell, PIECE_INK, span, 0.5);
  }
}

/**
 * Shows what a tool would touch, and where the keyboard's cursor is.
 * @param {HTMLCanvasElement} canvas
 * @param {Layout} layout
 * @param {Preview | undefined} preview
 * @param {Cell | undefined} cursor
 */
export function paintPreview(canvas, layout, preview, cursor) {
  const painter = new Painter(canvas, layout);
  const { context } = painter;
  const color = painter.theme(preview?.allowed === false ? "alarm" : "accent");
  Object.assign(context, { globalAlpha: 0.35, fillStyle: color });
  preview?.cells.forEach((cell) => painter.cell(cell));
  context.globalAlpha = 0.7;
  painter.edges(preview?.edges ?? [], color, 5);
  context.globalAlpha = 1;
  if (cursor) {
    const outline = corners(cursor, layout.lattice);
    painter.polygon(outline, cursor[2], { stroke: painter.theme("card"), line: 5 });
    painter.polygon(outline, cursor[2], { stroke: painter.theme("accent"), line: 3 });
  }
}
