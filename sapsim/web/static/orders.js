// The best orders of one side.

import { fields, go, step } from "./address.js";
import { Channel } from "./ask.js";
import { $, $$, el, fill } from "./dom.js";
import { percent, sentence, titled, valueWithError } from "./figures.js";
import { smallTeam } from "./teams.js";

const card = $("#orders");
const channel = new Channel("orders");

function close(changes) {
  $(`[data-order="${fields().order}"]`).focus();
  (changes ? step : go)({ ...changes, order: "" });
}

// The address's `ended` names the sides whose turn has already ended.
export const hasEnded = (side) => (fields().ended ?? "").includes(side);
const endedWith = (side, ended) => ["a", "b"].filter((each) => (each === side ? ended : hasEnded(each))).join("");

/** "Use" brings the order into the battle, and so the turn's end with it. */
function row(order, index, side, fires) {
  const changes = { [side]: order.fielded, ended: endedWith(side, fires || hasEnded(side)) };
  const use = el("button", { onclick: () => close(changes), "aria-label": `Use order ${index + 1}` }, "Use");
  const chances = ["win", "draw", "loss"].map((name) => el("td.n", { "data-label": name }, percent(order[name], !order.samples)));
  return el(
    order.own ? "tr.current" : "tr",
    {},
    el("td", { "data-label": "rank" }, order.rank),
    el("td.wide", {}, smallTeam(order.team, side)),
    el("td.n", { "data-label": "value" }, valueWithError(order.value, order.error)),
    chances,
    el("td.n", {}, order.own ? el("span.soft", {}, "present ") : null, order.own && !fires ? null : use),
  );
}

function summary({ orders, count, acting }, fires) {
  const end = fires ? `The turn's end fires in each order, for ${acting.map(titled).join(", ")}. ` : "";
  const precision = orders.some((order) => order.samples)
    ? "A value with an error is sampled, and 95 times in 100 it is out by no more."
    : "These figures are exact.";
  const { rank, tied } = orders.find((order) => order.own);
  const tie = tied ? `, level with ${tied} other${tied > 1 ? "s" : ""}` : "";
  return `${end}The present order is ${rank} of ${count}${tie}. The value is win minus loss. ${precision}`;
}

/** `battle` is null while there is none to ask about. */
export function drawOrders(battle) {
  const side = fields().order;
  card.hidden = !(battle && ["a", "b"].includes(side));
  if (card.hidden) return channel.cancel();
  const asked = { ...battle, side, ended: hasEnded(side) };
  $("#ended").checked = asked.ended;
  if (channel.has(asked)) return;
  $("h2", card).textContent = `The best orders for ${side.toUpperCase()}`;
  $(".status", card).textContent = "Trying every order…";
  $("table", card).hidden = true;
  channel.ask(asked, (answer) => {
    const fires = !asked.ended && answer.acting?.length > 0;
    $(".status", card).textContent = answer.orders ? summary(answer, fires) : sentence(answer.error ?? answer.waiting);
    $("table", card).hidden = !answer.orders;
    fill($("tbody", card), answer.orders?.map((order, index) => row(order, index, side, fires)));
    if (document.activeElement === card) card.scrollIntoView({ block: "nearest" });
  });
}

for (const button of $$("[data-order]")) {
  button.onclick = () => {
    go({ order: button.dataset.order, watch: "", seed: "", step: "" });
    card.focus();
  };
}
$(".close", card).onclick = () => close();
$("#ended").onchange = ({ target }) => step({ ended: endedWith(fields().order, target.checked) });
