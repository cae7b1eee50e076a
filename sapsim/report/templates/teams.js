// The teams, unpacked from what explorer.py packs, and the helpers that the other scripts share.
// Text reaches the page only through text nodes, never as HTML.

const byId = (id) => document.getElementById(id);
const DATA = JSON.parse(byId("data").textContent);
const NOISE = 1e-9; // what stored rates may be out by
const PETS = [...byId("pet-parts").content.children];
const CARRIED = [...byId("carried-parts").content.children];

const TEAMS = DATA.teams.map((packed, index) => {
  const [pets, carried, [win, draw, loss], chance, share, versus, recipe, counters, prey] = packed;
  const line = pets.map((pet) => PETS[pet].dataset.text);
  const gaps = (CARRIED[carried].dataset.gaps.match(/\d/g) ?? []).map(Number); // from 0 at the front
  for (const at of gaps) line.splice(at, 0, "_");
  if (gaps[0] === 0) line.shift(); // which the brackets say
  const text = (line.join(", ") || "empty") + CARRIED[carried].dataset.text;
  const margin = versus.length ? versus[0] - versus[2] : null;
  return {
    rank: index + 1, text, pets, gaps, carried, win, draw, loss,
    chance, share, versus, margin, recipe, counters, prey,
  };
});
const TEAM_BY_TEXT = new Map(TEAMS.map((team) => [team.text, team]));

function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

const number = (value) => value.toLocaleString("en-US");

// One decimal, as Python writes it in the rest of the page: an exact half goes to the even digit.
const oneDecimal = (value) => (value % 1 === 0.25 ? value - 0.05 : value).toFixed(1);

function percent(rate) {
  if (rate <= NOISE || rate >= 1 - NOISE) return `${Math.round(100 * rate)}%`;
  if (rate < 0.0005) return "<0.1%";
  return rate >= 0.9995 ? ">99.9%" : `${oneDecimal(100 * rate)}%`;
}

// Most build chances are far below 1%, where one decimal would make them all alike.
function rarePercent(rate) {
  if (rate === 0 || rate >= 0.01) return percent(rate);
  return rate < 1e-6 ? "<0.0001%" : `${Number((100 * rate).toPrecision(2))}%`;
}

function points(margin) {
  const size = oneDecimal(Math.abs(100 * margin));
  return size === "0.0" ? size : (margin > 0 ? "+" : "−") + size;
}

const copyOf = (part) => part.cloneNode(true).childNodes;

function showTeam(team) {
  const href = `#team=${encodeURIComponent(team.text)}`;
  const link = make("a", { class: "team", href, title: team.text });
  link.append(make("span", { class: "front" }, "front"));
  const places = team.pets.map((pet) => [...copyOf(PETS[pet])]);
  for (const at of team.gaps) places.splice(at, 0, [make("span", { class: "gap" }, "empty")]);
  link.append(...places.flat());
  link.append(...copyOf(CARRIED[team.carried]));
  return link;
}

function showOdds(rates) {
  const odds = byId("odds-part").content.firstElementChild.cloneNode(true);
  odds.querySelectorAll("i").forEach((part, index) => { part.style.flex = rates[index]; });
  odds.querySelectorAll("b").forEach((part, index) => { part.textContent = percent(rates[index]); });
  return odds;
}

const sentence = (text) => text[0].toUpperCase() + text.slice(1);
