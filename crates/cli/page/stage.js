// The board, with its tools and its size.

/** @import { Cell, Scene, Tool } from "./types.js" */
import { chosenBrush, heldCells, pinsOn } from "./brushes.js";
import { button, element, input, radios, show, toast } from "./dom.js";
import { blankEdges, drawnEdges, edgesFrom } from "./edges.js";
import { GridView } from "./grid-view.js";
import { filled, resized, volume } from "./grid.js";
import { kindColor, sceneOf } from "./scene.js";
import { edit, heldPiece, isStack, puzzle, repin, state, update, watch } from "./store.js";
import { thumbnail } from "./thumbnail.js";

const MOST_CELLS = 1e6;
const ZOOMS = [1, 2, 4, 8];
/** @type {Record<Tool, string>} */
const TIPS = {
  obstacle: "Drag to paint obstacles. Start on one to clear it.",
  optional: "Drag to paint cells that a tiling may leave uncovered.",
  erase: "Drag to clear what you pass.",
  pin: "Click a piece to pin or unpin it, or an empty cell to pin the held piece there.",
  line: "Click an edge, or drag along the grid, to draw or remove lines.",
  sheet: "Click to lay the held sheet on top of the picture.",
};

/** @type {{ inputs: unknown[], scene: Scene } | undefined} */
let cached;

/** The scene, built anew only when something in it has changed. */
function scene() {
  const { run } = state;
  const inputs = [puzzle(), run?.answer, run?.index, run?.revealed, run?.stale];
  if (!cached?.inputs.every((value, index) => value === inputs[index])) {
    cached = { inputs, scene: sceneOf(puzzle(), run) };
  }
  return cached.scene;
}

function setUpTools() {
  for (const radio of radios("tool")) {
    radio.onchange = () => update({ tool: /** @type {Tool} */ (radio.value) });
  }
  button("turn").onclick = () => update({ turn: state.turn + 1 });
  button("unpin").onclick = () => repin([]);
  button("clear").onclick = () => {
    const { size } = puzzle().board;
    edit({ board: filled(size), edges: isStack() ? blankEdges(size) : null, pins: [] });
  };
  watch(() => {
    radios("tool").forEach((radio) => (radio.checked = radio.value === state.tool));
    element("tip").textContent = TIPS[state.tool];
    button("unpin").hidden = puzzle().pins.length === 0;
    const piece = heldPiece();
    const cells = state.tool === "pin" || state.tool === "sheet" ? heldCells() : undefined;
    button("turn").hidden = !cells;
    if (piece && cells) {
      element("held").replaceChildren(thumbnail(cells, kindColor(puzzle().pieces.indexOf(piece))));
    }
  });
}

function setUpSize() {
  const fields = ["rows", "columns", "layers"].map(input);
  const showSize = () => fields.forEach((field, axis) => show(field, puzzle().board.size[axis]));
  fields.forEach((field, axis) => {
    field.onchange = () => {
      const { board, edges } = puzzle();
      const size = /** @type {Cell} */ (board.size.with(axis, field.valueAsNumber));
      if (!field.reportValidity()) return;
      if (volume(size) > MOST_CELLS) {
        field.value = String(board.size[axis]);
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
  const view = new GridView(element("board"), "Board", { scene, brush: () => chosenBrush(scene) });
  let step = 0;
  const zoom = (/** @type {number} */ next) => {
    view.zoomTo(ZOOMS[(step = next)]);
    button("zoom-out").disabled = step === 0;
    button("zoom-in").disabled = step === ZOOMS.length - 1;
  };
  button("zoom-in").onclick = () => zoom(step + 1);
  button("zoom-out").onclick = () => zoom(step - 1);
  let size = "";
  watch(() => {
    if (size !== String(puzzle().board.size)) zoom(0);
    size = String(puzzle().board.size);
    view.refresh();
  });
  setUpTools();
  setUpSize();
}
