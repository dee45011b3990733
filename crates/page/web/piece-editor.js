// The dialog in which a piece is drawn and named.

/** @import { Cell, Grid } from "./types.js" */
import { withBonusFor } from "./bonus.js";
import { cellBrush, markBrush } from "./brushes.js";
import { button, byId, element, input, radios, toast } from "./dom.js";
import { GridView } from "./grid-view.js";
import { filled, resized, trimmed, written } from "./grid.js";
import { freeName, refuseTakenName } from "./piece-fields.js";
import { rulesOf, showRules } from "./piece-rules.js";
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
/** @type {ReturnType<typeof showRules>} */
let readRules;

/** @param {Grid} drawn */
function setShape(drawn) {
  shape = drawn;
  scene = sceneOfShape(shape, kindColor(index));
  button("keep-piece").disabled = !shape.marks.includes("#");
  view.refresh();
}

const [solidBrush, reachBrush] = ["#", "*"].map((mark) => markBrush(mark, () => shape, setShape));
const [drawsShape, drawsReach] = radios("draws");
const colorBrush = cellBrush(
  () => (cells) => setShape(written(shape, "colors", cells, input("piece-color").value)),
);
const view = new GridView(element("piece-grid"), "Piece", {
  scene: () => scene,
  checkpoint() {
    const noted = shape;
    return () => setShape(noted);
  },
  brush() {
    const { value, validity } = input("piece-color");
    return drawsReach.checked ? reachBrush : value && validity.valid ? colorBrush : solidBrush;
  },
});

/** @param {number} [edited] the piece to redraw, if not a new one */
export function openPieceEditor(edited = puzzle().pieces.length) {
  const {
    pieces,
    board: { lattice },
  } = puzzle();
  const piece = pieces.at((index = edited));
  const [rows, columns, layers] = piece?.shape.size ?? [1, 1, 1];
  // A margin leaves room for a reach. Slanted cells stay of their kind by a step down and across.
  const margin = piece ? 1 : 0;
  /** @type {Cell} */
  const size = [
    Math.max(rows + 2 * margin, 5),
    Math.max(columns + (isSlanted(lattice) ? 6 : 2) * margin, isSlanted(lattice) ? 10 : 5),
    layers,
  ];
  drawsShape.checked = true;
  readRules = showRules(index);
  element("editor-title").textContent = piece ? "Edit a piece" : "Draw a piece";
  input("piece-color").value = "";
  sizeFields.forEach((field, axis) => {
    Object.assign(field, { value: size[axis], max: Math.max(size[axis], 50) });
  });
  const letter = String.fromCharCode(65 + (index % 26));
  nameField.value = piece?.name ?? freeName(letter, new Set(pieces.map(({ name }) => name)));
  nameField.setCustomValidity("");
  button("keep-piece").textContent = piece ? "Save" : "Add";
  dialog.showModal();
  setShape(
    piece
      ? resized(piece.shape, size, [-1, isSlanted(lattice) ? -3 : -1, 0])
      : filled(size, ".", lattice),
  );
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
  /** @type {Record<string, unknown>} */
  const keys = { ...old?.keys, ...readRules(name) };
  const piece = { ...rules, name, shape: drawn, keys };
  const oldShape = old && trimmed(old.shape);
  const sameCells = oldShape?.marks === drawn.marks && isSame(oldShape.size, drawn.size);
  const others = withBonusFor(pieces, old?.name ?? name, name);
  const isAlike = sameCells && isSame(oldShape.colors, drawn.colors);
  if (isAlike && isSame(rulesOf(others[index]), rulesOf(piece))) renamePiece(index, name);
  else
    edit({
      pieces: others.toSpliced(index, 1, isAlike && old ? { ...piece, shape: old.shape } : piece),
      pins: pins
        .filter((pin) => sameCells || pin.piece !== old?.name)
        .map((pin) => (pin.piece === old?.name ? { ...pin, piece: name } : pin)),
    });
  if (drawn.marks.includes("*") && !keys.bonus)
    toast("A reach counts only once the piece has a bonus.");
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
