// A move with the player's own freezes and order. The address spells those "0.2 1._.0", with "_" for
// a gap, and the move "own roll 0.2 1._.0".

import { $, $$, el, fill } from "./dom.js";
import { sentence, spaced, titled } from "./figures.js";
import { offerTile } from "./offers.js";

const ARRANGED = /([\d.]+|-) ([\d._]+|-)$/;
const numbers = (text) => (text === "-" ? [] : text.split(".").map((each) => (each === "_" ? null : Number(each))));
const spelt = (...lists) => lists.map((list) => list.map((each) => each ?? "_").join(".") || "-").join(" ");

export const ownMoveText = (action, frozen, order) => `own ${action} ${spelt(frozen, order)}`;

function read(text) {
  const [, frozen, order] = text.match(ARRANGED) ?? [];
  return frozen && { frozen: numbers(frozen), order: numbers(order) };
}

/** What the server is asked, or null if this is an advised move. */
export function readOwnMove(move = "") {
  const [, action] = move.match(/^own (.+) \S+ \S+$/) ?? [];
  return action && read(move) ? { action, ...read(move) } : null;
}

/** `own` is from the address, and `play` changes that. */
export function drawOwnMove({ here, own_moves: moves }, own = "", play) {
  const pets = here.team.places.filter(Boolean);
  const standing = { frozen: here.known.flatMap((offer, n) => (offer.frozen ? [n] : [])), order: here.team.places.map((pet) => (pet ? pets.indexOf(pet) : null)) };
  const fits = (given) => given && `${given.order.toSorted()}` === `${standing.order.toSorted()}` && given.frozen.every((n) => here.known[n]);
  const { frozen, order } = fits(read(own)) ? read(own) : standing;

  function arrange(frozen, order, list, focused) {
    play({ own: spelt(frozen, order) });
    $$(`${list} button`)[focused].focus();
  }

  const rows = order.map((number, place) => {
    const pet = pets[number];
    const onclick = () => arrange(frozen, order.with(place - 1, number).with(place, order[place - 1]), "#own-order", Math.max(place - 1, 1));
    const label = `Move ${pet ? titled(pet.species) : "the gap"} forward from place ${place + 1}`;
    const button = el("button", { onclick, disabled: !place || !pets.length, "aria-label": label }, "↑");
    return el("li", {}, button, pet ? ` ${titled(pet.species)} ${pet.attack}/${pet.health}` : el("span.soft", {}, " a gap"));
  });
  const offers = here.known.map((offer, n) => {
    const onclick = () => arrange(frozen.includes(n) ? frozen.filter((each) => each !== n) : [...frozen, n], order, "#own-offers", n);
    return offerTile({ ...offer, frozen: false }, "button", { onclick, "aria-pressed": frozen.includes(n) });
  });
  const buttons = Object.entries(moves).map(([action, words]) => {
    const label = sentence(spaced(words));
    const onclick = () => play({ move: ownMoveText(action, frozen, order) }, `${label} your own way`);
    return el("button.button", { onclick, "data-own": action }, label);
  });
  $("#own").hidden = !buttons.length;
  if (own) $("#own").open = true;
  fill($("#own-order"), rows);
  fill($("#own-offers"), offers);
  fill($("#own-verbs"), buttons);
}
