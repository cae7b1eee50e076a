// A move with the player's own order and freezes. The address spells it "own roll 0.2 1.0.2".

import { $, $$, el, fill } from "./dom.js";
import { sentence, spaced, titled } from "./figures.js";

const numbers = (text) => (text === "-" ? [] : text.split(".").map(Number));

/** What the server is asked, or null if this is an advised move. */
export function readOwnMove(move = "") {
  const [, action, frozen, order] = move.match(/^own (.+) ([\d.]+|-) ([\d.]+|-)$/) ?? [];
  return action ? { action, frozen: numbers(frozen), order: numbers(order) } : null;
}

export function drawOwnMove({ here, own_moves: moves }, offerTile, play) {
  const pets = here.team.places.filter(Boolean);
  const order = pets.map((_, n) => n);
  const frozen = here.known.map((offer) => offer.frozen);

  function drawOrder(focused) {
    const rows = order.map((number, place) => {
      const { species, attack, health } = pets[number];
      const onclick = () => {
        order.splice(place - 1, 0, ...order.splice(place, 1));
        drawOrder(Math.max(place - 1, 1));
      };
      const button = el("button", { onclick, disabled: !place, "aria-label": `Move ${titled(species)} forward from place ${place + 1}` }, "↑");
      return el("li", {}, button, ` ${titled(species)} ${attack}/${health}`);
    });
    fill($("#own-order"), rows);
    $$("#own-order button")[focused]?.focus();
  }

  const offers = here.known.map((offer, n) => {
    const onclick = ({ currentTarget }) => currentTarget.setAttribute("aria-pressed", (frozen[n] = !frozen[n]));
    return offerTile({ ...offer, frozen: false }, "button", { onclick, "aria-pressed": frozen[n] });
  });
  const buttons = Object.entries(moves).map(([action, words]) => {
    const label = sentence(spaced(words));
    const onclick = () => {
      const lists = [frozen.flatMap((is, n) => (is ? [n] : [])), order].map((list) => list.join(".") || "-");
      play(`own ${action} ${lists.join(" ")}`, `${label} your own way`);
    };
    return el("button.button", { onclick, "data-own": action }, label);
  });
  $("#own").hidden = !buttons.length;
  drawOrder();
  fill($("#own-offers"), offers);
  fill($("#own-verbs"), buttons);
}
