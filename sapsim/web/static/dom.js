// Elements are made here and nowhere else. A string always becomes text, and never markup.

export const $ = (selector, root = document) => root.querySelector(selector);
export const $$ = (selector, root = document) => [...root.querySelectorAll(selector)];

const present = (children) => children.flat(2).filter((child) => child || child === 0);

/** el("button.wide", {onclick}, "Text"). A key with a hyphen, or `role`, is an attribute. */
export function el(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  for (const [key, value] of Object.entries(properties)) {
    if (key.includes("-") || key === "role") element.setAttribute(key, value);
    else element[key] = value;
  }
  element.append(...present(children));
  return element;
}

export const fill = (element, ...children) => element.replaceChildren(...present(children));

/** Show a text, or hide its element if there is none. */
export function say(element, text) {
  element.textContent = text ?? "";
  element.hidden = !text;
}

/** `options` are pairs of a value and its label. A value that they lack is shown as it is. */
export function setOptions(select, options, value) {
  const all = options.some(([known]) => `${known}` === `${value}`) ? options : [...options, [value, value]];
  if (select.dataset.options !== JSON.stringify(all)) {
    select.dataset.options = JSON.stringify(all);
    fill(select, all.map(([known, label]) => el("option", { value: known }, label)));
  }
  select.value = value;
}

export const isUndo = (event) => (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key.toLowerCase() === "z";

/** Whether a key that is pressed is a command to the page, and not text or the browser's own. */
export const isShortcut = (event) =>
  !(event.ctrlKey || event.metaKey || event.altKey || document.activeElement.matches("input, select, textarea"));
