// The sheets, offcuts, pallets or containers at hand, and the obstacles on the first of them.

/** @import { Column } from "./table.js" */
/** @import { FileGrid } from "./types.js" */
import { button, element, input } from "./dom.js";
import { keyItems } from "./other-keys.js";
import { freeName } from "./piece-fields.js";
import { ifAny } from "./puzzle-file.js";
import { edit, puzzle, state, watch } from "./store.js";
import { DECIMAL, Table, WHOLE } from "./table.js";

/** @typedef {NonNullable<FileGrid["obstacles"]>[number]} Obstacle */

/** The keys of a board that have a column. */
const KEYS = ["name", "size", "count", "cost", "trim", "material", "max_weight"];

function boards() {
  const { room, moreBoards = [] } = puzzle();
  return room ? [room, ...moreBoards] : [];
}

/** @param {FileGrid[]} all */
const setBoards = ([room, ...more]) => edit({ room, moreBoards: ifAny(more) });

/** @type {(index: number, change: FileGrid) => void} */
const editBoard = (index, change) =>
  setBoards(boards().with(index, { ...boards()[index], ...change }));

/** @type {(name: string, title: string, more?: Partial<Column<FileGrid>>) => Column<FileGrid>} */
const column = (name, title, more) => ({
  name,
  title,
  get: (board) => board[name],
  set: (index, value) => editBoard(index, { [name]: value }),
  ...more,
});

/** @type {(board: FileGrid, index: number) => HTMLElement[]} */
const otherKeys = (board, index) =>
  keyItems(board, (key) => editBoard(index, { [key]: undefined }), {
    prefix: "board.",
    except: index ? KEYS : [...KEYS, "obstacles"],
  });

/** @returns {Column<FileGrid>[]} */
function columns() {
  const [{ hasHeight }, isFit] = [puzzle(), state.work.command === "fit"];
  const unless = (/** @type {string} */ key, /** @type {boolean} */ isUsual, isOfUse = true) =>
    !isUsual &&
    !(isOfUse && input("all-columns").checked) &&
    boards().every((it) => it[key] === undefined);
  return [
    column("name", "Name", { field: { placeholder: "board" } }),
    column("size", hasHeight ? "L × W × H" : "Length × width", {
      hint: "Size",
      field: { placeholder: hasHeight ? "120x80x150cm" : "2440x1220mm" },
      set: (index, size = "") => editBoard(index, { size }),
    }),
    column("count", "Qty", {
      hint: "Quantity",
      field: { ...WHOLE, placeholder: isFit ? "any" : "1" },
    }),
    column("cost", "Cost", {
      field: { ...WHOLE, placeholder: "1" },
      hidden: unless("cost", isFit && (!hasHeight || boards().length > 1), isFit),
    }),
    column("trim", "Trim", {
      hint: "A margin round the edge",
      field: { placeholder: "0" },
      hidden: unless("trim", !hasHeight),
    }),
    column("max_weight", "Carries", {
      hint: "The most weight",
      field: { ...DECIMAL, placeholder: "any" },
      hidden: unless("max_weight", Boolean(hasHeight), false),
    }),
    column("material", "Material", {
      field: { placeholder: "any" },
      hidden: unless(
        "material",
        puzzle().pieces.some(({ keys }) => keys?.material),
      ),
    }),
    {
      name: "keys",
      title: "Also set",
      get: otherKeys,
      hidden: boards().every((it, at) => !otherKeys(it, at).length),
    },
  ];
}

/** @type {(name: string, keys: FileGrid) => void} */
function addBoard(name, keys) {
  const taken = new Set(boards().map((board) => board.name ?? ""));
  // With several, the answer tells them apart by their names.
  const usual = freeName(puzzle().hasHeight ? "pallet" : "sheet", taken);
  const named = boards().with(0, { ...boards()[0], name: boards()[0].name ?? usual });
  taken.add(named[0].name ?? "");
  setBoards([...named, { name: freeName(name, taken), size: "", ...keys }]);
}

const obstacles = () => puzzle().room?.obstacles ?? [];

/** @param {Obstacle[]} all */
const setObstacles = (all) => editBoard(0, { obstacles: ifAny(all) });

/** @type {(name: "at" | "size", title: string) => Column<Obstacle>} */
const obstacleColumn = (name, title) => ({
  name,
  title,
  get: (obstacle) => [obstacle[name]].flat().join("x"),
  set: (index, text = "") =>
    setObstacles(obstacles().with(index, { ...obstacles()[index], [name]: text })),
});

export function setUpBoardTable() {
  /** @type {[string, FileGrid]} */
  let next = ["", {}];
  const table = new Table("boards", {
    items: boards,
    columns,
    nameOf: ({ name }, index) => name ?? `board ${index + 1}`,
    add: () => addBoard(...next),
    remove: (index) => setBoards(boards().toSpliced(index, 1)),
    least: 1,
  });
  button("add-board").onclick = () => {
    next = [puzzle().hasHeight ? "pallet" : "sheet", {}];
    table.add();
  };
  button("add-offcut").onclick = () => {
    next = ["offcut", { count: 1, cost: 0 }];
    table.add();
  };
  const closed = new Table("obstacles", {
    items: obstacles,
    columns: () => [obstacleColumn("size", "Obstacle"), obstacleColumn("at", "Its first corner")],
    nameOf: (_, index) => `obstacle ${index + 1}`,
    add: () =>
      setObstacles([...obstacles(), { at: puzzle().hasHeight ? "0x0x0" : "0x0", size: "" }]),
    remove: (index) => setObstacles(obstacles().toSpliced(index, 1)),
  });
  button("add-obstacle").onclick = () => closed.add();
  input("all-columns").addEventListener("change", () => table.show());
  watch(() => {
    table.show();
    closed.show();
    element("obstacle-table").hidden = obstacles().length === 0;
    // No saw cuts round an obstacle.
    button("add-obstacle").hidden = puzzle().keys.cuts === "guillotine";
  });
}
