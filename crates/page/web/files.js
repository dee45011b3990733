// Examples, earlier work, and opening and saving files.

/** @import { Answer, Command, EarlierWork, Opened, Start, State, Work } from "./types.js" */
import * as api from "./api.js";
import { button, byId, element, input, make, messageOf, select, toast } from "./dom.js";
import { linkTo, takeLinked } from "./link.js";
import { fromFile, isAsPageWrites, kindOf, toFile } from "./puzzle-file.js";
import { shownAnswer } from "./result.js";
import { runFromFile, solve } from "./solver.js";
import { earlierWork, keepAsEarlier, watchEarlier } from "./storage.js";
import { changeWork, checkpoint, isStack, puzzle, slotFor, state, watch } from "./store.js";
import { picture } from "./views.js";
import { counted } from "./wording.js";

/** The example that each kind of puzzle starts from. @type {Record<string, string>} */
const STARTERS = {
  square: "t-tetrominoes",
  hex: "hex-towns",
  triangle: "hexiamonds",
  balls: "ball-pyramid",
  boxes: "cartons",
  lines: "sheets",
  letters: "windows",
};

const dialog = byId("open-help", HTMLDialogElement);

/** What the user is told of the puzzle that another has replaced. */
const WHEREABOUTS = {
  kept: "The one before is under “Earlier work”.",
  example: "",
  "no room":
    "The browser has no room for the one before: Undo brings it back until the next reload.",
};

/** @type {(opened: Pick<Opened, "puzzle" | "is_told">) => boolean} */
const isBare = ({ puzzle: file, is_told }) => !file.piece && !file.sheet_shape && !is_told;

/**
 * The part of the work that an opened puzzle replaces.
 * @param {Opened} opened
 */
export function workFor({ command, puzzle: file, title, is_told, is_verbatim }) {
  const [key, opened] = [slotFor(command), { ...fromFile(file, is_verbatim), example: title }];
  if (!isBare({ puzzle: file, is_told })) return { command, [key]: opened };
  // A bare drawing takes over the pieces that are there, with their question.
  const { pieces, board, room } = state.work[key];
  const stays = command !== "stack" && !["stack", "fit"].includes(state.work.command);
  const suit = board.lattice === opened.board.lattice && !room === !opened.room;
  return {
    command: stays ? state.work.command : command,
    [key]: { ...opened, pieces: suit ? pieces : [] },
  };
}

/**
 * Offers the other problems of a BurrTools file.
 * @type {(count: number, chosen: unknown, open: (problem: number) => void) => void}
 */
function offerProblems(count, chosen, open) {
  const menu = select("problem");
  menu.replaceChildren(
    ...Array.from({ length: count }, (_, at) => new Option(`Problem ${at + 1}`, String(at + 1))),
  );
  Object.assign(menu, {
    hidden: count < 2,
    value: chosen ?? 1,
    onchange: () => open(Number(menu.value)),
  });
}

/**
 * Shows another puzzle, and keeps the one that it replaces as earlier work.
 * @param {Partial<Work> & { command: Command }} change
 * @param {State["results"]} [results] for the new puzzle
 * @returns {string} a sentence on where the old one is, if it was the user's own
 */
function replaceWork(change, results) {
  const [whereabouts, takeBack] = [keepAsEarlier(slotFor(change.command)), checkpoint()];
  try {
    changeWork(change, { results });
  } catch (error) {
    // A puzzle that cannot be shown must not be stored, or it would stop every later visit.
    takeBack();
    throw error;
  }
  offerProblems(0, 1, () => {});
  return WHEREABOUTS[whereabouts];
}

/** @param {EarlierWork} earlier */
const bringBack = ({ command, puzzle, results }) =>
  replaceWork({ command, [slotFor(command)]: puzzle }, results);

/**
 * Shows an answer on the puzzle that is on the page.
 * @param {Answer} answer
 * @param {string} name of its file
 */
async function openAnswer(answer, name) {
  const isFit = answer.size ?? answer.fit;
  const command = answer.moves ? "apart" : isFit ? "fit" : (answer.command ?? state.work.command);
  const slot = slotFor(command);
  const checked = state.work[slot];
  const run = await runFromFile(answer, command).catch((error) => {
    const advice = "this answer does not suit the puzzle on the page. Open its own puzzle first.";
    throw new Error(`${name}: ${advice}\n${messageOf(error)}`);
  });
  if (state.work[slot] !== checked) throw new Error("The puzzle has changed. Open it again.");
  changeWork({ command }, { results: { [command]: run } });
}

/**
 * What a file holds. The program reads it after all if it has been edited since the page saved it.
 * @param {File} file
 * @param {Record<string, unknown>} how
 */
async function read(file, how) {
  const query = { ...how, picture: isStack() };
  const opened = await api.open(file, query);
  const isEdited =
    "puzzle" in opened && opened.is_verbatim && !isAsPageWrites(opened.puzzle, opened.command);
  return isEdited ? api.open(file, { ...query, strict: true }) : opened;
}

/**
 * Opens a file, or shows why not beside the fields that may help.
 * @param {File} file
 * @param {Record<string, unknown>} how
 */
