// The parts to cut or the boxes to load, as a table.

/** @import { Column } from "./table.js" */
/** @import { Piece } from "./types.js" */
import { button, element, input, make } from "./dom.js";
import { filled } from "./grid.js";
import { cached } from "./memory.js";
import { keyItems } from "./other-keys.js";
import { ORIENTS, freeName, refuseTakenName } from "./piece-fields.js";
import { boxColor, chosenSolution } from "./scene.js";
import {
  currentFault,
  edit,
  editPiece,
  puzzle,
  removePiece,
  renamePiece,
  state,
  watch,
} from "./store.js";
import { DECIMAL, TICK, Table, WHOLE } from "./table.js";

/** The keys of a piece that have a column. */
const KEYS = ["material", "weight", "max_load"];

const copiesPlaced = cached(
  () => [chosenSolution(state.run).length && chosenSolution(state.run), state.run?.stale],
  () => {
    /** @type {Map<string, number>} */
    const copies = new Map();
    for (const { piece } of state.run?.stale ? [] : chosenSolution(state.run)) {
      copies.set(piece, (copies.get(piece) ?? 0) + 1);
    }
    return copies;
  },
);

/** @type {(piece: Piece) => number} */
const placed = ({ name }) => copiesPlaced().get(name) ?? 0;

/** @type {(piece: Piece, index: number) => HTMLElement[]} */
function otherKeys({ group, keys }, index) {
  const remove = (/** @type {string} */ key) =>
    editPiece(index, { keys: { ...keys, [key]: undefined } });
  return [
    ...keyItems({ group }, () => editPiece(index, { group: undefined })),
    ...keyItems(keys, remove, { except: KEYS }),
  ];
}

/** @type {(name: string, title: string, more: Partial<Column<Piece>>) => Column<Piece>} */
const keyColumn = (name, title, more) => ({
  name,
  title,
  get: ({ keys }) => keys?.[name],
  set: (index, value) =>
    editPiece(index, { keys: { ...puzzle().pieces[index].keys, [name]: value } }),
  ...more,
});

/** @type {(name: "count" | "minCount" | "value" | "cost", title: string, usual: number | null, more: Partial<Column<Piece>>) => Column<Piece>} */
const numberColumn = (name, title, usual, more) => ({
  name,
  title,
  field: WHOLE,
  get: (piece) => piece[name] ?? usual,
  set: (index, value) => editPiece(index, { [name]: value ?? usual }),
  ...more,
});

/**
 * A column that is rarely needed shows on request, or once some row has a value in it.
 * @returns {Column<Piece>[]}
 */
function columns() {
  const [{ pieces, hasHeight, keys }, { command }] = [puzzle(), state.work];
  const unless = (/** @type {(piece: Piece) => unknown} */ isSet, isOfUse = true) =>
    !(isOfUse && input("all-columns").checked) && !pieces.some(isSet);
  const held = hasHeight ? "upright" : "fixed";
  const isCosted = (command === "tile" && keys.minimize === "cost") || keys.budget !== undefined;
  const hasPlaced = command !== "fit" && copiesPlaced().size > 0;
  return [
    {
      name: "swatch",
      title: "",
      get(_, index) {
        const swatch = make("span");
        swatch.style.background = boxColor(index);
        return [swatch];
      },
    },
    {
      name: "name",
      title: "Name",
      field: { required: true, pattern: ".*\\S.*" },
      get: ({ name }) => name,
      set(index, name, field) {
        refuseTakenName(field, index);
        if (field.reportValidity()) renamePiece(index, name);
      },
    },
    {
      name: "size",
      title: hasHeight ? "L × W × H" : "Length × width",
      hint: "Size",
      field: { placeholder: hasHeight ? "40x30x20" : "600x400" },
      get: ({ size }) => size,
      set: (index, size = "") => editPiece(index, { size }),
    },
    numberColumn("count", "Qty", null, {
      hint: "Quantity",
      field: { ...WHOLE, placeholder: command === "fit" ? "1" : "any" },
    }),
    {
      name: "placed",
      title: "Fit",
      hint: "How many have a place",
      hidden: !hasPlaced,
      get(piece) {
        const className = placed(piece) < (piece.count ?? 1) ? "short" : "";
        return [make("span", { className }, String(placed(piece)))];
      },
    },
    keyColumn("weight", "Weight", {
      field: DECIMAL,
      hidden: !hasHeight && unless((it) => it.keys?.weight, false),
    }),
    {
      name: "held",
      title: hasHeight ? "Up" : "Grain",
      hint: hasHeight ? "This side up" : "Its length runs with the grain",
      field: TICK,
      get: ({ orient }) => orient === held || orient === "fixed",
      set: (index, isHeld) => editPiece(index, { orient: isHeld ? held : "rotate" }),
    },
    keyColumn("max_load", "Bears", {
      hint: "The most weight on top of it",
      field: { ...DECIMAL, placeholder: "any" },
      hidden: unless((it) => it.keys?.max_load !== undefined, Boolean(hasHeight)),
    }),
    keyColumn("material", "Material", { hidden: unless((it) => it.keys?.material) }),
    numberColumn("minCount", "At least", 0, {
      hidden: unless((it) => it.minCount, command !== "fit"),
    }),
    numberColumn("value", "Value", 1, {
      hidden: unless((it) => it.value !== 1, command === "pack"),
    }),
    numberColumn("cost", "Cost", 1, {
      hidden: !isCosted && unless((it) => (it.cost ?? 1) !== 1, false),
    }),
    {
      name: "orient",
      title: "Turning",
      options: ORIENTS,
      hidden: unless(({ orient }) => hasHeight && orient === "fixed", Boolean(hasHeight)),
      get: ({ orient }) => orient,
      set: (index, orient) => editPiece(index, { orient }),
    },
    { name: "keys", title: "Also set", get: otherKeys, hidden: !pieces.some(hasOtherKeys) },
  ];
}

/** @type {(piece: Piece) => boolean} */
const hasOtherKeys = ({ group, keys = {} }) =>
  group !== undefined ||
  Object.keys(keys).some((key) => keys[key] !== undefined && !KEYS.includes(key));

function addPart() {
  const { pieces, hasHeight } = puzzle();
  const name = freeName(hasHeight ? "box" : "part", new Set(pieces.map((it) => it.name)));
  // The next row of a list most often has the material of the last.
  const keys = { material: pieces.at(-1)?.keys?.material };
  const shape = filled([1, 1, 1], "#");
  edit({
    pieces: [
      ...pieces,
      { name, size: "", shape, orient: "rotate", count: 1, minCount: 0, value: 1, keys },
    ],
  });
}

export function setUpPartTable() {
  const table = new Table("parts", {
    items: () => (puzzle().room ? puzzle().pieces : []),
    columns,
    nameOf: ({ name }) => name,
    add: addPart,
    remove(index) {
      removePiece(index);
      button("add-box").focus();
    },
  });
  button("add-box").onclick = () => table.add();
  input("all-columns").addEventListener("change", () => table.show());
  watch(() => {
    const [blamed, unit] = [currentFault()?.piece, state.reading?.view?.unit];
    table.show(puzzle().pieces.findIndex(({ name }) => name === blamed) + 1);
    element("unit-note").textContent = unit
      ? `Sizes with no unit are in ${unit === "in" ? "inches" : unit}.`
      : "";
  });
}
