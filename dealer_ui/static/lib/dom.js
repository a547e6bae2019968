// Builds elements. Strings always become text nodes, so that people's words never become markup.

const SVG = "http://www.w3.org/2000/svg";

/** `h("p", { class: "label", onclick }, "text", child, [children])`; null and false are left out. */
export function h(tag, attributes = {}, ...children) {
  return fill(set(document.createElement(tag), attributes), children);
}

export function svg(tag, attributes = {}, ...children) {
  return fill(set(document.createElementNS(SVG, tag), attributes), children);
}

export function button(label, onclick, attributes = {}) {
  const classes = `button ${attributes.class ?? ""}`.trim();
  return h("button", { type: "button", onclick, ...attributes, class: classes }, label);
}

/** A figure as large as the nearest CSS container allows. */
export function fitted(text) {
  return h("span", { class: "figure fitted", style: { "--length": text.length } }, text);
}

export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element[name] = value;
    else if (name === "style") setStyle(element, value);
    else if (name.startsWith("aria-") && value != null) element.setAttribute(name, value);
    else if (value == null || value === false) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : value);
  }
  return element;
}

// The content security policy forbids a style attribute, but not this.
function setStyle(element, properties) {
  for (const [name, value] of Object.entries(properties)) element.style.setProperty(name, value);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((it) => it != null && it !== false));
  return element;
}

/** Wraps `draw` to run only when its arguments change, which spares animations and fingers. */
export function whenChanged(draw) {
  let drawn;
  return (...values) => {
    const key = JSON.stringify(values);
    if (key === drawn) return;
    drawn = key;
    draw(...values);
  };
}

const settleTimers = new WeakMap();

/** Makes an element deaf to touch for a moment, so that a double tap acts once. */
export function settle(element, durationMs) {
  clearTimeout(settleTimers.get(element));
  element.classList.add("settling");
  const wake = () => element.classList.remove("settling");
  settleTimers.set(element, setTimeout(wake, durationMs));
}
