// Pets and teams as they are drawn.

import { el } from "./dom.js";
import { spaced, titled } from "./figures.js";

const LEVEL_XP = [0, 2, 5];
const SYLLABLE = /(?<=\w{3}[aeiouy])(?=[^aeiouy][aeiouy]\w{2})|(?<=\w{3}[^aeiouy])(?=[^aeiouyhlr][aeiouy]\w{2})/g;
const MARK_WORDS = [
  [/^temp(.*)/, "$1 for this turn"], [/^used(.*)/, "used $1×"], [/^value(.*)/, "sells for +$1"],
  [/^copy:(.*)/, "copies $1"], [/^swallowed:(.*)/, "swallowed $1"], [/^expires1$/, "perk for this turn"],
  [/^fainted1$/, "fainted last battle"], [/^([a-z]+)(\d+)$/, "$2 $1"],
];

/** What has no emoji gets its first letters, on a colour that follows from its name. */
export function emoji(symbol, name = "") {
  if (symbol || !name) return el("span.emoji", { "aria-hidden": true }, symbol || "🐾");
  const [first, second] = titled(name).split(" ");
  const hue = [...titled(name)].reduce((sum, letter) => (31 * sum + letter.charCodeAt(0)) % 360, 0);
  const letters = el("span.monogram", { "data-letters": first[0] + (second?.[0] ?? first[1] ?? "") });
  letters.style.setProperty("--turn", hue);
  return el("span.emoji", { "aria-hidden": true }, letters);
}

function inWords(mark) {
  const [pattern, words] = MARK_WORDS.find(([each]) => each.test(mark)) ?? [/$/, ""];
  return spaced(mark.replace(pattern, words));
}

function marksOf(pet) {
  const perk = pet.perk && `${pet.perk_emoji}\u00a0${spaced(pet.perk)}`.trim();
  const spare = pet.xp - LEVEL_XP[pet.level - 1];
  const level = spare > 0 ? `L${pet.level} +${spare}` : pet.level > 1 && `L${pet.level}`;
  return [level, perk, ...pet.marks.map(inWords)].filter(Boolean).join(", ");
}

/** A long word gets soft hyphens, so that a narrow place breaks it between syllables. */
export const breakable = (name) => name.replace(/\w{9,}/g, (word) => word.replace(SYLLABLE, "\u00ad"));

/** One place of a line. `picture` is an emoji, and `lines` go beneath the name. */
export function tile(tag, properties, picture, name, ...lines) {
  return el(`${tag}.tile`, properties, emoji(picture, name), " ", el("b", {}, breakable(name)), lines.map((line) => line && [" ", line]));
}

function petTile(pet, marked) {
  if (!pet) return el("span.tile.vacant");
  const stats = el("span.numbers", { title: "attack / health" }, `${pet.attack}/${pet.health}`);
  const marks = marksOf(pet);
  const element = tile("span", {}, pet.emoji, titled(pet.species), stats, marks && el("small", {}, marks), " ");
  element.classList.toggle("marked", marked);
  element.classList.toggle("fainted", pet.health <= 0);
  return element;
}

/** All the places of a team, as the game stands them. It goes into an element of the class `side`. */
export function line(places, marked = [], extras = []) {
  return [
    el("span.line", {}, places.map((pet, place) => petTile(pet, marked.includes(place)))),
    el("span.ends", {}, el("b", { "aria-hidden": true }, "front"), el("span", {}, extras.map(spaced).join(", "))),
  ];
}

/** A team in one row of a table. It faces the way that its side does. */
export function smallTeam(team, side) {
  const last = team.places.findLastIndex(Boolean);
  const pets = team.places.slice(0, last + 1).map((pet) => {
    if (!pet) return el("span.extra", {}, "empty");
    const stats = el("span.stats", {}, el("span", {}, `${pet.attack}/${pet.health}`));
    const marks = marksOf(pet) && el("span.marks", {}, marksOf(pet));
    return el("span.pet", {}, emoji(pet.emoji, pet.species), el("span.about", {}, el("b", {}, breakable(titled(pet.species))), " ", el("span", {}, stats, " ", marks)));
  });
  if (last < 0) return el("span.soft", {}, "no pets");
  return el(`span.team.${side}`, { title: team.text }, el("span.front", {}, "front"), pets);
}
