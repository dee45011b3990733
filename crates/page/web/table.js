// A table whose cells are fields. Its rows outlive edits, so that the keyboard's focus does too.

import { element, make, show } from "./dom.js";

/**
 * @template T
 * @typedef {object} Column
 * @property {string} name
 * @property {string} title
 * @property {(item: T, index: number) => unknown} get a field's value, or else the nodes to show
 * @property {(index: number, value: any, field: HTMLInputElement) => void} [set] an empty field gives undefined
 * @property {Partial<HTMLInputElement>} [field] its type and limits
 * @property {Record<string, string>} [options] for a menu
 * @property {string} [hint]
 * @property {boolean} [hidden]
 */

const PAGE = 100;

/** @type {(field: HTMLInputElement | HTMLSelectElement) => unknown} */
function valueOf(field) {
  if (field instanceof HTMLInputElement && field.type === "checkbox") return field.checked;
  if (field.value.trim() === "") return undefined;
  return field.type === "number" ? Number(field.value) : field.value.trim();
}

/** @template T */
export class Table {
  /** @type {{ row: HTMLTableRowElement, item?: T }[]} */
  #rows = [];
  #most = PAGE;
  #layout = "";
  #more = make("button", { className: "more" }, "Show more");
  #body;
  #source;

  /**
   * @param {string} id of the table's body
   * @param {object} source
   * @param {() => T[]} source.items
   * @param {() => Column<T>[]} source.columns
   * @param {(item: T, index: number) => string} source.nameOf
   * @param {() => void} source.add
   * @param {(index: number) => void} source.remove
   * @param {number} [source.least] how many rows must stay
   */
  constructor(id, source) {
    this.#body = element(id);
    this.#source = source;
    this.#body.closest("table")?.after(this.#more);
    this.#more.onclick = () => this.show(this.#most + PAGE);
    this.#body.onkeydown = (event) => this.#onKey(event);
  }

  /** Adds a row, and puts the cursor in it. */
  add() {
    this.#source.add();
    const count = this.#source.items().length;
    this.show(count);
    this.#rows[count - 1].row.querySelector("input")?.select();
    this.#rows[count - 1].row.querySelector("input")?.focus();
  }

  /** @param {number} least rows to show */
  show(least = 0) {
    const [items, all] = [this.#source.items(), this.#source.columns()];
    const columns = all.filter(({ hidden }) => !hidden);
    this.#most = Math.max(this.#most, least);
    const layout = JSON.stringify(columns.map(({ name, title, field }) => [name, title, field]));
    if (layout !== this.#layout) this.#changeColumns(columns, layout);
    this.#rows.splice(items.length).forEach(({ row }) => row.remove());
    items.slice(0, this.#most).forEach((item, index) => {
      const shown = (this.#rows[index] ??= { row: this.#body.appendChild(make("tr")) });
      this.#fill(shown.row, columns, index, shown.item !== item);
      shown.item = item;
      shown.row.classList.toggle("stays", items.length <= (this.#source.least ?? 0));
    });
    this.#more.hidden = items.length <= this.#most;
  }

  /** @type {(columns: Column<T>[], layout: string) => void} */
  #changeColumns(columns, layout) {
    this.#layout = layout;
    const titles = columns.map(({ name, title, hint = "" }) =>
      make(title ? "th" : "td", { className: name, title: hint }, title),
    );
    this.#body.previousElementSibling?.replaceChildren(make("tr", {}, ...titles, make("td")));
    for (const shown of this.#rows) {
      shown.item = undefined;
      const gone = [...shown.row.cells]
        .slice(0, -1)
        .filter((cell) => !columns.some(({ name }) => name === cell.className));
      gone.forEach((cell) => cell.remove());
    }
  }

  /** @type {(row: HTMLTableRowElement, columns: Column<T>[], index: number, isNew: boolean) => void} */
  #fill(row, columns, index, isNew) {
    const item = this.#source.items()[index];
    const name = this.#source.nameOf(item, index);
    if (!row.cells.length) {
      const remove = make("button", { className: "quiet remove" }, "✕");
      // The second click of a double one would land on the next row.
      remove.onclick = ({ detail }) => detail < 2 && this.#source.remove(index);
      row.append(make("td", {}, remove));
    }
    columns.forEach((column, at) => {
      if (row.cells[at].className !== column.name) row.cells[at].before(this.#cell(column, index));
      const [cell, value] = [row.cells[at], column.get(item, index)];
      const field = cell.firstElementChild;
      if (!column.set) {
        const nodes = /** @type {HTMLElement[]} */ (value);
        if (isNew || cell.textContent !== nodes.map((it) => it.textContent).join(""))
          cell.replaceChildren(...nodes);
      } else if (
        isNew &&
        (field instanceof HTMLInputElement || field instanceof HTMLSelectElement)
      ) {
        Object.assign(field, column.field, {
          ariaLabel: `${column.hint ?? column.title}: ${name}`,
        });
        field.setCustomValidity("");
        if (field.type === "checkbox") Object.assign(field, { checked: value });
        else show(field, value);
      }
    });
    const remove = row.querySelector(".remove");
    if (isNew && remove)
      Object.assign(remove, { title: `Remove ${name}`, ariaLabel: `Remove ${name}` });
  }

  /** @type {(column: Column<T>, index: number) => HTMLElement} */
  #cell({ name, options, set }, index) {
    if (!set) return make("td", { className: name });
    const choices = Object.entries(options ?? {}).map(([key, text]) => new Option(text, key));
    const field = options
      ? make("select", { name }, ...choices)
      : make("input", { name, autocomplete: "off" });
    field.onchange = () => {
      field.setCustomValidity("");
      if (field.reportValidity())
        set(index, valueOf(field), /** @type {HTMLInputElement} */ (field));
    };
    return make("td", { className: name }, field);
  }

  /**
   * As in a spreadsheet, Enter and the arrows go down and up a column. Enter on the last row adds one.
   * @param {KeyboardEvent} event
   */
  #onKey(event) {
    const { target: field, key } = event;
    const step = { Enter: 1, ArrowDown: 1, ArrowUp: -1 }[key];
    if (!step || !(field instanceof HTMLInputElement) || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const index = this.#rows.findIndex(({ row }) => row.contains(field)) + step;
    if (index === this.#most) this.show(index + PAGE);
    const next = this.#rows[index]?.row.querySelector(`[name=${field.name}]`);
    if (next instanceof HTMLInputElement) {
      next.focus();
      next.select();
    } else if (key === "Enter") {
      // The field's change must count before the new row is made.
      field.blur();
      if (this.#source.least) field.focus();
      else this.add();
    }
  }
}

/** A whole number from 0. */
export const WHOLE = { type: "number", min: "0", max: "1000000000" };
/** Any number from 0. */
export const DECIMAL = { type: "number", min: "0", step: "any" };
export const TICK = { type: "checkbox" };
