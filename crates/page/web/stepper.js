// The slider that peels a stack, takes an assembly apart, saws a sheet or loads boxes, one step at a time.

/** @import { Run } from "./types.js" */
import { placeOf } from "./answer-list.js";
import { button, element, input } from "./dom.js";
import { moveInWords } from "./moves.js";
import { chosenRooms, roomsOnShow, scene } from "./on-show.js";
import { stepsIn } from "./rooms.js";
import { chosenSolution } from "./scene.js";
import { updateRun } from "./solver.js";
import { isStack, puzzle, state, watch } from "./store.js";

/** @typedef {{ what: string, all: number, shown: number, words: string }} Steps */

/** @type {(run: Run) => Steps} */
function stepsOfBoxes({ revealed }) {
  const all = chosenRooms().reduce((sum, room) => sum + stepsIn(room).length, 0);
  const isLoad = chosenRooms()[0]?.size.length > 2;
  const room = roomsOnShow().find(({ latest }) => latest);
  const box = room?.boxes.at(-1);
  const step =
    isLoad && box
      ? `Box ${room?.boxes.length}: ${box.name}, at ${placeOf(box)}`
      : room?.latest?.label;
  const where = room && roomsOnShow().length > 1 ? `Board ${room.board + 1} · ` : "";
  const idle = isLoad ? "Drag to load the boxes one by one." : "Drag to make the cuts one by one.";
  const shown = Math.min(revealed ?? all, all);
  return { what: isLoad ? "Boxes" : "Cuts", all, shown, words: step ? where + step : idle };
}

/** @type {(run: Run) => Steps | undefined} */
function stepsOf(run) {
  const [moves, { room, pins, board }] = [run.answer?.moves, puzzle()];
  if (room) return stepsOfBoxes(run);
  if (moves) {
    const shown = Math.min(run.revealed ?? 0, moves.length);
    const words = shown
      ? moveInWords(moves[shown - 1], scene().copies, board.lattice)
      : "Drag to take it apart, move by move.";
    return { what: "Moves", all: moves.length, shown, words };
  }
  const all = chosenSolution(run).length - pins.length;
  const shown = Math.min(run.revealed ?? all, all);
  return isStack() ? { what: "Sheets", all, shown, words: "" } : undefined;
}

export function setUpStepper() {
  const slider = input("peel");
  slider.oninput = () => updateRun({ revealed: slider.valueAsNumber });
  // From the whole answer, a step forward starts again at the first.
  button("step-on").onclick = () =>
    updateRun({ revealed: (slider.valueAsNumber % Number(slider.max)) + 1 });
  button("step-back").onclick = () =>
    updateRun({ revealed: Math.max(0, slider.valueAsNumber - 1) });
  watch(() => {
    const { run } = state;
    const steps = run && !run.stale && chosenSolution(run).length ? stepsOf(run) : undefined;
    element("peeling").hidden = !steps?.all || !element("list").hidden;
    if (!steps) return;
    const { what, all, shown, words } = steps;
    Object.assign(slider, { max: all, value: shown, ariaLabel: what });
    element("peel-what").textContent = what;
    const count = element("peeled");
    count.textContent = puzzle().room && shown === all ? "All" : `${shown} of ${all}`;
    // The slider must keep its length under the pointer.
    count.style.width = `${2 * String(all).length + 3}ch`;
    element("move").textContent = words;
  });
}
