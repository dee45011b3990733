// Paints a scene, and the preview that lies over it.

/** @import { Cell, Edge, Layout, Preview, Scene } from "./types.js" */
import { drawnEdges } from "./edges.js";
import { add, cellAt, indexOf, middleCell } from "./grid.js";
import { Painter } from "./painter.js";
import { corners, isSlanted, sides } from "./tiles.js";

export const PIECE_INK = "#1f2430";

/**
 * @param {import("./painter.js").Target} canvas
 * @param {Layout} layout
 * @param {Scene} scene
 */
export function paintScene(canvas, layout, scene) {
  const painter = new Painter(canvas, layout);
  const { size } = scene.grid;
  for (let layer = 0; layer < size[2]; layer++) {
    if (layout.lattice) {
      paintTiles(painter, scene, layer);
    } else {
      paintCells(painter, scene, layer);
      if (layout.pitch >= 5) paintRuling(painter, size, layer);
      if (layout.pitch >= 3) paintOutlines(painter, scene, layer);
    }
    if (size[2] > 1) {
      const [x, y] = layout.origins[layer];
      const font = "12px system-ui, sans-serif";
      Object.assign(painter.context, { font, textAlign: "left", textBaseline: "alphabetic" });
      painter.context.fillStyle = painter.theme("muted");
      painter.context.fillText(`Layer ${layer}`, x, y - 8);
    }
  }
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
    if (!scene.weights) paintMarks(painter, scene);
  }
  paintPins(painter, scene);
  if (scene.named && layout.pitch >= 20)
    scene.copies.forEach((_, owner) => paintName(painter, scene, owner));
}

/** @type {(painter: Painter, scene: Scene) => (index: number) => string} */
function cellColors(painter, { grid, owners, copies }) {
  const [free, obstacle, optional] = ["cell", "obstacle", "optional"].map((n) => painter.theme(n));
  return (index) => {
    if (owners[index] >= 0) return copies[owners[index]].color;
    return grid.marks[index] === "#" ? obstacle : grid.marks[index] === "?" ? optional : free;
  };
}

/** @type {(painter: Painter, scene: Scene, layer: number) => void} */
function paintTiles(painter, scene, layer) {
  const {
    grid: { size, marks, lattice },
    owners,
  } = scene;
  const [colorAt, stroke, area] = [
    cellColors(painter, scene),
    painter.theme("guide"),
    size[0] * size[1],
  ];
  const places = Array.from({ length: area }, (_, at) => layer * area + at).filter(
    (at) => marks[at] !== " ",
  );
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
  const [[rows, columns], colorAt] = [scene.grid.size, cellColors(painter, scene)];
  for (let row = 0; row < rows; row++) {
    const first = (layer * rows + row) * columns;
    for (let start = 0, end = 1; start < columns; start = end++) {
      const color = colorAt(first + start);
      while (end < columns && colorAt(first + end) === color) end++;
      painter.context.fillStyle = color;
      painter.box([row, start, layer], 1, end - start);
    }
  }
}

/** @type {(painter: Painter, size: Cell, layer: number) => void} */
function paintRuling(painter, [rows, columns], layer) {
  painter.context.fillStyle = painter.theme("ruling");
  for (let row = 0; row <= rows; row++) painter.box([row, 0, layer], 0, columns, 1);
  for (let column = 0; column <= columns; column++) painter.box([0, column, layer], rows, 0, 1);
}

/** @type {(painter: Painter, scene: Scene, layer: number) => void} */
function paintOutlines(painter, { grid: { size }, owners }, layer) {
  const owner = (/** @type {number} */ row, /** @type {number} */ column) =>
    owners[indexOf(size, [row, column, layer])] ?? -1;
  painter.context.fillStyle = PIECE_INK;
  const line = painter.layout.pitch < 8 ? 1 / painter.density : painter.weight;
  for (let row = 0; row <= size[0]; row++) {
    for (let column = 0; column <= size[1]; column++) {
      const here = owner(row, column);
      if (here !== owner(row - 1, column)) painter.box([row, column, layer], 0, 1, line);
      if (here !== owner(row, column - 1)) painter.box([row, column, layer], 1, 0, line);
    }
  }
}

/**
 * What is written on cells that are uncovered: a label, or else their question mark, colour and value.
 * @type {(painter: Painter, scene: Scene) => void}
 */
function paintMarks(painter, { grid, owners }) {
  const [muted, card] = [painter.theme("text"), painter.theme("card")];
  owners.forEach((owner, index) => {
    const value = grid.values?.[index] ? `+${grid.values[index]}` : "";
    const marks = (grid.marks[index] === "?" ? "?" : "") + (grid.colors?.[index] || "") + value;
    const [text, color] = [grid.labels?.[index] || marks, grid.marks[index] === "#" ? card : muted];
    if (text && owner < 0) painter.label(text, cellAt(grid.size, index), color);
  });
}

/** @type {(painter: Painter, scene: Scene, weights: number[]) => void} */
function paintWeights(painter, { grid, owners }, weights) {
  const heaviest = weights.reduce((a, b) => Math.max(a, b));
  const ink = painter.theme("text");
  weights.forEach((weight, index) => {
    if ("# ".includes(grid.marks[index]) || owners[index] >= 0) return;
    const cell = cellAt(grid.size, index);
    painter.context.fillStyle = `rgb(240 140 30 / ${(0.65 * weight) / (heaviest || 1)})`;
    painter.cell(cell);
    if (painter.layout.pitch >= 28) painter.label(String(Number(weight.toFixed(2))), cell, ink);
  });
}

/** @type {(painter: Painter, scene: Scene) => void} */
function paintPins(painter, { copies }) {
  const tile = Object.assign(document.createElement("canvas"), { width: 8, height: 8 });
  const pen = /** @type {CanvasRenderingContext2D} */ (tile.getContext("2d"));
  Object.assign(pen, { strokeStyle: `${PIECE_INK}50`, lineWidth: 1.5 });
  pen.stroke(new Path2D("M-4 4 4-4M0 8 8 0M4 12 12 4"));
  painter.context.fillStyle = painter.context.createPattern?.(tile, "repeat") ?? `${PIECE_INK}28`;
  for (const { cells, pinned } of copies) {
    if (pinned) cells.forEach((cell) => painter.cell(cell));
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
    painter.label(piece, middleCell(pairs.length ? pairs : all), PIECE_INK, pairs.length ? 2 : 1);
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
