// Examples, and opening and saving files.

/** @import { Opened, Start } from "./types.js" */
import * as api from "./api.js";
import { button, byId, element, input, make, messageOf, select, toast } from "./dom.js";
import { linkTo, takeLinked } from "./link.js";
import { fromFile, kindOf, toFile } from "./puzzle-file.js";
import { shownAnswer } from "./result.js";
import { solve } from "./solver.js";
import { changeWork, isStack, puzzle, state, watch } from "./store.js";
import { picture } from "./views.js";
import { plainly } from "./wording.js";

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

/**
 * The part of the work that an opened puzzle replaces.
 * @param {Opened} opened
 */
export function workFor({ command, puzzle: file, title, is_told }) {
  const [key, opened] = [
    command === "stack" ? "onPicture" : "onBoard",
    { ...fromFile(file), example: title },
  ];
  if (file.piece || file.sheet_shape) return { command, [key]: opened };
  // A bare drawing has no pieces, and takes over those that are there, with their question.
  const { pieces, board, room } = command === "stack" ? state.work.onPicture : state.work.onBoard;
  const stays = !is_told && command !== "stack" && !["stack", "fit"].includes(state.work.command);
  const suit = !is_told && board.lattice === opened.board.lattice && !room;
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
    const opened = await api.open(file, { ...how, picture: isStack() });
    dialog.close();
    changeWork(workFor(opened));
    offerProblems(
      opened.problems ?? 0,
      how.problem,
      (problem) => void openFile(file, { ...how, problem }),
    );
    toast([`Opened ${file.name}.`, ...(opened.notes ?? []).map(plainly)].join(" "));
  } catch (error) {
    element("open-error").textContent = plainly(messageOf(error));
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

/** @param {Start["examples"]} examples */
export function setUpFiles(examples) {
  const menu = select("examples");
  for (const [index, example] of examples.entries()) {
    menu.append(new Option(example.title, String(index)));
  }
  const load = (/** @type {Opened | undefined} */ example) => {
    if (!example) return;
    changeWork(workFor(example));
    offerProblems(0, 1, () => {});
    void solve({}, { isStep: false });
  };
  menu.onchange = () => load(examples[Number(menu.value)]);
  select("kind").onchange = () => {
    load(examples.find(({ name }) => name === STARTERS[select("kind").value]));
    toast("Here is one to start from. Undo brings yours back.");
  };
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
    button(`save-${format}`).onclick = () =>
      save(format).catch((error) => toast(plainly(messageOf(error))));
  }
}
