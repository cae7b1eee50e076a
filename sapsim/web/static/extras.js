// The field `extras` of a position, in the player's words.

import { counted, spaced } from "./figures.js";

const listed = (names) => names.replaceAll(" ", ", ");
const WORDS = [
  [/^toy-turns (\d+)$/, (turns) => `the toy breaks in ${counted(turns, "turn", "turns")}`],
  [/^toy-count (\d+)$/, (count) => `the toy has counted ${count}`],
  [/^next-(gold|rolls) (.*)/, (what, number) => `${what === "gold" ? what : "free rolls"} for the next turn: ${number}`],
  [/^tier-bonus (\d) (.*)/, (tier, stats) => `offers of tier ${tier} have +${stats}`],
  [/^bought (.*) (\d+)$/, (food, times) => `${food} bought ${times}×`],
  [/^(last-food|last-enemies|survivors) (.*)/, (what, names) => `${what}: ${listed(names)}`],
  [/^choose (\w+) (.*?)((?: [a-z]+\d+)*)$/, (what, names, marks) => `choose a ${what}${marks && ` (${listed(marks.trim()).replace(/\d+/g, " $&")})`}: ${listed(names)}`],
];

function inWords(item) {
  const [pattern, words] = WORDS.find(([each]) => each.test(item)) ?? [];
  return pattern ? words(...item.match(pattern).slice(1)) : item;
}

export const extrasInWords = (extras) => spaced(extras.split(", ").map(inWords).join("; "));
