// @ts-check
// Builds elements. Strings always become text nodes, so that people's words never become markup.

const SVG = "http://www.w3.org/2000/svg";

/** @typedef {Record<string, any>} Attributes */

/**
 * `h("p", { class: "label", onclick }, "text", child, [children])`; null and false are left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {unknown[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return fill(set(document.createElement(tag), attributes), children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {unknown[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(set(document.createElementNS(SVG, tag), attributes), children);
}

/**
 * @param {unknown} label
 * @param {((event: any) => unknown) | null} [onclick]
 * @param {Attributes} attributes
 */
export function button(label, onclick, attributes = {}) {
  const classes = `button ${attributes.class || ""}`.trim();
  return h("button", { type: "button", onclick, ...attributes, class: classes }, label);
}

export const stack = (/** @type {unknown[]} */ ...parts) => h("div", { class: "stack" }, parts);

/** @type {(columns: number, ...keys: unknown[]) => HTMLDivElement} */
export const keyGrid = (columns, ...keys) =>
  h("div", { class: "keys", style: { "--columns": columns } }, keys);

/**
 * An element that the page's template has.
 * @param {string} id
 */
export const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * A figure as large as the nearest CSS container allows.
 * @param {string} text
 */
export function fitted(text) {
  return h("span", { class: "figure fitted", style: { "--length": text.length } }, text);
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) Object.assign(element, { [name]: value });
    else if (name === "style") setStyle(element, value);
    else if (name.startsWith("aria-") && value != null) element.setAttribute(name, value);
    else if (value == null || value === false) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : value);
  }
  return element;
}

/**
 * The content security policy forbids a style attribute, but not this.
 * @type {(element: any, properties: Attributes) => void}
 */
function setStyle(element, properties) {
  for (const [name, value] of Object.entries(properties)) element.style.setProperty(name, value);
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {any[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((it) => it != null && it !== false));
  return element;
}

/**
 * Wraps `draw` to run only when its arguments change, which spares animations and fingers.
 * @template {any[]} Values
 * @param {(...values: Values) => unknown} draw
 * @returns {(...values: Values) => void}
 */
export function whenChanged(draw) {
  let drawn = "";
  return (...values) => {
    const key = JSON.stringify(values);
    if (key === drawn) return;
    drawn = key;
    draw(...values);
  };
}

/** @type {WeakMap<Element, number>} */
const settleTimers = new WeakMap();

/**
 * The table has changed what the keys in `element` mean, so for a moment they refuse a tap.
 * @param {Element} element
 * @param {number} durationMs
 */
export function settle(element, durationMs) {
  clearTimeout(settleTimers.get(element));
  element.classList.add("settling");
  const wake = () => element.classList.remove("settling");
  settleTimers.set(element, setTimeout(wake, durationMs));
}

export const pause = (/** @type {number} */ ms) => new Promise((wake) => setTimeout(wake, ms));

/**
 * Looks now, and again after each pause, for as long as `element` is on the page.
 * @type {(element: Element, pauseMs: number, look: () => Promise<unknown>) => Promise<void>}
 */
export async function whileShown(element, pauseMs, look) {
  do {
    await look();
    await pause(pauseMs);
  } while (element.isConnected);
}
