// What each tool does to the puzzle.

/** @import { Brush, Cell, Edge, Grid, Scene, Spot, State } from "./types.js" */
import { toast } from "./dom.js";
import { edgeIndex, sidesOf, withEdge, withSheet } from "./edges.js";
import { add, indexOf, markAt, middleCell, openMark, subtract, withMark, written } from "./grid.js";
import { edit, heldPiece, puzzle, repin, state } from "./store.js";
import { isEven } from "./tiles.js";

/**
 * The cells that a straight stroke passes, so that a quick drag leaves no gaps.
 * @param {Cell} from
 * @param {Cell} to
 */
function cellsAlong(from, to) {
  const [down, right] = subtract(to, from);
  const steps = Math.max(Math.abs(down), Math.abs(right), 1);
  return Array.from({ length: steps + 1 }, (_, step) =>
    add(from, [Math.round((down * step) / steps), Math.round((right * step) / steps), 0]),
  );
}

/**
 * A brush that acts on each cell of a stroke.
 * @param {(first: Cell) => (cells: Cell[]) => void} begin
 * @returns {Brush}
 */
export const cellBrush = (begin) => ({
  press({ cell }) {
    const act = begin(cell);
    act([cell]);
    return (from, to) => act(cellsAlong(from.cell, to.cell));
  },
  preview: ({ cell }) => ({ cells: [cell], edges: [], allowed: true }),
});

/**
 * Paints a mark. A stroke that starts on that mark clears it.
 * @param {string} mark
 * @param {() => Grid} read
 * @param {(grid: Grid, stroke: object) => void} write
 */
export const markBrush = (mark, read, write) =>
  cellBrush((first) => {
    const cleared = mark === "#" ? openMark(read()) : ".";
    const [painted, stroke] = [markAt(read(), first) === mark ? cleared : mark, {}];
    return (cells) => {
      const grid = cells.reduce((sum, cell) => withMark(sum, cell, painted), read());
      if (grid.marks !== read().marks) write(grid, stroke);
    };
  });

/**
 * The pins that still lie on free cells of a board.
 * @param {Grid} board
 */
export const pinsOn = (board) =>
  puzzle().pins.filter((pin) => pin.cells.every((cell) => (markAt(board, cell) ?? "#") !== "#"));

const boardBrush = (/** @type {string} */ mark) =>
  markBrush(
    mark,
    () => puzzle().board,
    (board, stroke) => edit({ board, pins: pinsOn(board) }, { stroke }),
  );

/** @type {(what: State["ink"]["what"], text: string) => (cells: Cell[]) => void} */
function writer(what, text) {
  const stroke = {};
  return (cells) => {
    const board = written(puzzle().board, what, cells, text);
    if (board !== puzzle().board) edit({ board }, { stroke });
  };
}

const writeBrush = cellBrush(() =>
  writer(puzzle().lettered ? "labels" : state.ink.what, state.ink.text.trim()),
);

/** A stroke that starts in its own zone clears. */
const zoneBrush = cellBrush((first) => {
  const { labels, size } = puzzle().board;
  return writer("labels", labels?.[indexOf(size, first)] === state.zone ? "" : state.zone);
});

/** Takes a pin off a cell, and else all that is on it. */
const cellEraser = cellBrush((first) => {
  const covers = (/** @type {Cell[]} */ own, /** @type {Cell[]} */ cells) =>
    own.some((at) => cells.some((cell) => `${at}` === `${cell}`));
  const [stroke, startsOnPin] = [{}, puzzle().pins.some((pin) => covers(pin.cells, [first]))];
  // Where every open cell is optional, a stroke that opens one must not go on to make it required.
  const open = openMark(puzzle().board);
  const erasesOptional = open === "." || (!startsOnPin && markAt(puzzle().board, first) === "?");
  return (cells) => {
    const before = puzzle();
    const pins = before.pins.filter((pin) => !covers(pin.cells, cells));
    /** @type {Record<string, string>} */
    const erased = { "#": open, "?": erasesOptional ? "." : "?" };
    const freed = cells.reduce((sum, cell) => {
      const [mark = " "] = markAt(sum, cell) ?? "";
      return (erased[mark] ?? mark) === mark ? sum : withMark(sum, cell, erased[mark]);
    }, before.board);
    // Under an obstacle, what is written stays for the next stroke.
    const bare = startsOnPin ? [] : cells.filter((cell) => markAt(before.board, cell) === ".");
    const board = /** @type {const} */ (["labels", "colors", "values"]).reduce(
      (sum, what) => written(sum, what, bare, ""),
      freed,
    );
    if (board !== before.board || pins.length < before.pins.length)
      edit({ board, pins }, { stroke });
  };
});

/** @type {(edges: Edge[], drawn: boolean, stroke: object) => void} */
function setEdges(changed, drawn, stroke) {
  const { edges, board } = puzzle();
  const result = changed.reduce((sum, edge) => withEdge(sum, board.size, edge, drawn), edges ?? "");
  if (result !== edges) edit({ edges: result }, { stroke });
}

const edgeEraser = cellBrush(() => {
  const stroke = {};
  return (cells) =>
    setEdges(
      cells.flatMap(sidesOf).map(([edge]) => edge),
      false,
      stroke,
    );
});

