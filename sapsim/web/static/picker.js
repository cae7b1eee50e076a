// The dialog in which a pet, a perk or a toy is found and chosen.

import { $, el, fill } from "./dom.js";
import { titled } from "./figures.js";
import { matches } from "./search.js";
import { emoji } from "./teams.js";

const PAGE = 60; // rows are added as the list is scrolled, since a patch has hundreds of pets
const [dialog, search, list] = [$("#picker"), $("#search"), $("#choices")];
let request, found, active, choose;

const kind = (entry) => (entry.tier ? `${entry.token ? "token" : `tier ${entry.tier}`}, ${entry.attack}/${entry.health}` : entry.ailment ? "ailment" : "");

function row(entry, index) {
  const name = el("b", {}, entry.label ?? titled(entry.name));
  const about = el("span", {}, name, " ", el("span.stats", {}, kind(entry)), " ", el("small", {}, entry.text));
  return el("li", { id: `choice-${index}`, role: "option", onclick: () => pick(entry) }, emoji(entry.emoji, entry.name), about);
}

function addRows() {
  const from = list.children.length;
  list.append(...found.slice(from, from + PAGE).map((entry, n) => row(entry, from + n)));
}

function activate(index) {
  list.children[active]?.removeAttribute("aria-selected");
  active = Math.max(0, Math.min(index, found.length - 1));
  if (active >= list.children.length) addRows();
  list.children[active]?.setAttribute("aria-selected", true);
  list.children[active]?.scrollIntoView({ block: "nearest" });
  search.setAttribute("aria-activedescendant", list.children[active]?.id ?? "");
}

function show() {
  const { choices, none } = request;
  const entries = none ? [{ name: "", label: none, emoji: "✕", text: "" }, ...choices()] : choices();
  found = matches(entries, search.value, (entry) => `${titled(entry.name)} ${kind(entry)} ${entry.text}`);
  fill(list);
  $("#no-choice").textContent = found.length ? "" : "Nothing matches.";
  activate(0);
}

function pick(entry) {
  dialog.close();
  choose(entry);
}

/** For when the choices have come only after the dialog was opened. */
export const refreshPicker = () => dialog.open && !found.some((entry) => entry.name) && show();

/** `asked.choices` gives the entries. `asked.none` labels a first one, with a blank name, that stands for no choice. */
export function openPicker(asked, chosen) {
  [request, choose] = [asked, chosen];
  $("#picker-title").textContent = asked.title;
  search.value = asked.typed ?? "";
  dialog.showModal();
  search.focus();
  show();
}

search.oninput = show;
search.onkeydown = (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1, PageDown: 8, PageUp: -8 }[event.key];
  if (step || event.key === "Enter") event.preventDefault();
  if (step) activate(active + step);
  else if (event.key === "Enter" && found.length) pick(found[active]);
};
dialog.onscroll = () => dialog.scrollTop + 2 * dialog.clientHeight > dialog.scrollHeight && addRows();
dialog.onclick = (event) => event.target === dialog && dialog.close();
