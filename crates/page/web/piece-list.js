// The puzzle's pieces, with their copies, values and turning in plain view.

/** @import { Orient, Piece } from "./types.js" */
import { button, element, make, select } from "./dom.js";
import { filled, solidCells } from "./grid.js";
import { keyItems } from "./other-keys.js";
import { freeName, openPieceEditor, refuseTakenName } from "./piece-editor.js";
import { copiesOnShow, kindColor } from "./scene.js";
import { keepAsEarlier } from "./storage.js";
import { edit, heldPiece, puzzle, renamePiece, state, update, watch } from "./store.js";
import { thumbnail } from "./thumbnail.js";

/** @type {Record<Orient, string>} */
const ORIENTS = { fixed: "Fixed", rotate: "Rotate", flip: "Rotate, flip", upright: "This side up" };
const LARGEST_NUMBER = "1000000000";
const PAGE = 100;

/** @type {(index: number, change: Partial<Piece>) => void} */
function editPiece(index, change) {
  const { pieces } = puzzle();
  edit({ pieces: pieces.with(index, { ...pieces[index], ...change }) });
}

/** @param {number} index */
function removePiece(index) {
  const { pieces, pins } = puzzle();
  const kept = pins.filter((pin) => pin.piece !== pieces[index].name);
  edit({ pieces: pieces.toSpliced(index, 1), pins: kept });
  button("add-piece").focus();
}

/**
 * The row for the piece at an index. It outlives edits, so that the keyboard's focus does too.
 * @param {number} index
 */
function pieceRow(index) {
  /** @type {(key: "count" | "minCount" | "value" | "cost", min: string) => HTMLInputElement} */
  const numberField = (key, min) => {
    const field = make("input", { type: "number", min, max: LARGEST_NUMBER, name: key });
    Object.assign(field, key === "count" ? { placeholder: "any" } : { required: true });
    field.onchange = () => {
      if (!field.reportValidity()) return;
      editPiece(index, { [key]: field.value === "" ? null : field.valueAsNumber });
    };
    return field;
  };
  const [count, minCount] = [numberField("count", "0"), numberField("minCount", "0")];
  const [value, cost] = [numberField("value", "0"), numberField("cost", "0")];
  const size = make("input", { name: "size", required: true, autocomplete: "off" });
  size.onchange = () => size.reportValidity() && editPiece(index, { size: size.value });
  const label = make("input", {
    name: "name",
    required: true,
    pattern: ".*\\S.*",
    autocomplete: "off",
  });
  label.onchange = () => {
    refuseTakenName(label, index);
    if (label.reportValidity()) renamePiece(index, label.value.trim());
  };
  const options = Object.entries(ORIENTS).map(([key, text]) => new Option(text, key));
  const orient = make("select", { name: "orient" }, ...options);
  orient.onchange = () => editPiece(index, { orient: /** @type {Orient} */ (orient.value) });

  const hold = make("button", {
    className: "hold",
    onclick: () => update({ held: index, turn: 0 }),
  });
  const name = make("button", { className: "name", onclick: () => openPieceEditor(index) });
  const used = make("span", { className: "used" });
  // The second click of a double one would land on the next piece.
  const remove = make(
    "button",
    { className: "quiet", onclick: ({ detail }) => detail < 2 && removePiece(index) },
    "✕",
  );
  const fields = make(
    "div",
    { className: "fields stock" },
    make("label", {}, "Copies", count),
    make("label", {}, "At least", minCount),
    make("label", { className: "for-pack" }, "Value", value),
    make("label", { className: "for-tile costs" }, "Cost", cost),
    make("label", {}, "Turning", orient),
  );
  const boxFields = make(
    "div",
    { className: "fields on-boxes" },
    make("label", {}, "Name", label),
    make("label", {}, "Size", size),
  );
  const title = make("div", { className: "title" }, name, used, remove);
  const otherKeys = make("div", { className: "keys" });
  const row = make("li", {}, hold, title, boxFields, fields, otherKeys);

  /** @type {Piece | undefined} */
  let shown;
  /** @type {(piece: Piece, copies: number) => void} */
  const show = (piece, copies) => {
    hold.ariaPressed = String(piece === heldPiece() && ["pin", "sheet"].includes(state.tool));
    used.textContent = copies ? `${copies.toLocaleString("en")} placed` : "";
    if (piece === shown) return;
    shown = piece;
    hold.replaceChildren(thumbnail(solidCells(piece.shape), kindColor(index), piece.shape.lattice));
    hold.title = hold.ariaLabel = `Hold ${piece.name}, to place it`;
    name.textContent = piece.name;
    name.title = `Redraw or rename ${piece.name}`;
    remove.title = remove.ariaLabel = `Remove ${piece.name}`;
    count.value = String(piece.count ?? "");
    minCount.value = String(piece.minCount);
    value.value = String(piece.value);
    cost.value = String(piece.cost ?? 1);
    [size.value, label.value, name.disabled] = [
      piece.size ?? "",
      piece.name,
      Boolean(piece.size) || piece.shape.marks.includes("  "),
    ];
    label.setCustomValidity("");
    orient.value = piece.orient;
    cost.parentElement?.classList.toggle("set", (piece.cost ?? 1) !== 1);
    otherKeys.replaceChildren(
      ...keyItems({ group: piece.group }, () => editPiece(index, { group: undefined })),
      ...keyItems(piece.keys, (key) =>
        editPiece(index, { keys: { ...piece.keys, [key]: undefined } }),
      ),
    );
  };
  return { row, show };
}

