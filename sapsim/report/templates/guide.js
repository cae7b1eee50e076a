// The guide to the opening shop.

const FEW_MOVES = 6;
const SLOTS = [...document.querySelectorAll("#shop select")];
let allMoves = false;

function moveRow(move, cost) {
  const cell = (label, text) => make("td", { class: "n", "data-label": label }, text);
  const size = cost < 0.0005 ? "<0.1" : oneDecimal(100 * cost);
  return make("tr", {},
    make("th", { scope: "row", class: "wide" }, move.name),
    cell("Cost", cost ? size : "best"),
    ...["Win", "Draw", "Loss"].map((label, index) => cell(label, percent(move.odds[index]))));
}

// The key in `DATA.openings` of the shop that the slots show.
function shownShop() {
  const offered = (kind) => SLOTS.filter((slot) => slot.dataset.kind === kind).map((slot) => slot.value);
  return [...offered("pet").sort(), ...offered("food").sort()].join(", ");
}

function advise() {
  const shop = shownShop();
  const [chance, choices] = DATA.openings[shop];
  const moves = choices.map(([action, value, ...odds]) =>
    ({ name: sentence(DATA.actions[action]), value, odds }));
  const [best] = moves;
  const cost = (move) => (best.value - move.value > NOISE ? best.value - move.value : 0);
  const ties = moves.slice(1).filter((move) => !cost(move)).map((move) => move.name.toLowerCase());
  byId("advice").replaceChildren(
    make("h3", {}, `Best move: ${best.name.toLowerCase()}`),
    note(`${ties.length ? `Just as good: ${ties.join("; ")}. ` : ""}This shop is worth `
      + `${points(best.value)} points of win minus loss, and opens ${rarePercent(chance)} of games.`),
    showOdds(best.odds));
  const shown = allMoves ? moves : moves.slice(0, FEW_MOVES);
  byId("moves").tBodies[0].replaceChildren(...shown.map((move) => moveRow(move, cost(move))));
  byId("all-moves").textContent = allMoves ? "Show fewer moves" : `Show all ${moves.length} moves`;
  byId("all-moves").hidden = moves.length <= FEW_MOVES;
  byId("advise").textContent = `sapsim advise --shop "${shop}" ${DATA.options}`;
}

// Set the slots from an address. Returns a sentence if that names no opening shop.
function setShop(text) {
  if (!SLOTS.length) return text ? [`This link names the shop “${text}”, but there is no guide for these rules.`] : [];
  const shop = text && findShop(text);
  if (!shop) byId("shop").reset();
  else if (shop !== shownShop()) shop.split(", ").forEach((item, index) => { SLOTS[index].value = item; });
  advise();
  if (shop || !text) return [];
  return [`This link names a shop that turn 1 cannot open with under these rules: “${text}”. `
    + "The advice below is for another shop. Pick yours from the lists."];
}

if (SLOTS.length) {
  byId("shop").oninput = () => { advise(); remember({ shop: shownShop() }); };
  byId("all-moves").onclick = () => { allMoves = !allMoves; advise(); };
}
