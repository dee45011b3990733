// The rules that are keys of the puzzle, and the settings of the search.

import { element, input, select, show } from "./dom.js";
import { edit, puzzle, state, update, watch } from "./store.js";

/** Each field is named after its key in the puzzle file. */
const FIELDS = [
  ...["maximize", "minimize", "spacing", "symmetry", "sheet_shape"].map(select),
  ...["max_holes", "max_sheets", "gap"].map(input),
];
const SWITCHES = ["cover", "in_plane"].map(input);
const FIT_SWITCHES = ["square", "exact", "box"];

/** @type {(change: Record<string, unknown>) => void} */
const setKeys = (change) => edit({ keys: { ...puzzle().keys, ...change } });

const fit = () => /** @type {Record<string, boolean> | undefined} */ (puzzle().keys.fit);

export function setUpRules() {
  for (const field of FIELDS) {
    field.onchange = () => {
      if (!field.reportValidity()) return;
      const value = field.type === "number" ? Number(field.value) : field.value;
      // For boxes the gap alone says whether they are kept apart.
      const implied = field.id === "gap" && !value ? { spacing: undefined } : {};
      setKeys({ [field.id]: field.value === "" ? undefined : value, ...implied });
    };
  }
  SWITCHES.forEach(
    (field) => (field.onchange = () => setKeys({ [field.id]: field.checked || undefined })),
  );
  for (const key of FIT_SWITCHES) {
    input(`fit-${key}`).onchange = () =>
      setKeys({ fit: { ...fit(), [key]: input(`fit-${key}`).checked } });
  }
  select("wrap").onchange = () => edit({ wrap: select("wrap").value || undefined });
  select("time-limit").onchange = () =>
    update({ timeLimit: Number(select("time-limit").value) || null });
  input("unique").onchange = () => update({ unique: input("unique").checked });
  watch(() => {
    const { keys, wrap } = puzzle();
    FIELDS.forEach((field) => show(field, keys[field.id]));
    SWITCHES.forEach((field) => (field.checked = keys[field.id] === true));
    FIT_SWITCHES.forEach((key) => (input(`fit-${key}`).checked = fit()?.[key] === true));
    // A rule that is set stays in view under every question, so that it can be lifted.
    for (const [id, value] of Object.entries({
      spacing: keys.spacing,
      symmetry: keys.symmetry,
      wrap,
    })) {
      element(id).parentElement?.classList.toggle("set", value !== undefined);
    }
    element("piece-card").hidden = keys.sheet_shape !== undefined;
    show(select("wrap"), wrap);
    show(select("time-limit"), state.timeLimit);
    input("unique").checked = state.unique;
  });
}
