// The board's tools and its size.

/** @import { Cell, State, Tool } from "./types.js" */
import { heldCells, pinsOn } from "./brushes.js";
import { button, element, input, make, radios, select, show, toast } from "./dom.js";
import { blankEdges, drawnEdges, edgesFrom } from "./edges.js";
import { resized, volume } from "./grid.js";
import { cached } from "./memory.js";
import { scene } from "./on-show.js";
import { kindColor } from "./scene.js";
import { keepAsEarlier } from "./storage.js";
import { edit, heldPiece, puzzle, repin, state, update, watch } from "./store.js";
import { thumbnail } from "./thumbnail.js";

const MOST_CELLS = 1e6;
const MOST_IN_KEY = 20;
/** What may be written on a cell. */
const INKS = { labels: "[^;,\\s]*", colors: "(1?\\d?\\d|2[0-4]\\d|25[0-5])?", values: "\\d{0,9}" };
/** @type {Record<Tool, string>} */
const TIPS = {
  obstacle: "Drag to paint obstacles. Start on one to clear it.",
  optional: "Drag to paint cells that a tiling may leave uncovered.",
  zone: "Name a zone, and drag to paint it. Edit a piece to keep it in a zone, or next to one.",
  erase: "Drag to clear what you pass.",
  pin: "Click a piece to pin or unpin it, or an empty cell to pin the held piece there.",
  line: "Click an edge, or drag along the grid, to draw or remove lines.",
  sheet: "Click to lay the held sheet on top of the picture.",
  write: "Drag to write this on cells.",
};

function setUpTools() {
  for (const radio of radios("tool")) {
    radio.onchange = () => update({ tool: /** @type {Tool} */ (radio.value) });
  }
  button("turn").onclick = () => update({ turn: state.turn + 1 });
  button("unpin").onclick = () => repin([]);
  button("clear").onclick = () => {
    const {
      board: { size, lattice, marks },
      edges,
    } = puzzle();
    const board = { size, lattice, marks: marks.replace(/\S/g, ".") };
    keepAsEarlier();
    edit({ board, edges: edges && blankEdges(size), pins: [] });
  };
  const [what, text] = [select("ink-what"), input("ink")];
  what.onchange = () =>
    update({
      ink: {
        what: /** @type {State["ink"]["what"]} */ (what.value),
        text: what.value === "labels" ? "A" : "1",
      },
    });
  text.oninput = () => text.reportValidity() && update({ ink: { ...state.ink, text: text.value } });
  watch(() => {
    radios("tool").forEach((radio) => (radio.checked = radio.value === state.tool));
    element("tip").textContent = TIPS[state.tool];
    element("inks").hidden = state.tool !== "write";
    text.pattern = INKS[puzzle().lettered ? "labels" : state.ink.what];
    show(what, state.ink.what);
    show(text, state.ink.text);
    button("unpin").hidden = puzzle().pins.length === 0;
    const piece = heldPiece();
    const cells = state.tool === "pin" || state.tool === "sheet" ? heldCells() : undefined;
    button("turn").hidden = !cells;
    if (piece && cells) {
      element("held").replaceChildren(
        thumbnail(cells, kindColor(puzzle().pieces.indexOf(piece)), piece.shape.lattice),
      );
    }
  });
}

/** The name that the zone tool paints, and a key to the board's zones, each of which takes up the tool. */
function setUpZones() {
  const name = input("zone");
  name.oninput = () => name.reportValidity() && update({ zone: name.value });
  const showKey = cached(
    () => [scene().zones && [...(scene().zones ?? [])].join()],
    () => {
      const items = [...(scene().zones ?? [])].slice(0, MOST_IN_KEY).map(([zone, color]) => {
        const swatch = make("span", { className: "swatch" });
        swatch.style.color = color;
        return make(
          "button",
          { className: "quiet", onclick: () => update({ tool: "zone", zone }) },
          swatch,
          zone,
        );
      });
      element("zones").replaceChildren(...items);
    },
  );
  watch(() => {
    name.hidden = state.tool !== "zone";
    show(name, state.zone);
    showKey();
  });
}

function setUpSize() {
  const fields = ["rows", "columns", "layers"].map(input);
  // Hexagons take two columns each.
  const pitch = (/** @type {number} */ axis) =>
    axis === 1 && puzzle().board.lattice === "hex" ? 2 : 1;
  const showSize = () => {
    fields.forEach((field, axis) =>
      show(field, Math.ceil(puzzle().board.size[axis] / pitch(axis))),
    );
  };
  fields.forEach((field, axis) => {
    field.onchange = () => {
      const { board, edges } = puzzle();
      const size = /** @type {Cell} */ (board.size.with(axis, field.valueAsNumber * pitch(axis)));
      if (!field.reportValidity()) return;
      if (volume(size) > MOST_CELLS) {
        field.value = field.dataset.shown ?? "";
        return toast("The page draws boards of up to a million cells. Larger ones go in a file.");
      }
      const fitted = resized(board, size);
      const kept = edges && edgesFrom(drawnEdges(edges, board.size), size);
      edit({ board: fitted, edges: kept, pins: pinsOn(fitted) });
    };
  });
  watch(showSize);
}

export function setUpStage() {
  setUpTools();
  setUpZones();
  setUpSize();
}
