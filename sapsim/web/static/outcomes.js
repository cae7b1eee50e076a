// Each way that a move's luck can go, with what sets it apart marked.

import { $, el, fill } from "./dom.js";
import { extrasInWords } from "./extras.js";
import { freeRolls } from "./figures.js";
import { key, MOST_KEYS } from "./keys.js";
import { offerTile } from "./offers.js";
import { matches } from "./search.js";
import { line } from "./teams.js";

/** `before` has the team's places. Typed words narrow a long list. */
export function drawOutcomes(outcomes, before, choose) {
  const varies = (part) => new Set(outcomes.map((outcome) => JSON.stringify(part(outcome)))).size > 1;
  const entries = outcomes.map((outcome, way) => {
    const { team, known, gold } = outcome;
    // The pets keep their places, unless one has left.
    const inPlace = team.places.filter(Boolean).length >= before.filter(Boolean).length;
    const isNew = (pet, n) => !(inPlace ? [before[n]] : before).some((old) => JSON.stringify(old) === JSON.stringify(pet));
    const changed = team.places.flatMap((pet, n) => (isNew(pet, n) && varies((each) => each.team.places[n]) ? [n] : []));
    const onclick = () => choose(outcome, way);
    const parts = [
      varies((each) => each.team) && el("span.side.a", {}, line(team.places, changed, team.extras)),
      varies((each) => each.known) && el("span.line", {}, known.map((offer) => offerTile(offer))),
      varies((each) => each.fields.extras) && el("span", {}, extrasInWords(outcome.fields.extras) || "nothing more"),
      varies((each) => each.gold) && el("b", {}, `${gold} gold`),
      varies((each) => each.fields.free_rolls) && el("b", {}, " ", freeRolls(outcome.fields.free_rolls)),
    ];
    const button = el("button.outcome", { onclick }, el("span", {}, parts));
    return { button, name: "", words: button.textContent.replaceAll("\u00ad", "") };
  });
  $("#narrow").hidden = outcomes.length <= MOST_KEYS;
  const found = matches(entries, $("#narrow").value, ({ words }) => words).map(({ button }) => button);
  found.forEach((button, index) => button.prepend(key(index)));
  fill($("#outcomes"), found.length ? found : el("p.soft", {}, "No outcome has all of those words. Check them, or use “Type a position” below."));
}
