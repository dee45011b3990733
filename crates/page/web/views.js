// What the stage shows: the grid to draw on, the solids in space, or a plan of flat boxes.

/** @import { Scene } from "./types.js" */
import * as api from "./api.js";
import { chosenBrush } from "./brushes.js";
import { button, byId, element } from "./dom.js";
import { GridView, MOST_ZOOM } from "./grid-view.js";
import { cellAt } from "./grid.js";
import { afterMoves } from "./moves.js";
import { toFile } from "./puzzle-file.js";
import { sceneOf } from "./scene.js";
import { box, solidsOf } from "./solids.js";
import { SpaceView } from "./space-view.js";
import { checkpoint, puzzle, state, update, watch } from "./store.js";
import { SvgContext } from "./svg-context.js";

const GREY = "#b4bac6";
/** More cells than this turn too slowly. */
const MOST_IN_SPACE = 30000;

/**
 * A function that is worked out anew only when the puzzle or what shows of its result has changed.
 * @template T
 * @param {() => T} build
 */
function cached(build) {
  /** @type {{ inputs: unknown[], built: T } | undefined} */
  let last;
  return () => {
    const { run } = state;
    const inputs = [puzzle(), run?.answer, run?.index, run?.revealed, run?.stale, run?.done];
    if (!last?.inputs.every((value, at) => value === inputs[at])) last = { inputs, built: build() };
    return last.built;
  };
}

const scene = cached(() => sceneOf(puzzle(), state.run));

/** @type {(lengths: string | number[]) => number[]} */
const numbers = (lengths) =>
  Array.isArray(lengths) ? lengths : lengths.split(/[x×*]/i).map(parseFloat);

const space = cached(() => {
  const [{ copies, grid }, { room }, { run }] = [scene(), puzzle(), state];
  const moves = run?.answer?.moves?.slice(0, run.revealed ?? 0) ?? [];
  const free = () => [...grid.marks.matchAll(/[.?]/g)].map(({ index }) => cellAt(grid.size, index));
  const shown =
    copies.length || room
      ? afterMoves(copies, moves)
      : [{ piece: "", name: "", cells: free(), color: GREY, pinned: false }];
  const solids = shown.flatMap((copy) =>
    solidsOf(room ? { ...copy, cells: [] } : copy, grid.lattice),
  );
  const obstacles =
    room?.obstacles?.map(({ at, size }) => box(numbers(at), numbers(size), "#565d6b")) ?? [];
  return {
    solids: [...solids, ...obstacles],
    frame: room && box([0, 0, 0], numbers(room.size ?? ""), GREY),
  };
});

/** Whether the board could be shown in space. @param {Scene} scene */
const hasDepth = ({ grid: { size, marks, lattice } }) =>
  size[2] > 1 && marks.length <= MOST_IN_SPACE && lattice !== "rhombic" && lattice !== "tetra-octa";

function viewOnShow() {
  const [{ room }, { run, work, inSpace }] = [puzzle(), state];
  if (room) return numbers(room.size ?? "").length > 2 ? "space" : "plan";
  if (work.command === "fit" && (!run?.answer?.size || run.stale)) return "none";
  return (run?.answer?.moves && run.revealed) || (inSpace && hasDepth(scene())) ? "space" : "board";
}

const board = new GridView(element("board"), "Board", {
  scene,
  checkpoint,
  brush: () =>
    state.work.command === "fit"
      ? {
          clicks: true,
          press: () => undefined,
          preview: () => ({ cells: [], edges: [], allowed: true }),
        }
      : chosenBrush(scene),
  onZoom(zoom) {
    button("zoom-out").disabled = zoom === 1;
    button("zoom-in").disabled = zoom === MOST_ZOOM;
  },
});
const inSpace = new SpaceView(byId("solids", HTMLCanvasElement), space);

/**
 * The picture on show, as a file.
 * @param {string} format `svg` or `png`
 * @returns {Promise<Blob>}
 */
export async function picture(format) {
  if (viewOnShow() === "plan") {
    const answer = state.run?.answer && {
      ...state.run.answer,
      placements: scene().copies.map(({ piece, at, size }) => ({ piece, at, size })),
    };
    return api.save({ format, puzzle: toFile(puzzle(), state.work.command), answer });
  }
  const target = format === "svg" ? new SvgContext() : document.createElement("canvas");
  (viewOnShow() === "space" ? inSpace : board).paint(target);
  if (target instanceof SvgContext) return target.toBlob();
  return new Promise((done) => target.toBlob((file) => done(file ?? new Blob())));
}

/** The program draws it, to scale. A puzzle that it refuses has none, and Solve says why. */
const showPlan = cached(async () => {
  const [plan, drawn] = [byId("plan-picture", HTMLImageElement), scene()];
  const file = await picture("svg").catch(() => undefined);
  if (drawn !== scene()) return;
  URL.revokeObjectURL(plan.src);
  plan.hidden = !file;
  if (file) plan.src = URL.createObjectURL(new Blob([file], { type: "image/svg+xml" }));
});

export function setUpViews() {
  button("zoom-in").onclick = () => board.zoomTo(2 * board.zoom);
  button("zoom-out").onclick = () => board.zoomTo(board.zoom / 2);
  button("in-space").onclick = () => update({ inSpace: !state.inSpace });
  let size = "";
  watch(() => {
    const view = viewOnShow();
    ["board", "space", "plan"].forEach((id) => (element(id).hidden = view !== id));
    ["zoom-in", "zoom-out", "drawing"].forEach((id) => (element(id).hidden = view !== "board"));
    Object.assign(button("in-space"), {
      hidden: view === "none" || !hasDepth(scene()),
      ariaPressed: String(view === "space"),
    });
    if (size !== String(scene().grid.size)) board.zoomTo(1);
    size = String(scene().grid.size);
    if (view === "plan") void showPlan();
    else (view === "space" ? inSpace : board).refresh();
  });
}
