// The rules that are keys of the puzzle, and the settings of the search.

import { element, input, select, show } from "./dom.js";
import { edit, puzzle, state, update, watch } from "./store.js";

/** Each field is named after its key in the puzzle file. */
const FIELDS = [
  ...["maximize", "spacing", "symmetry"].map(select),
  ...["max_holes", "max_sheets"].map(input),
];

export function setUpRules() {
  for (const field of FIELDS) {
    field.onchange = () => {
      if (!field.reportValidity()) return;
      const value = field instanceof HTMLInputElement ? field.valueAsNumber : field.value;
      edit({ keys: { ...puzzle().keys, [field.id]: field.value === "" ? undefined : value } });
    };
  }
  select("time-limit").onchange = () =>
    update({ timeLimit: Number(select("time-limit").value) || null });
  input("unique").onchange = () => update({ unique: input("unique").checked });
  watch(() => {
    const { keys } = puzzle();
    FIELDS.forEach((field) => show(field, keys[field.id]));
    // A rule that is set stays in view under every question, so that it can be lifted.
    for (const key of ["spacing", "symmetry"]) {
      element(key).parentElement?.classList.toggle("for-pack", keys[key] === undefined);
    }
    show(select("time-limit"), state.timeLimit);
    input("unique").checked = state.unique;
  });
}
