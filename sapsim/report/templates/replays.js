// The tables of what wins. PETS and PACKS hold the rows of pets.parquet and packs.parquet.
const pets = PETS.map(([pack, turn, pet, teams, field, score, error, shareError]) =>
  ({ pack, turn, pet, teams, field, score, error, shareError }));
const packs = PACKS.map(([turn, pack, other, score, error]) => ({ turn: turn ?? "all", pack, other, score, error }));

const byId = (id) => document.getElementById(id);
const title = (word) => word.replaceAll("-", " ").replace(/\b\w/g, (letter) => letter.toUpperCase());
const different = (values) => [...new Set(values)].sort((a, b) => String(a).localeCompare(b, "en", { numeric: true }));
const address = new URLSearchParams(location.search);

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function points(score) {
  const whole = Math.sign(score) * Math.round(100 * Math.abs(score));
  return whole > 0 ? `+${whole}` : String(whole).replace("-", "−");
}

const margin = (row) => `±\u00a0${Math.max(Math.round(100 * row.error), 1)}`;

const shareCell = (row) => element("td", "n", `${(100 * row.teams / row.field).toFixed(1)}% `,
  element("span", "soft", `±\u00a0${Math.max(100 * row.shareError, 0.1).toFixed(1)}`));

function scoreCell(row, errorTag) {
  if (row?.score == null) return element("td", "n soft", "–");
  const cell = element("td", `n shaded${row.score < 0 ? " below" : ""}`, points(row.score), " ", element(errorTag, "", margin(row)));
  cell.style.setProperty("--size", Math.abs(row.score));
  return cell;
}

// Give a menu its choices. It keeps its own if it can, or else takes the address's or the usual one.
function offer(id, values, usual) {
  const menu = byId(id), texts = values.map(String);
  const wanted = [menu.value, address.get(id), String(usual)].find((text) => texts.includes(text));
  menu.replaceChildren(...texts.map((text) => new Option(title(text), text)));
  menu.value = wanted ?? texts[0];
  return menu.value;
}

function showPets() {
  const pack = offer("pack", different(pets.map((row) => row.pack)), pets[0]?.pack);
  const ofPack = pets.filter((row) => row.pack === pack);
  const turn = Number(offer("turn", different(ofPack.map((row) => row.turn))));
  const rows = ofPack.filter((row) => row.turn === turn);
  if (byId("order").value === "score") rows.sort((a, b) => (b.score ?? -2) - (a.score ?? -2));
  const whole = packs.find((row) => row.pack === pack && row.turn === turn && row.other === "all");
  const count = rows[0]?.field ?? 0;
  byId("field").textContent = `${title(pack)} has ${count.toLocaleString("en")} team${count === 1 ? "" : "s"} on turn ${turn}` +
    (whole ? `, with a score of ${points(whole.score)}\u00a0${margin(whole)}.` : ", which is too few for a score.");
  byId("pets").tBodies[0].replaceChildren(...rows.map((row) => element(
    "tr", "", element("th", "", title(row.pet)), element("td", "n", row.teams.toLocaleString("en")),
    shareCell(row), scoreCell(row, "span"),
  )));
}

function showPacks() {
  const turns = different(packs.map((row) => row.turn)).filter((turn) => turn !== "all");
  const turn = offer("packs-turn", ["all", ...turns]);
  const rows = packs.filter((row) => String(row.turn) === turn);
  const names = rows.filter((row) => row.other === "all").sort((a, b) => b.score - a.score).map((row) => row.pack);
  const heads = ["Whole field", ...names].map((name) => element("th", "n", title(name)));
  const cells = (pack) => ["all", ...names].map((other) => scoreCell(rows.find((row) => row.pack === pack && row.other === other), "small"));
  const lines = names.map((pack) => element("tr", "", element("th", "", title(pack)), ...cells(pack)));
  byId("packs").replaceChildren(...(names.length
    ? [element("thead", "", element("tr", "", element("th", "", "Pack"), ...heads)), element("tbody", "", ...lines)]
    : [element("caption", "soft", "There are too few games for a score.")]));
}

if (address.get("order") === "score") byId("order").value = "score";
showPets();
showPacks();
byId("wins").addEventListener("change", () => {
  showPets();
  showPacks();
  for (const menu of byId("wins").querySelectorAll("select")) address.set(menu.id, menu.value);
  history.replaceState(null, "", `?${address}#wins`);
});
