// Opening a file or a link.

/** @import { Answer, Opened } from "./types.js" */
import * as api from "./api.js";
import { button, byId, element, input, messageOf, select, toast } from "./dom.js";
import { fromBase64, takeLinked, toBase64 } from "./link.js";
import { cached } from "./memory.js";
import { useParts } from "./pasting.js";
import { isAsPageWrites } from "./puzzle-file.js";
import { isBare, replaceWork, workFor } from "./replacing.js";
import { runFromFile } from "./solver.js";
import { changeWork, isStack, puzzle, slotFor, state, watch } from "./store.js";

const dialog = byId("open-help", HTMLDialogElement);

/** The page's own reason for not opening a file, which needs no help. */
class Unsuited extends Error {}

/**
 * Shows an answer on the puzzle that is on the page.
 * @param {Answer} answer
 */
async function openAnswer(answer) {
  const isFit = answer.size ?? answer.fit;
  const command = answer.moves ? "apart" : isFit ? "fit" : (answer.command ?? state.work.command);
  const slot = slotFor(command);
  const checked = state.work[slot];
  const run = await runFromFile(answer, command).catch((error) => {
    const advice = "This answer does not suit the puzzle on the page. Open its own puzzle first.";
    throw new Unsuited(`${advice}\n${messageOf(error)}`);
  });
  if (state.work[slot] !== checked) throw new Unsuited("The puzzle has changed. Open it again.");
  changeWork({ command }, { results: { [command]: run } });
}

/** @type {(opened: Opened, file: File, problem: unknown) => Promise<string>} */
async function openPuzzle(opened, file, problem) {
  if (isStack() && isBare(opened) && opened.command !== "stack") {
    throw new Unsuited("This is a board and no picture. It opens under Pieces.");
  }
  const { problems = 0, notes = [] } = opened;
  const bytes = problems > 1 && (await toBase64(file));
  const source = bytes
    ? { name: file.name, bytes, problems, problem: Number(problem ?? 1) }
    : undefined;
  return [...notes, replaceWork(workFor(opened, { source }))].join(" ");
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
 * Says why a file did not open. Where it is none that the program knows, plain words come first,
 * and the program's own wait below them with the fields that may help.
 * @type {(file: File, error: unknown) => void}
 */
function showFailure(file, error) {
  const form = byId("open-form", HTMLFormElement);
  form.onsubmit = (event) => {
    event.preventDefault();
    const given = [...new FormData(form)].filter(([, value]) => value !== "");
    const typed = given.map(([key, value]) => [
      key,
      key === "laid" ? true : key === "problem" ? Number(value) : value,
    ]);
    void openFile(file, Object.fromEntries(typed));
  };
  const { key } = api.faultOf(error);
  const isUnknown = key === "file";
  element("open-title").textContent = `“${file.name}” did not open`;
  element("open-error").textContent = messageOf(error);
  element("open-kinds").hidden = !isUnknown;
  element("open-marks").hidden = error instanceof Unsuited || (key !== undefined && !isUnknown);
  (isUnknown ? element("open-marks").firstElementChild : element("open-kinds"))?.after(
    element("open-error"),
  );
  if (dialog.open) return;
  form.reset();
  byId("open-marks", HTMLDetailsElement).open = !isUnknown;
  dialog.showModal();
}

/**
 * @param {File} file
 * @param {Record<string, unknown>} how
 */
async function openFile(file, how) {
  try {
    const opened = await read(file, how);
    const said =
      "answer" in opened
        ? await openAnswer(opened.answer)
        : "parts" in opened
          ? useParts(opened, false)
          : await openPuzzle(opened, file, how.problem);
    toast(`Opened ${file.name}. ${said ?? ""}`);
    dialog.close();
  } catch (error) {
    showFailure(file, error);
  }
}

/** Opens the puzzle that the address holds, and says whether there was one. */
export async function openLinked() {
  const file = await takeLinked().catch((error) => toast(messageOf(error)));
  if (file) await openFile(file, {});
  return Boolean(file);
}

/** A problem of a BurrTools file carries that file, so its others stay on offer wherever it goes. */
function setUpProblems() {
  const menu = select("problem");
  menu.onchange = () => {
    const { name = "", bytes = "" } = puzzle().source ?? {};
    void openFile(new File([fromBase64(bytes)], name), { problem: Number(menu.value) });
  };
  const show = cached(
    () => [puzzle().source],
    () => {
      const { problems: length = 0, problem } = puzzle().source ?? {};
      const options = Array.from(
        { length },
        (_, at) => new Option(`Problem ${at + 1}`, String(at + 1)),
      );
      menu.replaceChildren(...options);
      Object.assign(menu, { hidden: length === 0, value: problem });
    },
  );
  watch(show);
}

export function setUpOpening() {
  setUpProblems();
  addEventListener("hashchange", openLinked);
  const chooser = input("file");
  for (const id of ["open", "open-table"]) button(id).onclick = () => chooser.click();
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
}
