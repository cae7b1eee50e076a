// The menus of patches and packs. A variant is listed with the patches.

import { fields, fieldsOf, settings } from "./address.js";
import { post } from "./ask.js";
import { $, say, setOptions } from "./dom.js";
import { sentence, titled } from "./figures.js";

const NEW_PACK = "?";

const keyOf = ({ patch, variant }) => (variant ? `${patch}, ${variant}` : patch);
const packsOf = (key) => settings.ruleSets.filter((set) => keyOf(set) === key).map((set) => set.pack);
const isListed = (pack) => pack?.startsWith("{"); // a weekly or custom pack goes by its JSON
const label = (pack) => titled(isListed(pack) ? (pack.match(/"Title":"([^"]*)"/)?.[1] ?? "custom") : pack);

export function showPatches(select) {
  const keys = [...new Set(settings.ruleSets.map(keyOf))];
  setOptions(select, keys.map((key) => [key, key]), keyOf(fields()));
}

export function showPacks(select, pack) {
  const all = fields();
  const packs = new Set([...packsOf(keyOf(all)), ...[all.pack, all.pack_b].filter(isListed)]);
  setOptions(select, [...[...packs].map((name) => [name, label(name)]), [NEW_PACK, "Weekly or custom…"]], pack);
  select.dataset.pack = pack;
}

function askForPack(take) {
  const dialog = $("#new-pack");
  const read = async (text) => {
    const answer = await post("pack", { ...fieldsOf(["patch", "pack"]), text });
    say($(".problem", dialog), sentence(answer.error));
    if (answer.error || !dialog.open) return;
    dialog.close();
    take(answer.pack);
  };
  $("textarea", dialog).value = $("input", dialog).value = "";
  say($(".problem", dialog), "");
  $("input", dialog).onchange = async ({ target }) => target.files.length && read(await target.files[0].text());
  $(".button", dialog).onclick = () => read($("textarea", dialog).value);
  dialog.showModal();
}

/** `take` is given the pack that is chosen, once there is one. */
export function onPack(select, take) {
  select.onchange = () => {
    if (select.value !== NEW_PACK) return take(select.value);
    select.value = select.dataset.pack;
    askForPack(take);
  };
}

/** The fields for the patch that is chosen. Each pack stays, if that patch has it. */
export function chosenPatch(select) {
  const { patch, variant, pack } = settings.ruleSets.find((set) => keyOf(set) === select.value);
  const packs = packsOf(select.value);
  const kept = (name) => (packs.includes(name) || (isListed(name) && settings.withListedPacks.includes(patch)) ? name : "");
  return { patch, variant, pack: kept(fields().pack) || pack, pack_b: kept(fields().pack_b) };
}
