// The best orders of one side.

import { fields, go } from "./address.js";
import { Channel } from "./ask.js";
import { $, $$, el, fill } from "./dom.js";
import { percent, sentence, valueWithError } from "./figures.js";
import { smallTeam } from "./teams.js";

const card = $("#orders");
const channel = new Channel("orders");

function close(changes) {
  $(`[data-order="${fields().order}"]`).focus();
  go({ ...changes, order: "" });
}

function row(order, side) {
  const use = el("button", { onclick: () => close({ [side]: order.team.text }), "aria-label": `Use order ${order.rank}` }, "Use");
  const chances = ["win", "draw", "loss"].map((name) => el("td.n", { "data-label": name }, percent(order[name], !order.samples)));
  return el(
    order.own ? "tr.current" : "tr",
    {},
    el("td", { "data-label": "rank" }, order.rank),
    el("td.wide", {}, smallTeam(order.team, side)),
    el("td.n", { "data-label": "value" }, valueWithError(order.value, order.error)),
    chances,
    el("td.n", {}, order.own ? el("span.soft", {}, "present") : use),
  );
}

function summary({ orders, count }) {
  const precision = orders.some((order) => order.samples)
    ? "A value with an error is sampled, and 95 times in 100 it is out by no more."
    : "These figures are exact.";
  return `The present order is ${orders.find((order) => order.own).rank} of ${count}. The value is win minus loss. ${precision}`;
}

/** `battle` is null while there is none to ask about. */
export function drawOrders(battle) {
  const side = fields().order;
  card.hidden = !(battle && ["a", "b"].includes(side));
  if (card.hidden) return channel.cancel();
  if (channel.has({ ...battle, side })) return;
  $("h2", card).textContent = `The best orders for ${side.toUpperCase()}`;
  $(".status", card).textContent = "Trying every order…";
  $("table", card).hidden = true;
  channel.ask({ ...battle, side }, (answer) => {
    $(".status", card).textContent = answer.orders ? summary(answer) : sentence(answer.error ?? answer.waiting);
    $("table", card).hidden = !answer.orders;
    fill($("tbody", card), answer.orders?.map((order) => row(order, side)));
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