export function setUpPieceList() {
  /** @type {ReturnType<typeof pieceRow>[]} */
  const rows = [];
  let most = PAGE;
  const showPieces = () => {
    const { pieces } = puzzle();
    const copies = new Map();
    for (const { piece } of state.run?.stale ? [] : copiesOnShow(puzzle(), state.run)) {
      copies.set(piece, (copies.get(piece) ?? 0) + 1);
    }
    rows.splice(pieces.length).forEach(({ row }) => row.remove());
    pieces.slice(0, most).forEach((piece, index) => {
      if (!rows[index]) element("pieces").append((rows[index] = pieceRow(index)).row);
      rows[index].show(piece, copies.get(piece.name) ?? 0);
    });
    element("pieces").classList.toggle("costed", puzzle().keys.minimize === "cost");
    element("no-pieces").hidden = pieces.length > 0;
    element("all-pieces").hidden = pieces.length < 2;
    button("more-pieces").hidden = pieces.length <= most;
    const alike = pieces.every((piece) => piece.orient === pieces[0].orient);
    select("all-orient").value = alike ? (pieces[0]?.orient ?? "") : "";
  };
  button("more-pieces").onclick = () => {
    most += PAGE;
    showPieces();
  };
  button("add-box").onclick = () => {
    const { pieces } = puzzle();
    const name = freeName("box", new Set(pieces.map((piece) => piece.name)));
    const like = pieces.at(-1) ?? {
      size: "30x20",
      shape: filled([2, 3, 1], "#"),
      orient: /** @type {Orient} */ ("rotate"),
    };
    edit({ pieces: [...pieces, { ...like, name, count: null, minCount: 0, value: 1, keys: {} }] });
  };
  button("remove-pieces").onclick = () => {
    keepAsEarlier();
    edit({ pieces: [], pins: [] });
  };
  select("all-orient").append(
    ...Object.entries(ORIENTS).map(([key, text]) => new Option(text, key)),
  );
  select("all-orient").onchange = () => {
    const orient = /** @type {Orient} */ (select("all-orient").value);
    edit({ pieces: puzzle().pieces.map((piece) => ({ ...piece, orient })) });
  };
  watch(showPieces);
}