async function openFile(file, how) {
  const form = byId("open-form", HTMLFormElement);
  form.onsubmit = (event) => {
    event.preventDefault();
    const given = [...new FormData(form)].filter(([, value]) => value !== "");
    void openFile(
      file,
      Object.fromEntries(
        given.map(([key, value]) => [
          key,
          key === "laid" ? true : key === "problem" ? Number(value) : value,
        ]),
      ),
    );
  };
  try {
    const opened = await read(file, how);
    if ("answer" in opened) {
      await openAnswer(opened.answer, file.name);
      toast(`Opened ${file.name}.`);
    } else if (isStack() && isBare(opened) && opened.command !== "stack") {
      throw new Error(`${file.name} is a board and no picture. It opens under Pack or Tile.`);
    } else {
      const whereabouts = replaceWork(workFor(opened));
      offerProblems(
        opened.problems ?? 0,
        how.problem,
        (problem) => void openFile(file, { ...how, problem }),
      );
      toast([`Opened ${file.name}.`, ...(opened.notes ?? []), whereabouts].join(" "));
    }
    dialog.close();
  } catch (error) {
    element("open-error").textContent = messageOf(error);
    if (!dialog.open) form.reset();
    dialog.showModal();
  }
}

function puzzleFile() {
  const { command } = state.work;
  return api.save({ format: "toml", command, puzzle: toFile(puzzle(), command) });
}

/** Opens the puzzle that the address holds, and says whether there was one. */
export async function openLinked() {
  const file = await takeLinked().catch((error) => toast(messageOf(error)));
  if (file) await openFile(file, {});
  return Boolean(file);
}

/** @param {string} format */
async function save(format) {
  element("save-menu").hidePopover();
  if (format === "link") {
    input("link").value = await linkTo(await puzzleFile());
    byId("sharing", HTMLDialogElement).showModal();
    return input("link").select();
  }
  const answer = () =>
    new Blob([`${JSON.stringify(state.run?.count ?? shownAnswer())}\n`], {
      type: "application/json",
    });
  const file =
    format === "answer" ? answer() : await (format === "toml" ? puzzleFile() : picture(format));
  const download = { toml: "puzzle.toml", answer: "answer.json" }[format] ?? `picture.${format}`;
  const href = URL.createObjectURL(file);
  make("a", { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/** @param {EarlierWork} earlier */
function describeEarlier({ time, command, puzzle: { keys, room, board, pieces } }) {
  const sides = board.size.filter((side, axis) => axis < 2 || side > 1);
  const size = command === "fit" ? "To fit" : (room?.size ?? sides.join("x"));
  const stock = counted(pieces.length, command === "stack" ? "sheet" : "piece");
  const when = new Date(time).toLocaleString("en", { dateStyle: "medium", timeStyle: "short" });
  return `${keys.title ?? size}, ${stock} · ${when}`;
}

function setUpEarlierWork() {
  const menu = select("earlier");
  watchEarlier((list) => {
    menu.hidden = list.length === 0;
    menu.replaceChildren(
      make("option", { value: "", hidden: true, selected: true }, "Earlier work…"),
      ...list.map((earlier, at) => new Option(describeEarlier(earlier), String(at))),
    );
    menu.onchange = () => {
      const chosen = list[Number(menu.value)];
      menu.value = "";
      toast(bringBack(chosen));
    };
  });
}

/**
 * Shows the user's latest puzzle of a kind, and says whether there was one.
 * @param {string} kind
 */
function goBackTo(kind) {
  const { boardCommand = "pack" } = state.work;
  const other = isStack() ? boardCommand : "stack";
  const waiting = state.work[slotFor(other)];
  if (kindOf(waiting) === kind && !waiting.example) {
    changeWork({ command: other });
    return true;
  }
  const earlier = earlierWork().find((it) => kindOf(it.puzzle) === kind);
  if (earlier) toast(`Here is your last of this kind. ${bringBack(earlier)}`);
  return earlier !== undefined;
}

/** @param {Start["examples"]} examples */
export function setUpFiles(examples) {
  const menu = select("examples");
  for (const [index, example] of examples.entries()) {
    menu.append(new Option(example.title, String(index)));
  }
  const load = (/** @type {Opened} */ example) => {
    const whereabouts = replaceWork(workFor(example));
    void solve({}, { isStep: false });
    return whereabouts;
  };
  menu.onchange = () => toast(load(examples[Number(menu.value)]));
  select("kind").onchange = () => {
    const kind = select("kind").value;
    const starter = examples.find(({ name }) => name === STARTERS[kind]);
    if (!goBackTo(kind) && starter) toast(`Here is one to start from. ${load(starter)}`);
  };
  setUpEarlierWork();
  addEventListener("hashchange", openLinked);
  watch(() => {
    const index = examples.findIndex(({ title }) => title === puzzle().example);
    menu.value = index < 0 ? "" : String(index);
    select("kind").value = kindOf(puzzle());
    button("save-answer").disabled = !(shownAnswer() ?? state.run?.count);
  });

  const chooser = input("file");
  button("open").onclick = () => chooser.click();
  chooser.onchange = () => {
    if (chooser.files?.length) void openFile(chooser.files[0], {});
    chooser.value = "";
  };
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    void openFile(event.dataTransfer.files[0], {});
  });
  for (const format of ["toml", "answer", "svg", "png", "link"]) {
    button(`save-${format}`).onclick = () => save(format).catch((error) => toast(messageOf(error)));
  }
}
