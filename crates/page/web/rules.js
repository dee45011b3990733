// The rules that are keys of the puzzle, and the settings of the search.

/** @import { Puzzle } from "./types.js" */
import { element, input, select, show } from "./dom.js";
import { keyItems } from "./other-keys.js";
import { ifAny, usesBoard } from "./puzzle-file.js";
import { edit, isStack, puzzle, state, update, watch } from "./store.js";

/** Each field is named after its key in the puzzle file. */
const FIELDS = [
  ...["maximize", "minimize", "spacing", "symmetry", "sheet_shape", "walls", "cuts"].map(select),
  ...["max_holes", "max_sheets", "gap", "budget", "support"].map(input),
];
const SWITCHES = ["cover", "in_plane"].map(input);
const FIT_SWITCHES = ["square", "exact", "box"];

/** @type {(change: Record<string, unknown>) => void} */
const setKeys = (change) => edit({ keys: { ...puzzle().keys, ...change } });

const fit = () => /** @type {Record<string, unknown> | undefined} */ (puzzle().keys.fit);

/**
 * A rule that is set stays in view under every question and for every kind, so that it can be lifted.
 * @param {Puzzle} puzzle
 */
function markRulesInForce({ keys, wrap, room }) {
  /** @type {Record<string, unknown>} */
  const inForce = {
    ...keys,
    wrap,
    walls: keys.walls || undefined,
    minimize: state.work.command === "tile" ? keys.minimize : undefined,
    spacing: room && keys.gap && keys.spacing === "corner" ? undefined : keys.spacing,
  };
  for (const { id, parentElement } of [...FIELDS, ...SWITCHES, select("wrap")]) {
    parentElement?.classList.toggle("set", inForce[id] !== undefined);
  }
}

/** @param {Puzzle} puzzle */
function showOtherKeys({ keys, groundKeys, room, moreBoards, pins }) {
  const controlled = ["version", "fit", ...[...FIELDS, ...SWITCHES].map(({ id }) => id)];
  const ground = isStack() ? "picture." : "board.";
  const items = [
    ...keyItems(keys, (key) => setKeys({ [key]: undefined }), { except: controlled }),
    ...keyItems(fit(), (key) => setKeys({ fit: { ...fit(), [key]: undefined } }), {
      prefix: "fit.",
      except: [...FIT_SWITCHES, "width"],
    }),
    ...keyItems(groundKeys, (key) => edit({ groundKeys: { ...groundKeys, [key]: undefined } }), {
      prefix: ground,
    }),
    ...(room
      ? keyItems({ pin: ifAny(pins.map(({ piece }) => piece)) }, () => edit({ pins: [] }))
      : keyItems({ boards: moreBoards }, () => edit({ moreBoards: undefined }))),
  ];
  element("other-keys").replaceChildren(...(items.length ? ["Also set:", ...items] : []));
}

export function setUpRules() {
  for (const field of FIELDS) {
    field.onchange = () => {
      if (!field.reportValidity()) return;
      const value =
        field.type === "number"
          ? Number(field.value)
          : field.id === "walls"
            ? field.value === "true"
            : field.value;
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
  input("fit-width").onchange = () =>
    setKeys({ fit: { ...fit(), width: input("fit-width").value.trim() || undefined } });
  select("fit-goal").onchange = () => edit({ fewest: select("fit-goal").value === "fewest" });
  select("wrap").onchange = () => edit({ wrap: select("wrap").value || undefined });
  select("time-limit").onchange = () =>
    update({ timeLimit: Number(select("time-limit").value) || null });
  input("unique").onchange = () => update({ unique: input("unique").checked });
  /** @type {Puzzle | undefined} */
  let tagged;
  watch(() => {
    const { keys, wrap, hasHeight, board } = puzzle();
    FIELDS.forEach((field) => show(field, keys[field.id]));
    SWITCHES.forEach((field) => (field.checked = keys[field.id] === true));
    FIT_SWITCHES.forEach((key) => (input(`fit-${key}`).checked = fit()?.[key] === true));
    markRulesInForce(puzzle());
    element("area").textContent = hasHeight || board.size[2] > 1 ? "Volume" : "Area";
    // New tags would take the keyboard's focus from the old ones.
    if (tagged !== puzzle()) showOtherKeys((tagged = puzzle()));
    element("piece-card").hidden = keys.sheet_shape !== undefined;
    show(input("fit-width"), fit()?.width);
    show(select("fit-goal"), usesBoard(puzzle(), "fit") ? "fewest" : "smallest");
    show(select("wrap"), wrap);
    show(select("time-limit"), state.timeLimit);
    input("unique").checked = state.unique;
  });
}
