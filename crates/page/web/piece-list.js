// The puzzle's pieces, with their copies, values and turning in plain view.

/** @import { Orient, Piece } from "./types.js" */
import { button, element, make, select } from "./dom.js";
import { solidCells } from "./grid.js";
import { scene } from "./on-show.js";
import { keyItems } from "./other-keys.js";
import { openPieceEditor } from "./piece-editor.js";
import { ORIENTS } from "./piece-fields.js";
import { RULE_KEYS, rulesInWords } from "./piece-rules.js";
import { kindColor } from "./scene.js";
import { keepAsEarlier } from "./storage.js";
import {
  currentFault,
  edit,
  editPiece,
  heldPiece,
  puzzle,
  removePiece,
  state,
  update,
  watch,
} from "./store.js";
import { WHOLE } from "./table.js";
import { thumbnail } from "./thumbnail.js";
import { isCutCube } from "./tiles.js";

const PAGE = 100;

/**
 * The row for the piece at an index. It outlives edits, so that the keyboard's focus does too.
 * @param {number} index
 */
function pieceRow(index) {
  /** @param {string} key */
  const numberField = (key) => {
    const field = make("input", { ...WHOLE, name: key });
    Object.assign(field, key === "count" ? { placeholder: "any" } : { required: true });
    field.onchange = () => {
      if (!field.reportValidity()) return;
      editPiece(index, { [key]: field.value === "" ? null : field.valueAsNumber });
    };
    return field;
  };
  const [count, minCount, value, cost] = ["count", "minCount", "value", "cost"].map(numberField);
  const options = Object.entries(ORIENTS).map(([key, text]) => new Option(text, key));
  const orient = make("select", { name: "orient" }, ...options);
  orient.onchange = () => editPiece(index, { orient: /** @type {Orient} */ (orient.value) });

  const hold = make("button", {
    className: "hold",
    onclick: () => update({ held: index, turn: 0 }),
  });
  const name = make("button", {
    className: "name",
    tabIndex: -1,
    onclick: () => openPieceEditor(index),
  });
  const used = make("span", { className: "used" });
  // The second click of a double one would land on the next piece.
  const remove = make("button", { className: "quiet" }, "✕");
  remove.onclick = ({ detail }) => {
    if (detail > 1) return;
    removePiece(index);
    button("add-piece").focus();
  };
  const change = make(
    "button",
    { className: "quiet", onclick: () => openPieceEditor(index) },
    "Edit",
  );
  const fields = make(
    "div",
    { className: "fields stock" },
    make("label", {}, "Copies", count),
    make("label", {}, "At least", minCount),
    make("label", { className: "for-pack" }, "Value", value),
    make("label", { className: "costs" }, "Cost", cost),
    make("label", {}, "Turning", orient),
  );
  const title = make("div", { className: "title" }, name, used, change, remove);
  const otherKeys = make("div", { className: "keys" });
  const rules = make("p", { className: "rules" });
  const row = make("li", {}, hold, title, fields, rules, otherKeys);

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
    name.disabled = change.hidden = isCutCube(piece.shape.lattice);
    change.ariaLabel = `Edit ${piece.name}`;
    orient.value = piece.orient;
    cost.parentElement?.classList.toggle("set", (piece.cost ?? 1) !== 1);
    rules.textContent = rulesInWords(piece);
    otherKeys.replaceChildren(
      ...keyItems({ group: piece.group }, () => editPiece(index, { group: undefined })),
      ...keyItems(
        piece.keys,
        (key) => editPiece(index, { keys: { ...piece.keys, [key]: undefined } }),
        { except: RULE_KEYS },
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
    const [{ room, keys }, blamed] = [puzzle(), currentFault()?.piece];
    const pieces = room ? [] : puzzle().pieces;
    most = Math.max(most, pieces.findIndex(({ name }) => name === blamed) + 1);
    const copies = new Map();
    for (const { piece } of state.run?.stale ? [] : scene().copies) {
      copies.set(piece, (copies.get(piece) ?? 0) + 1);
    }
    rows.splice(pieces.length).forEach(({ row }) => row.remove());
    pieces.slice(0, most).forEach((piece, index) => {
      if (!rows[index]) element("pieces").append((rows[index] = pieceRow(index)).row);
      rows[index].show(piece, copies.get(piece.name) ?? 0);
    });
    element("pieces").classList.toggle(
      "costed",
      (state.work.command === "tile" && keys.minimize === "cost") || keys.budget !== undefined,
    );
    element("no-pieces").hidden = puzzle().pieces.length > 0;
    element("all-pieces").hidden = !room && pieces.length < 2;
    button("more-pieces").hidden = pieces.length <= most;
    const alike = pieces.every((piece) => piece.orient === pieces[0].orient);
    select("all-orient").value = alike ? (pieces[0]?.orient ?? "") : "";
  };
  button("more-pieces").onclick = () => {
    most += PAGE;
    showPieces();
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
