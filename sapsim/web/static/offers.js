// The offers of an outcome. `seen` has, for each of its unknown ones, the offer that was told, or null.

import { el } from "./dom.js";
import { titled } from "./figures.js";
import { matches } from "./search.js";
import { tile } from "./teams.js";

const detail = ({ stats, details, frozen, linked }) => [stats, ...details, frozen && "frozen", linked && "linked"].filter(Boolean).join(", ");
export const offerTile = (offer, tag = "span", properties = {}) =>
  tile(tag, { title: offer.about, ...properties }, offer.emoji, titled(offer.name), el("span.numbers", {}, detail(offer)), " ");

export const texts = (offers) => offers.map((offer) => offer.text);

/** Something for each known offer of an outcome and for each new one, from left to right. */
export const inOrder = ({ places }, known, fresh) => fresh.reduce((all, each, n) => all.toSpliced(places[n] ?? all.length, 0, each), known);

/** The shop and the extras, with what has been seen of the outcome's unknowns. */
export function withSeen(outcome, seen) {
  const shop = texts(inOrder(outcome, outcome.known, seen).filter((offer) => offer && !offer.option)).join(", ");
  const options = seen.filter((offer) => offer?.option);
  return { shop, extras: options.reduce((text, { name }) => text.replace("?", name), outcome.fields.extras ?? "") };
}

/** What is `seen` once these offers have been told, which may be in any order. */
export function slotted({ unknown }, told) {
  const seen = unknown.map(() => null);
  for (const text of told) {
    const index = unknown.findIndex((offers, n) => !seen[n] && texts(offers).includes(text));
    if (index >= 0) seen[index] = unknown[index].find((offer) => offer.text === text);
  }
  return seen;
}

export const withOffer = (outcome, seen, offer) => slotted(outcome, texts([...seen.filter(Boolean), offer]));

/** What the slots that are left can hold. The pets of one choice differ, and so do its options. */
export function stillOpen({ unknown }, seen) {
  const pairs = unknown.filter(([first]) => first.linked).length / 2;
  const most = ({ option, linked, text }) => (option || text.includes("linked-") ? 1 : linked ? pairs : Infinity);
  const isSpent = (offer) => seen.filter((each) => each?.text === offer.text).length >= most(offer);
  return unknown.filter((_, n) => !seen[n]).flat().filter((offer) => !isSpent(offer));
}

/** Commas part the offers. So do spaces, in a list of bare names. */
function typedParts({ known, unknown }, text) {
  const isName = (part) => matches([...known, ...unknown.flat()], part).length;
  const wordsOf = (part) => part.trim().split(/\s+/);
  return text.split(/[,;]/).filter((part) => part.trim()).flatMap((part) => (!isName(part) && wordsOf(part).every(isName) ? wordsOf(part) : part));
}

/** `{seen}` with the typed names, or `{problem}` unless all of them are possible. */
export function withTyped(outcome, seen, text) {
  const [known, parts] = [[...outcome.known], typedParts(outcome, text)];
  const hasOld = parts.length > seen.filter((offer) => !offer).length;
  for (const part of parts) {
    const [name, [stats = ""]] = [part.replace(/\b(frozen|linked|free|\d+\/\d+)\b/gi, ""), part.match(/\d+\/\d+/) ?? []];
    const fitting = (offers) => matches(offers, name).filter((offer) => !stats || offer.stats === stats);
    const [[first, ...others], [old]] = [stillOpen(outcome, seen), known].map(fitting);
    const fresh = others.find((offer) => offer.name === first.name && offer.frozen && /frozen/i.test(part)) ?? first;
    if (old && (!fresh || hasOld || /frozen/i.test(part))) known.splice(known.indexOf(old), 1);
    else if (fresh) seen = withOffer(outcome, seen, fresh);
    else if (!stats && matches(outcome.unknown.flat(), name).length) return { problem: `This shop has no room left for “${part.trim()}”. Check your list, or use “Type a position” below.` };
    else return { problem: `“${part.trim()}” cannot be new in this shop. Check its spelling, choose one of the tiles, or use “Type a position” below.` };
  }
  return { seen };
}
