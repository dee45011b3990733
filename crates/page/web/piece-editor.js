// The dialog in which a piece is drawn and named.

/** @import { Cell, Grid } from "./types.js" */
import { cellBrush, markBrush } from "./brushes.js";
import { button, byId, element, input } from "./dom.js";
import { GridView } from "./grid-view.js";
import { filled, resized, trimmed, written } from "./grid.js";
import { kindColor, sceneOfShape } from "./scene.js";
import { edit, isSame, puzzle, renamePiece, update } from "./store.js";
import { isSlanted } from "./tiles.js";

const dialog = byId("editor", HTMLDialogElement);
const sizeFields = ["piece-rows", "piece-columns", "piece-layers"].map(input);
const nameField = input("piece-name");

/** The place in the list of the piece being drawn; the list's length for a new one. */
let index = 0;
let shape = filled([1, 1, 1]);
let scene = sceneOfShape(shape, "");

/** @param {Grid} drawn */
function setShape(drawn) {
  shape = drawn;
  scene = sceneOfShape(shape, kindColor(index));
  button("keep-piece").disabled = !shape.marks.includes("#");
  view.refresh();
}

const solidBrush = markBrush("#", () => shape, setShape);
const colorBrush = cellBrush(
  () => (cells) => setShape(written(shape, "colors", cells, input("piece-color").value)),
);
const view = new GridView(element("piece-grid"), "Piece", {
  scene: () => scene,
  checkpoint() {
    const noted = shape;
    return () => setShape(noted);
  },
  brush: () =>
    input("piece-color").value && input("piece-color").validity.valid ? colorBrush : solidBrush,
});

/**
 * A name that no piece has: this one, or this one with a number.
 * @param {string} name
 * @param {Set<string>} taken
 */
export function freeName(name, taken) {
  let free = name;
  for (let number = 2; taken.has(free); number++) free = `${name}-${number}`;
  return free;
}

/**
 * Makes a field invalid while it holds the name of another piece than the one at an index.
 * @param {HTMLInputElement} field
 * @param {number} own
 */
export function refuseTakenName(field, own) {
  const taken = puzzle().pieces.some(({ name }, at) => name === field.value.trim() && at !== own);
  field.setCustomValidity(taken ? "Another piece has this name." : "");
}

/** @param {number} [edited] the piece to redraw, if not a new one */
export function openPieceEditor(edited = puzzle().pieces.length) {
  const {
    pieces,
    board: { lattice },
  } = puzzle();
  const piece = pieces.at((index = edited));
  const [rows, columns, layers] = piece?.shape.size ?? [1, 1, 1];
  /** @type {Cell} */
  const size = [Math.max(rows, 5), Math.max(columns, isSlanted(lattice) ? 10 : 5), layers];
  input("piece-color").value = "";
  sizeFields.forEach((field, axis) => {
    Object.assign(field, { value: size[axis], max: Math.max(size[axis], 50) });
  });
  const letter = String.fromCharCode(65 + (index % 26));
  nameField.value = piece?.name ?? freeName(letter, new Set(pieces.map(({ name }) => name)));
  nameField.setCustomValidity("");
  button("keep-piece").textContent = piece ? "Save" : "Add";
  dialog.showModal();
  setShape(piece ? resized(piece.shape, size) : filled(size, ".", lattice));
}

function keepPiece() {
  const { pieces, pins } = puzzle();
  const [old, name, drawn] = [pieces.at(index), nameField.value.trim(), trimmed(shape)];
  const rules = old ?? {
    orient: pieces.at(-1)?.orient ?? "rotate",
    count: null,
    minCount: 0,
    value: 1,
  };
  const oldShape = old && trimmed(old.shape);
  const sameCells = oldShape?.marks === drawn.marks && isSame(oldShape.size, drawn.size);
  if (sameCells && isSame(oldShape.colors, drawn.colors)) renamePiece(index, name);
  else
    edit({
      pieces: pieces.toSpliced(index, 1, { ...rules, name, shape: drawn }),
      pins: pins
        .filter((pin) => sameCells || pin.piece !== old?.name)
        .map((pin) => (pin.piece === old?.name ? { ...pin, piece: name } : pin)),
    });
  update({ held: index, turn: 0 });
}

export function setUpPieceEditor() {
  button("draw-piece").onclick = () => openPieceEditor();
  sizeFields.forEach((field, axis) => {
    field.onchange = () => {
      const size = /** @type {Cell} */ (shape.size.with(axis, field.valueAsNumber));
      if (field.reportValidity()) setShape(resized(shape, size));
    };
  });
  nameField.oninput = () => refuseTakenName(nameField, index);
  // Enter takes a field, and only the button ends the drawing.
  element("piece-form").onkeydown = (event) => {
    if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
    event.preventDefault();
    event.target.dispatchEvent(new Event("change"));
  };
  element("piece-form").onsubmit = keepPiece;
}
