// The dialog of built-in pieces, sets and rectangles.

/** @import { Piece, Start } from "./types.js" */
import { button, byId, element, input, make } from "./dom.js";
import { filled, solidCells } from "./grid.js";
import { followedBy } from "./piece-fields.js";
import { fromFile } from "./puzzle-file.js";
import { kindColor } from "./scene.js";
import { edit, isStack, puzzle, removePiece, update, watch } from "./store.js";
import { thumbnail } from "./thumbnail.js";

const dialog = byId("gallery", HTMLDialogElement);

/** @param {Piece[]} added */
function addPieces(added) {
  const {
    pieces,
    board: { lattice },
  } = puzzle();
  const onLattice = added.map((piece) => ({ ...piece, shape: { ...piece.shape, lattice } }));
  edit({ pieces: followedBy(pieces, onLattice) });
  update({ held: pieces.length, turn: 0 });
}

/**
 * Squares serve as balls too, and a sheet is flat.
 * @param {Piece} piece
 */
function suits({ shape }) {
  const { lattice } = puzzle().board;
  const isFlat = shape.size[2] === 1;
  return shape.lattice === lattice
    ? isFlat || !isStack()
    : lattice === "balls" && !shape.lattice && isFlat;
}

/**
 * A button that puts a piece in the puzzle, or takes it out again.
 * @param {Piece} piece
 */
function pieceButton(piece) {
  const cells = solidCells(piece.shape);
  const choice = make("button", {}, thumbnail(cells, kindColor(cells.length - 1)), piece.name);
  const isIt = (/** @type {Piece} */ { name, shape }) =>
    name === piece.name && shape.marks === piece.shape.marks;
  choice.onclick = () => {
    const index = puzzle().pieces.findIndex(isIt);
    if (index < 0) addPieces([piece]);
    else removePiece(index);
  };
  watch(() =>
    Object.assign(choice, {
      hidden: !suits(piece),
      ariaPressed: String(puzzle().pieces.some(isIt)),
    }),
  );
  return choice;
}

/** @param {Start} start */
export function setUpGallery({ pieces, sets }) {
  button("add-piece").onclick = () => dialog.showModal();
  element("built-in").append(...fromFile(pieces).pieces.map(pieceButton));
  for (const [name, set] of Object.entries(sets)) {
    const members = fromFile(set).pieces;
    const onclick = () => {
      addPieces(members);
      dialog.close();
    };
    const choice = make("button", { onclick }, name);
    watch(() => (choice.hidden = !members.every(suits)));
    element("sets").append(choice);
  }
  element("rectangle").onsubmit = () => {
    const [rows, columns] = ["box-rows", "box-columns"].map((id) => input(id).valueAsNumber);
    const [name, shape] = [`${rows}x${columns}`, filled([rows, columns, 1], "#")];
    addPieces([{ name, shape, orient: "rotate", count: null, minCount: 0, value: 1 }]);
  };
}
