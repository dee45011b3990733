// Starts the page.

import * as api from "./api.js";
import { setUpBoardTable } from "./board-table.js";
import { setUpCalendar } from "./calendar.js";
import { button, element, messageOf } from "./dom.js";
import { setUpFault } from "./fault.js";
import { openLinked, setUpOpening } from "./opening.js";
import { setUpPartTable } from "./part-table.js";
import { setUpPasting } from "./pasting.js";
import { setUpPieceEditor } from "./piece-editor.js";
import { setUpGallery } from "./piece-gallery.js";
import { setUpPieceList } from "./piece-list.js";
import { keepReading } from "./reading.js";
import { setUpEarlierWork, workFor } from "./replacing.js";
import { setUpResult } from "./result.js";
import { setUpRules } from "./rules.js";
import { setUpSaving } from "./saving.js";
import { solve } from "./solver.js";
import { setUpStage } from "./stage.js";
import { setUpStarting, welcome } from "./starting.js";
import { setUpStepper } from "./stepper.js";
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
    if (document.querySelector("dialog[open]") || element("main").hidden) return;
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

/**
 * If the first click of a double one opens or closes a dialog or a menu, the second lands on
 * something that the user did not aim at. It is dropped.
 */
function dropStrayClicks() {
  const layerOf = (/** @type {Event} */ { target }) =>
    target instanceof Element ? target.closest("dialog, [popover]") : null;
  /** @type {Element | null} */
  let aimedAt = null;
  for (const type of /** @type {const} */ (["mousedown", "click"])) {
    const guard = (/** @type {MouseEvent} */ event) => {
      if (event.detail === 1) aimedAt = layerOf(event);
      if (event.detail < 2 || layerOf(event) === aimedAt) return;
      event.preventDefault();
      event.stopPropagation();
    };
    addEventListener(type, guard, { capture: true });
  }
}

async function start() {
  const offer = await api.start();
  const source = offer.opened?.fingerprint ?? "";
  const kept = restore(source);
  const firstOf = (/** @type {string} */ command) =>
    offer.examples.filter((example) => example.command === command).slice(0, 1);
  const shown = [...firstOf("stack"), ...firstOf("pack"), ...(offer.opened ? [offer.opened] : [])];
  update(kept ?? { work: Object.assign({}, state.work, ...shown.map((it) => workFor(it))) });

  if (kept || offer.opened) keepStoring(source, Boolean(kept));
  else welcome(() => keepStoring(source, false));

  setUpResult();
  setUpStage();
  setUpViews();
  setUpStepper();
  setUpPieceList();
  setUpPieceEditor();
  setUpGallery(offer);
  setUpPartTable();
  setUpBoardTable();
  setUpCalendar();
  setUpRules();
  setUpFault();
  setUpStarting(offer.examples);
  setUpEarlierWork();
  setUpOpening();
  setUpPasting();
  setUpSaving();
  setUpShortcuts();
  dropStrayClicks();
  keepReading();
  const isLinked = await openLinked();
  element("loading").hidden = true;
  element("app").hidden = false;
  if (!isLinked && !kept && offer.opened) await solve({}, { isStep: false });
}

start().catch((error) => dispatchEvent(new ErrorEvent("error", { message: messageOf(error) })));
