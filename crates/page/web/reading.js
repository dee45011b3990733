// Asks the library for what the page does not work out itself: the boards that boxes lie in, the
// words for an answer, and the turns of the held piece. One request runs at a time, for the latest state.

/** @import { Fault, Puzzle, View } from "./types.js" */
import * as api from "./api.js";
import { toCell } from "./grid-file.js";
import { filled } from "./grid.js";
import { toFile } from "./puzzle-file.js";
import { chosenSolution } from "./scene.js";
import { currentReading, heldPiece, puzzle, state, update, watch } from "./store.js";
import { isCutCube } from "./tiles.js";

/** @type {(request: object) => Promise<{ view?: View, fault?: Fault }>} */
const ask = (request) =>
  api.show(request).then(
    (view) => ({ view }),
    (error) => ({ fault: api.faultOf(error) }),
  );

const lacksReading = () => Boolean(puzzle().room) && !currentReading();

function lacksView() {
  const { run } = state;
  return Boolean(run?.done && !run.stale && chosenSolution(run).length && run.viewed !== run.index);
}

const isDeep = () => puzzle().board.size[2] > 1;

function lacksTurns() {
  const [{ turns }, { room, board }] = [state, puzzle()];
  if (room || !heldPiece() || isCutCube(board.lattice)) return false;
  return turns?.piece !== heldPiece() || turns?.inSpace !== isDeep();
}

/** Whether some of what is on show is about to change. */
export const isAwaited = () => lacksReading() || lacksView() || lacksTurns();

/**
 * A row that has no size yet is still being typed, and is no fault until the user solves.
 * @type {(puzzle: Puzzle) => Puzzle}
 */
function withoutBlankRows({ pieces, room, moreBoards, ...rest }) {
  const isSized = (/** @type {{ size?: string }} */ { size }) => size !== "";
  return {
    ...rest,
    pieces: pieces.filter(isSized),
    room: room && { ...room, obstacles: room.obstacles?.filter(isSized) },
    moreBoards: moreBoards?.filter(isSized),
  };
}

async function read() {
  const [asked, { command }] = [puzzle(), state.work];
  const { view, fault } = await ask({ command, puzzle: toFile(withoutBlankRows(asked), command) });
  const last = state.reading?.puzzle.hasHeight === asked.hasHeight ? state.reading : undefined;
  const reading = { puzzle: asked, command, view: view ?? last?.view, fault };
  const sides = view?.rooms[0]?.size.length;
  if (asked !== puzzle() || !sides || sides > 2 === Boolean(asked.hasHeight)) {
    return update({ reading });
  }
  reading.puzzle = { ...asked, hasHeight: sides > 2 };
  update({ reading, work: { ...state.work, onBoard: reading.puzzle } });
}

async function viewAnswer() {
  const { run, work } = state;
  const answer = { ...run?.answer, placements: chosenSolution(run), alternatives: undefined };
  const { view } = await ask({
    command: work.command,
    puzzle: toFile(puzzle(), work.command),
    answer: { ...answer, certificate: undefined, proof: undefined },
  });
  if (!state.run || state.run.answer !== run?.answer || state.run.index !== run?.index) return;
  const news = view && { view, limit: view.summary?.limit };
  update({ run: { ...state.run, ...news, viewed: state.run.index } });
}

/** The piece is asked about alone, on the least board that is as flat or as deep. */
async function findTurns() {
  const [piece, inSpace, { lattice }] = [heldPiece(), isDeep(), puzzle().board];
  if (!piece) return;
  const { name, shape, orient } = piece;
  const board = filled([2, 2, inSpace ? 2 : 1], ".", lattice);
  const pieces = [{ name, shape, orient, count: null, minCount: 0, value: 1 }];
  const alone = toFile({ board, pieces, edges: null, pins: [], keys: {} }, "pack");
  const { view } = await ask({ command: "pack", puzzle: alone, held: name });
  const cells = view?.turns?.map((turn) => turn.map(toCell)) ?? [];
  update({ turns: { piece, inSpace, cells } });
}

export function keepReading() {
  let isAsking = false;
  const catchUp = async () => {
    if (isAsking) return;
    isAsking = true;
    try {
      while (isAwaited()) await (lacksView() ? viewAnswer : lacksReading() ? read : findTurns)();
    } finally {
      isAsking = false;
    }
  };
  watch(() => void catchUp());
}
