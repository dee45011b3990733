// Works out the boxes to show. It takes the rooms from the library, and fills them from the answer
// up to the slider's step.

/** @import { Box, FilledRoom, FilePlacement, Puzzle, Run, View } from "./types.js" */
import { boxColor, chosenSolution } from "./scene.js";

/** @type {(puzzle: Puzzle, pins: FilePlacement[]) => (placement: FilePlacement) => Box} */
function boxMaker({ pieces, hasHeight }, pins) {
  const kinds = new Map(pieces.map((piece, kind) => [piece.name, { ...piece, kind }]));
  const pinned = new Set(pins.map(({ at }) => String(at)));
  return ({ piece: name, at = [], size = [] }) => {
    const piece = kinds.get(name);
    // Copies of a lone kind take a colour by the way that they lie.
    const kind = kinds.size > 1 ? (piece?.kind ?? 0) : Number(size[0] > size[1]);
    const hasGrain = !hasHeight && piece?.orient === "fixed";
    const isPinned = pinned.size > 0 && pinned.has(String(at));
    // Fractions have spaces of their own, and then the sides need more between them.
    const label = piece?.size?.includes("/") ? piece.size.replace(/ *x */g, " x ") : piece?.size;
    return { name, at, size, label, color: boxColor(kind), hasGrain, pinned: isPinned };
  };
}

/**
 * Every room, with all that is in it.
 * @param {Puzzle} puzzle
 * @param {Run | null} run
 * @param {View | undefined} reading the library's view of the puzzle alone
 * @returns {FilledRoom[]}
 */
export function filledRooms(puzzle, run, reading) {
  const solution = chosenSolution(run);
  const view = (solution.length && !run?.stale && run?.view) || reading;
  const [{ rooms = [], pins = [] } = {}] = [view];
  const toBox = boxMaker(puzzle, pins);
  /** @type {Map<number, Box[]>} */
  const boxes = new Map(rooms.map(({ board }) => [board, []]));
  for (const placement of solution.length ? solution : pins) {
    boxes.get(placement.board ?? 0)?.push(toBox(placement));
  }
  return rooms.map((room) => ({ ...room, boxes: boxes.get(room.board) ?? [] }));
}

/**
 * What the slider steps through: the boxes of a load, or the cuts of a sheet.
 * @param {FilledRoom} room
 */
export const stepsIn = (room) => (room.size.length > 2 ? room.boxes : room.cuts);

/**
 * The rooms after so many steps.
 * @type {(rooms: FilledRoom[], steps: number | null) => FilledRoom[]}
 */
export function afterSteps(rooms, steps) {
  if (steps === null) return rooms;
  let left = steps;
  return rooms.map((room) => {
    const all = stepsIn(room);
    const [taken, latest] = [Math.max(0, left), all[left - 1]];
    left -= all.length;
    if (room.size.length > 2) return { ...room, latest, boxes: room.boxes.slice(0, taken) };
    return { ...room, latest, cuts: room.cuts.slice(0, taken) };
  });
}
