// Starts the page.

import * as api from "./api.js";
import { button, element, messageOf, toast } from "./dom.js";
import { openLinked, setUpFiles, workFor } from "./files.js";
import { setUpPieceEditor } from "./piece-editor.js";
import { setUpGallery } from "./piece-gallery.js";
import { setUpPieceList } from "./piece-list.js";
import { setUpResult } from "./result.js";
import { setUpRules } from "./rules.js";
import { solve } from "./solver.js";
import { setUpStage } from "./stage.js";
import { keepStoring, restore } from "./storage.js";
import { canTravel, state, travel, update, watch } from "./store.js";
import { setUpViews } from "./views.js";

function setUpShortcuts() {
  for (const way of /** @type {const} */ (["undo", "redo"])) {
    button(way).onclick = () => travel(way);
    watch(() => (button(way).disabled = !canTravel(way)));
  }
  for (const closer of document.querySelectorAll("dialog .close")) {
    closer.addEventListener("click", () => closer.closest("dialog")?.close());
  }
  addEventListener("keydown", (event) => {
    if (document.querySelector("dialog[open]")) return;
    const typing =
      event.target instanceof Element &&
      event.target.matches("input:not([type=radio], [type=checkbox], [type=range]), select");
    const chord = (event.ctrlKey || event.metaKey ? "Control+" : "") + event.key.toLowerCase();
    const history = event.shiftKey ? "redo" : "undo";
    const id = typing ? undefined : { "Control+z": history, "Control+y": "redo", r: "turn" }[chord];
    const target = chord === "Control+enter" ? "solve" : id;
    if (!target) return;
    event.preventDefault();
    // A field's change counts only once the field is left.
    if (typing) element(target).focus();
    element(target).click();
  });
}

async function start() {
  const offer = await api.start();
  const source = offer.opened?.fingerprint ?? "";
  const kept = restore(source);
  const firstOf = (/** @type {string} */ command) =>
    offer.examples.filter((example) => example.command === command).slice(0, 1);
  const shown = [...firstOf("stack"), ...firstOf("pack"), ...(offer.opened ? [offer.opened] : [])];
  update(kept ?? { work: Object.assign({}, state.work, ...shown.map(workFor)) });

  setUpResult();
  setUpStage();
  setUpViews();
  setUpPieceList();
  setUpPieceEditor();
  setUpGallery(offer);
  setUpRules();
  setUpFiles(offer.examples);
  setUpShortcuts();
  keepStoring(source, Boolean(kept));
  element("app").hidden = false;
  if (!(await openLinked()) && !kept) await solve({}, { isStep: false });
}

start().catch((error) => toast(messageOf(error)));
