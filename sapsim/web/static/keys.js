// A digit or an arrow only selects a button, and Enter presses it. So text that is typed while no
// field has the keyboard presses nothing, even if it holds digits and ends with Enter.

import { el, isShortcut } from "./dom.js";

const PAUSE = 1500; // ms after other text, until which a digit is taken for more of it
let lastText = -Infinity;
let selected = null;

export const MOST_KEYS = 9;
export const key = (index) => el("kbd", { "aria-hidden": true }, index < MOST_KEYS ? index + 1 : "");

export function selectByKeys(event, buttons) {
  if (!isShortcut(event)) return;
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const isFree = buttons.includes(event.target) || !event.target.matches("a, button, summary");
  const next = step && isFree && (buttons[Math.max(buttons.indexOf(event.target) + step, 0)] ?? buttons.at(-1));
  const numbered = /^[1-9]$/.test(event.key) && event.timeStamp - lastText > PAUSE && buttons[event.key - 1];
  if (next || numbered) selected = next || numbered;
  else if (event.key.length > 1) return;
  else {
    lastText = event.timeStamp;
    if (event.target !== selected) return;
    selected = selected.closest("section");
  }
  selected.focus();
  event.preventDefault();
}

// A list that was used with the pointer gives up the keyboard, or the next letter would change it.
let pointed = null;
addEventListener("pointerdown", ({ target }) => (pointed = target.closest("select")), true);
addEventListener("keydown", (event) => {
  if (event.target === pointed && /^\S$/.test(event.key)) pointed.blur(); // it was closed with no change
  if (event.key !== "Escape") pointed = null;
}, true);
addEventListener("change", ({ target }) => target === pointed && target.blur(), true);
