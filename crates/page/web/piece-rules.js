// A piece's zones and bonuses: their fields in its editor, and their words in the list.

/** @import { Piece } from "./types.js" */
import { asBonus, bonusOf, signed } from "./bonus.js";
import { byId, element, make } from "./dom.js";
import { ifAny } from "./puzzle-file.js";
import { puzzle } from "./store.js";
import { zonesOf } from "./zones.js";

export const RULE_KEYS = ["within", "beside", "bonus"];
/** Past this many pieces, only those that have a bonus already keep their field. */
const MOST_FIELDS = 200;

/** @type {(piece: Piece | undefined, key: string) => string[]} */
const labelsOf = (piece, key) => [piece?.keys?.[key] ?? []].flat().map(String);

/**
 * Its rules in a form that is the same whatever their order.
 * @param {Piece} piece
 */
export const rulesOf = (piece) =>
  [labelsOf(piece, "within"), labelsOf(piece, "beside"), bonusOf(piece)].map((it) => it.toSorted());

/** @param {Piece} piece */
export function rulesInWords(piece) {
  const zones = Object.entries({ within: "within", beside: "next to" })
    .filter(([key]) => labelsOf(piece, key).length)
    .map(([key, word]) => `${word} ${labelsOf(piece, key).join(" or ")}`);
  const bonuses = bonusOf(piece).map(([name, bonus]) => `${signed(bonus)} for each ${name}`);
  return [...zones, ...bonuses].join(" · ");
}

/**
 * Fills the fields for the piece at an index, which may be a new one.
 * @param {number} index
 * @returns {(name: string) => Record<string, unknown>} reads its keys back, once it has this name
 */
export function showRules(index) {
  const { pieces, board } = puzzle();
  const piece = pieces.at(index);
  const ticks = Object.entries({ within: [], beside: ["edge"] }).map(([key, always]) => {
    const chosen = labelsOf(piece, key);
    const boxes = [...new Set([...zonesOf(board).keys(), ...chosen, ...always])].map((value) =>
      make("input", { type: "checkbox", value, checked: chosen.includes(value) }),
    );
    element(key).replaceChildren(
      ...boxes.map((box) => make("label", { className: "row" }, box, box.value)),
    );
    element(key)
      .closest("fieldset")
      ?.toggleAttribute("hidden", boxes.length === 0);
    return { key, boxes };
  });

  const bonuses = new Map(bonusOf(piece));
  const names = [...pieces.map(({ name }) => name), ...(piece ? [] : [""])];
  const fields = names.flatMap((name, at) => {
    if (at >= MOST_FIELDS && at !== index && !bonuses.has(name)) return [];
    const value = String(bonuses.get(name) ?? "");
    const field = make("input", {
      type: "number",
      min: "-1000000000",
      max: "1000000000",
      placeholder: "0",
      value,
    });
    const text = at === index ? "Another of itself" : name;
    return [
      {
        name: at === index ? undefined : name,
        field,
        label: make("label", {}, make("span", {}, text), field),
      },
    ];
  });
  element("bonus").replaceChildren(...fields.map(({ label }) => label));
  byId("piece-rules", HTMLDetailsElement).open =
    zonesOf(board).size > 0 || pieces.some(({ keys }) => keys?.bonus);

  return (own) => {
    const zones = ticks.map(({ key, boxes }) => [
      key,
      ifAny(boxes.filter((it) => it.checked).map((it) => it.value)),
    ]);
    const given = fields.filter(({ field }) => Number(field.value));
    const bonus = asBonus(given.map(({ name, field }) => [name ?? own, Number(field.value)]));
    return { ...Object.fromEntries(zones), bonus };
  };
}