/** @param {Spot} spot */
function nearestEdge({ cell, y, x }) {
  const distances = [y - cell[0], cell[0] + 1 - y, x - cell[1], cell[1] + 1 - x];
  return sidesOf(cell)[distances.indexOf(Math.min(...distances))][0];
}

/** @type {Brush} */
const lineBrush = {
  onEdges: true,
  preview: (spot) => ({ cells: [], edges: [nearestEdge(spot)], allowed: true }),
  press(spot) {
    const [first, stroke] = [nearestEdge(spot), {}];
    const isBare = (/** @type {Edge} */ edge) =>
      puzzle().edges?.[edgeIndex(puzzle().board.size, edge)] !== "1";
    // From a corner, only the drag tells which edge is meant.
    const isCorner = [spot.y, spot.x].every((at) => Math.abs(at - Math.round(at)) < 0.25);
    let drawn = isCorner ? undefined : isBare(first);
    if (drawn !== undefined) setEdges([first], drawn, stroke);
    // A drag goes from point to point of the grid, and only once it is clearly nearer the next,
    // so that a shaky hand draws no stubs.
    let [row, column] = [Math.round(spot.y), Math.round(spot.x)];
    return (_, { y, x }) => {
      /** @type {Edge[]} */
      const passed = [];
      while (Math.max(Math.abs(y - row), Math.abs(x - column)) > 0.7) {
        const side = Math.abs(y - row) > Math.abs(x - column) ? "left" : "top";
        const [down, right] =
          side === "left" ? [Math.sign(y - row), 0] : [0, Math.sign(x - column)];
        passed.push({ cell: [row + Math.min(down, 0), column + Math.min(right, 0), 0], side });
        [row, column] = [row + down, column + right];
      }
      if (passed.length) setEdges(passed, (drawn ??= isBare(passed[0])), stroke);
    };
  },
};

/** The held piece in its present turn, if there is a piece. */
export function heldCells() {
  const { turns, turn } = state;
  return turns?.piece === heldPiece() ? turns?.cells.at(turn % turns.cells.length) : undefined;
}

/**
 * The held piece about a cell, and why it cannot lie there if it cannot.
 * @param {Cell} cell
 */
function heldAt(cell) {
  const [piece, form, { board, pins }] = [heldPiece(), heldCells(), puzzle()];
  if (!piece || !form)
    return {
      cells: [],
      fault: piece ? "Solve, and then click the pieces to pin." : "Add a piece first.",
    };
  const shift = subtract(cell, middleCell(form));
  // A triangle must keep pointing its way.
  if (board.lattice === "triangle" && !isEven(shift)) shift[1]--;
  const cells = form.map((part) => add(part, shift)).filter((at) => markAt(board, at));
  const pinned = new Set(pins.flatMap((pin) => pin.cells.map(String)));
  const blocked = cells.some((at) => markAt(board, at) === "#" || pinned.has(String(at)));
  if (blocked || cells.length < form.length) return { cells, fault: "It does not fit there." };
  const used = pins.filter((pin) => pin.piece === piece.name).length;
  return { cells, fault: used >= (piece.count ?? Infinity) ? "Every copy of it is pinned." : "" };
}

/** @type {(spot: Spot) => ReturnType<Brush["preview"]>} */
function previewHeld({ cell }) {
  const { cells, fault } = heldAt(cell);
  return { cells, edges: [], allowed: !fault };
}

/** @type {Brush} */
const sheetBrush = {
  clicks: true,
  preview: previewHeld,
  press({ cell }) {
    const { cells, fault } = heldAt(cell);
    if (fault) toast(fault);
    else edit({ edges: withSheet(puzzle().edges ?? "", puzzle().board.size, cells) });
    return undefined;
  },
};

/**
 * Pins or unpins the piece on a cell; on an empty cell, pins the held piece.
 * @param {Scene} scene
 * @returns {Brush}
 */
function pinBrush({ grid, owners, copies }) {
  const ownerOf = (/** @type {Cell} */ cell) => owners[indexOf(grid.size, cell)];
  return {
    clicks: true,
    preview(spot) {
      const copy = copies[ownerOf(spot.cell)];
      return copy ? { cells: copy.cells, edges: [], allowed: true } : previewHeld(spot);
    },
    press({ cell }) {
      const [{ pins }, copy] = [puzzle(), copies[ownerOf(cell)]];
      const { cells, fault } = heldAt(cell);
      if (copy?.pinned) repin(pins.filter((pin) => pin.cells !== copy.cells));
      else if (copy) repin([...pins, { piece: copy.piece, cells: copy.cells, reach: copy.reach }]);
      else if (fault) toast(fault);
      else edit({ pins: [...pins, { piece: heldPiece()?.name ?? "", cells }] });
      return undefined;
    },
  };
}

/**
 * The brush of the chosen tool.
 * @param {() => Scene} scene
 */
export function chosenBrush(scene) {
  return {
    obstacle: () => boardBrush("#"),
    optional: () => boardBrush("?"),
    erase: () => (puzzle().edges === null ? cellEraser : edgeEraser),
    zone: () => zoneBrush,
    write: () => writeBrush,
    pin: () => pinBrush(scene()),
    line: () => lineBrush,
    sheet: () => sheetBrush,
  }[state.tool]();
}
