// Examples, and opening and saving files.

/** @import { Opened, Start } from "./types.js" */
import * as api from "./api.js";
import { button, byId, element, input, make, messageOf, select, toast } from "./dom.js";
import { fromFile, toFile } from "./puzzle-file.js";
import { chosenSolution } from "./scene.js";
import { solve } from "./solver.js";
import { changeWork, puzzle, state, watch } from "./store.js";

const dialog = byId("open-help", HTMLDialogElement);

/**
 * The part of the work that an opened puzzle replaces.
 * @param {Opened} opened
 */
export function workFor({ command, puzzle: file, title }) {
  const [key, opened] = [
    command === "stack" ? "onPicture" : "onBoard",
    { ...fromFile(file), example: title },
  ];
  const { pieces } = command === "stack" ? state.work.onPicture : state.work.onBoard;
  // A bare drawing has no pieces, and takes over those that are there.
  return { command, [key]: file.piece ? opened : { ...opened, pieces } };
}

/**
 * Opens a file, or shows why not beside the fields that may help.
 * @param {File} file
 * @param {Record<string, string>} how
 */
async function openFile(file, how) {
  const form = byId("open-form", HTMLFormElement);
  form.onsubmit = (event) => {
    event.preventDefault();
    const given = [...new FormData(form)].filter(([, value]) => value !== "");
    void openFile(file, Object.fromEntries(given.map(([key, value]) => [key, String(value)])));
  };
  try {
    const opened = await api.open(file, how);
    dialog.close();
    changeWork(workFor(opened));
    toast([`Opened ${file.name}.`, ...(opened.notes ?? [])].join(" "));
  } catch (error) {
    element("open-error").textContent = messageOf(error);
    if (!dialog.open) form.reset();
    dialog.showModal();
  }
}

/** The finished answer, with the solution on show as its only one. */
function shownAnswer() {
  const { run } = state;
  if (!run?.done || run.stale || !run.answer) return undefined;
  return { ...run.answer, placements: chosenSolution(run), alternatives: undefined };
}

/** @param {string} format */
async function save(format) {
  element("save-menu").hidePopover();
  const answer = shownAnswer();
  const file =
    format === "answer"
      ? new Blob([`${JSON.stringify(state.run?.count ?? answer)}\n`], { type: "application/json" })
      : await api.save({ format, puzzle: toFile(puzzle()), answer });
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
  menu.onchange = () => {
    changeWork(workFor(examples[Number(menu.value)]));
    void solve();
  };
  watch(() => {
    const index = examples.findIndex(({ title }) => title === puzzle().example);
    menu.value = index < 0 ? "" : String(index);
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
  for (const format of ["toml", "answer", "svg", "png"]) {
    button(`save-${format}`).onclick = () => save(format).catch((error) => toast(messageOf(error)));
  }
}
