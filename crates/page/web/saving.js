// Saving the puzzle, its answer, a picture, a table or a link.

import * as api from "./api.js";
import { button, byId, element, input, make, messageOf, toast } from "./dom.js";
import { linkTo } from "./link.js";
import { toFile } from "./puzzle-file.js";
import { shownAnswer } from "./result.js";
import { chosenSolution } from "./scene.js";
import { puzzle, state, watch } from "./store.js";
import { pictureOnShow } from "./views.js";

/** @type {Record<string, string>} */
const FILE_NAMES = {
  toml: "puzzle.toml",
  answer: "answer.json",
  svg: "picture.svg",
  png: "picture.png",
  pdf: "plan.pdf",
  csv: "pieces.csv",
  cuts: "cuts.csv",
};

/** @type {(format: string) => Promise<Blob>} */
async function fileOf(format) {
  const { run, work } = state;
  const request = { format, command: work.command, puzzle: toFile(puzzle(), work.command) };
  if (format === "toml") return api.save(request);
  if (format === "answer") {
    return new Blob([`${JSON.stringify(run?.count ?? shownAnswer())}\n`], {
      type: "application/json",
    });
  }
  const own = format === "svg" || format === "png" ? await pictureOnShow(format) : undefined;
  const answer = run?.answer && {
    ...run.answer,
    placements: chosenSolution(run),
    alternatives: undefined,
  };
  return own ?? api.save({ ...request, answer });
}

/** @param {string} format */
async function save(format) {
  element("save-menu").hidePopover();
  if (format === "link") {
    input("link").value = await linkTo(await fileOf("toml"));
    byId("sharing", HTMLDialogElement).showModal();
    return input("link").select();
  }
  const href = URL.createObjectURL(await fileOf(format));
  make("a", { href, download: FILE_NAMES[format] }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

export function setUpSaving() {
  const saver = (/** @type {string} */ format) => () =>
    save(format).catch((error) => toast(messageOf(error)));
  for (const format of [...Object.keys(FILE_NAMES), "link"]) {
    button(`save-${format}`).onclick = saver(format);
  }
  button("print").onclick = saver("pdf");
  watch(() => {
    const answer = shownAnswer();
    const hasPieces = Boolean(answer?.placements.length);
    button("save-answer").disabled = !(answer ?? state.run?.count);
    button("save-pdf").disabled = button("save-csv").disabled = !hasPieces;
    button("save-cuts").hidden = !answer?.cuts?.length;
    button("print").hidden = !hasPieces || !puzzle().room;
  });
}
