// Finding and making elements. Text only ever goes in as text nodes, never as markup.

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no #${id}`);
  return element;
}

export const element = (/** @type {string} */ id) => byId(id, HTMLElement);
export const button = (/** @type {string} */ id) => byId(id, HTMLButtonElement);
export const input = (/** @type {string} */ id) => byId(id, HTMLInputElement);
export const select = (/** @type {string} */ id) => byId(id, HTMLSelectElement);

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Partial<HTMLElementTagNameMap[K]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function make(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @type {(tag: string, attributes: Record<string, string | number>) => SVGElement} */
export function svg(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([name, value]) => made.setAttribute(name, String(value)));
  return made;
}

/**
 * The radio buttons with this name.
 * @param {string} name
 */
export function radios(name) {
  return [...document.getElementsByName(name)].filter((radio) => radio instanceof HTMLInputElement);
}

/**
 * Shows a value in a field, unless the user is still typing there, or must mend what is there.
 * @param {HTMLInputElement | HTMLSelectElement} field
 * @param {unknown} value
 */
export function show(field, value) {
  const text = String(value ?? "");
  const isUsers = document.activeElement === field || !field.validity.valid;
  if (field.dataset.shown !== text || !isUsers) field.value = text;
  field.dataset.shown = text;
}

let toastTimer = 0;

/**
 * Says something for a while at the foot of the window.
 * @param {string} message
 */
export function toast(message) {
  const box = element("toast");
  box.textContent = message;
  clearTimeout(toastTimer);
  toastTimer = window.setTimeout(() => box.replaceChildren(), 3000 + 50 * message.length);
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));
