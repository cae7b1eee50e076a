// A roll or a turn's end with the player's own order and freezes. The address spells it "own roll 0.2 1.0.2".

import { $, $$, el, fill } from "./dom.js";
import { titled } from "./figures.js";

const LABELS = { roll: "Roll", end: "End the turn" };
const numbers = (text) => (text === "-" ? [] : text.split(".").map(Number));

/** What the server is asked, or null if this is an advised move. */
export function readOwnMove(move = "") {
  const [, verb, frozen, order] = move.match(/^own (roll|end) ([\d.]+|-) ([\d.]+|-)$/) ?? [];
  return verb ? { verb, frozen: numbers(frozen), order: numbers(order) } : null;
}

export function drawOwnMove({ here, own_verbs: verbs }, offerTile, play) {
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
    return offerTile({ ...offer, detail: offer.detail.replace(/(, )?frozen/, "") }, "button", { onclick, "aria-pressed": frozen[n] });
  });
  const buttons = verbs.map((verb) => {
    const onclick = () => {
      const lists = [frozen.flatMap((is, n) => (is ? [n] : [])), order].map((list) => list.join(".") || "-");
      play(`own ${verb} ${lists.join(" ")}`, `${LABELS[verb]} your own way`);
    };
    return el("button.button", { onclick, "data-own": verb }, LABELS[verb]);
  });
  $("#own").hidden = !verbs.length;
  drawOrder();
  fill($("#own-offers"), offers);
  fill($("#own-verbs"), buttons);
}
