// What the stage shows: the grid to draw on, a picture to pan and turn, or a list.

/** @import { Brush } from "./types.js" */
import { hasList, showList } from "./answer-list.js";
import { chosenBrush } from "./brushes.js";
import { button, byId, element, select } from "./dom.js";
import { GridView } from "./grid-view.js";
import { cellsWith } from "./grid.js";
import { afterMoves } from "./moves.js";
import { cached } from "./memory.js";
import { allRooms, roomsOnShow, scene } from "./on-show.js";
import { planOf } from "./plan.js";
import { usesBoard } from "./puzzle-file.js";
import { updateRun } from "./solver.js";
import { spaceOfCells, spaceOfRooms } from "./space.js";
import { checkpoint, currentReading, puzzle, state, update, watch } from "./store.js";
import { SvgContext } from "./svg-context.js";
import { MOST_ZOOM, Viewport } from "./viewport.js";

const GREY = "#b4bac6";
/** More cells than this turn too slowly. */
const MOST_IN_SPACE = 30000;

/** @type {Brush} */
const NO_BRUSH = {
  clicks: true,
  press: () => undefined,
  preview: () => ({ cells: [], edges: [], allowed: true }),
};

/** Whether the grid on show is the user's own board, and not one that an answer has brought. */
const isOwnBoard = () => usesBoard(puzzle(), state.work.command) && !scene().titles;

function hasDepth() {
  const { grid, titles } = scene();
  return grid.size[2] > 1 && grid.marks.length <= MOST_IN_SPACE && !titles;
}

function viewOnShow() {
  const { run, work, inSpace, asList } = state;
  if (asList && hasList()) return "list";
  if (!usesBoard(puzzle(), work.command) && (!run?.answer?.size || run.stale)) return "none";
  const isTurned = (run?.answer?.moves && run.revealed) || (inSpace && hasDepth());
  return puzzle().room || isTurned ? "space" : "board";
}

const isFlat = () => roomsOnShow()[0]?.size.length === 2;

const picture = cached(
  () => [roomsOnShow(), scene()],
  () => {
    if (puzzle().room) return (isFlat() ? planOf : spaceOfRooms)(roomsOnShow());
    const [{ copies, grid }, { run }] = [scene(), state];
    const moved = afterMoves(copies, run?.answer?.moves?.slice(0, run.revealed ?? 0) ?? []);
    const bare = () => [{ cells: cellsWith(grid, /[.?]/g), color: GREY, pinned: false }];
    return spaceOfCells(copies.length ? moved : bare(), grid.lattice);
  },
);

const board = new GridView(element("board"), "Board", {
  scene,
  checkpoint,
  brush: () => (isOwnBoard() ? chosenBrush(scene) : NO_BRUSH),
  onZoom: showZoom,
});
const viewport = new Viewport(byId("solids", HTMLCanvasElement), picture, showZoom);
const canvasOnShow = () => (viewOnShow() === "space" ? viewport : board);

function showZoom() {
  button("zoom-out").disabled = canvasOnShow().zoom === 1;
  button("zoom-in").disabled = canvasOnShow().zoom === MOST_ZOOM;
}

/**
 * The picture on show as a file, unless the library draws it better.
 * @param {string} format `svg` or `png`
 * @returns {Promise<Blob | undefined>}
 */
export async function pictureOnShow(format) {
  if (isFlat() || viewOnShow() === "list") return undefined;
  const target = format === "svg" ? new SvgContext() : document.createElement("canvas");
  canvasOnShow().paint(target);
  if (target instanceof SvgContext) return target.toBlob();
  return new Promise((done) => target.toBlob((file) => done(file ?? new Blob())));
}

function setUpRoomMenu() {
  const menu = select("rooms");
  menu.onchange = () =>
    updateRun({ room: menu.value ? Number(menu.value) : undefined, revealed: null });
  const fill = cached(
    () => [
      allRooms()
        .map(({ title }) => title)
        .join("\n"),
    ],
    () => {
      const options = allRooms().map(({ title }, at) => new Option(title, String(at)));
      menu.replaceChildren(new Option("All boards", ""), ...options);
    },
  );
  watch(() => {
    menu.hidden = allRooms().length < 2 || !hasList();
    if (!menu.hidden) fill();
    menu.value = String(allRooms()[state.run?.room ?? -1] ? state.run?.room : "");
  });
}

export function setUpViews() {
  button("zoom-in").onclick = () => canvasOnShow().zoomTo(2 * canvasOnShow().zoom);
  button("zoom-out").onclick = () => canvasOnShow().zoomTo(canvasOnShow().zoom / 2);
  button("in-space").onclick = () => update({ inSpace: !state.inSpace });
  button("as-list").onclick = () => update({ asList: !state.asList });
  setUpRoomMenu();
  const zoomOutOnNewGround = cached(
    () => [String(scene().grid.size), String(roomsOnShow()[0]?.size), state.run?.room],
    () => [board, viewport].forEach((canvas) => canvas.zoomTo(1)),
  );
  watch(() => {
    const view = viewOnShow();
    ["board", "space", "list"].forEach((id) => (element(id).hidden = view !== id));
    ["zoom-in", "zoom-out"].forEach(
      (id) => (element(id).hidden = view === "list" || view === "none"),
    );
    element("drawing").hidden = view !== "board" || !isOwnBoard();
    element("space").classList.toggle("outdated", Boolean(currentReading()?.fault));
    element("solids").ariaLabel = isFlat()
      ? "The boards, to scale. Drag or use the arrows to move them, and + or − to zoom."
      : "The pieces in space. Drag or use the arrows to turn them, and + or − to zoom.";
    Object.assign(button("in-space"), {
      hidden: view === "none" || !hasDepth(),
      ariaPressed: String(view === "space"),
    });
    Object.assign(button("as-list"), { hidden: !hasList(), ariaPressed: String(view === "list") });
    zoomOutOnNewGround();
    showZoom();
    if (view === "list") showList();
    else canvasOnShow().refresh();
  });
}
