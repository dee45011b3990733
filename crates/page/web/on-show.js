// What the stage has to show, worked out anew only when it has changed.

import { cached } from "./memory.js";
import { afterSteps, filledRooms } from "./rooms.js";
import { sceneOf } from "./scene.js";
import { puzzle, state } from "./store.js";

const answerInputs = () => [puzzle(), state.run?.answer, state.run?.index, state.run?.stale];

/** The cells, unless the puzzle is one of boxes. */
export const scene = cached(
  () => [...answerInputs(), state.run?.revealed, state.run?.done],
  () => (puzzle().room ? sceneOf({ ...puzzle(), pins: [] }, null) : sceneOf(puzzle(), state.run)),
);

/** The rooms of a puzzle of boxes. */
export const allRooms = cached(
  () => [...answerInputs(), state.run?.view, state.reading?.view],
  () => (puzzle().room ? filledRooms(puzzle(), state.run, state.reading?.view) : []),
);

/** The one that the user has picked, or else all. */
export const chosenRooms = cached(
  () => [allRooms(), state.run?.room],
  () => {
    const chosen = allRooms()[state.run?.room ?? -1];
    return chosen ? [chosen] : allRooms();
  },
);

/** Those as far as the slider has come. */
export const roomsOnShow = cached(
  () => [chosenRooms(), state.run?.revealed],
  () => afterSteps(chosenRooms(), state.run?.stale ? null : (state.run?.revealed ?? null)),
);
