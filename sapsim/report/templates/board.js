// The leaderboard: filters, sorting and pages.

const PAGE_SIZE = 15;
const FILTERS = ["search", "pet", "size", "perk", "sort", "order"];
const HEADS = [...document.querySelectorAll("#board th[data-key]")];
const CELLS = {
  win: (rate) => make("span", { class: "bar", style: `--rate:${rate}` }, percent(rate)),
  draw: percent,
  loss: percent,
  chance: rarePercent,
  share: (rate) => (rate ? rarePercent(rate) : "never"),
  margin: points,
};
let listed = TEAMS;
let currentPage = 1;

function boardRow(team) {
  const row = make("tr", {},
    make("td", { class: "n" }, `#${number(team.rank)}`),
    make("td", { class: "wide" }, showTeam(team)));
  for (const head of HEADS) {
    const { key } = head.dataset;
    const kind = key === byId("sort").value ? "n sorted" : "n";
    row.append(make("td", { class: kind, "data-key": key, "data-label": head.textContent },
      team[key] === null ? "–" : CELLS[key](team[key])));
  }
  row.onclick = (event) => {
    if (!event.target.closest("a")) row.querySelector("a").click();
  };
  return row;
}

function showPage(wanted) {
  const pages = Math.max(1, Math.ceil(listed.length / PAGE_SIZE));
  const page = Math.min(Math.max(1, Math.floor(wanted) || 1), pages);
  currentPage = page;
  const first = (page - 1) * PAGE_SIZE;
  const shown = listed.slice(first, first + PAGE_SIZE);
  byId("board").tBodies[0].replaceChildren(...shown.map(boardRow));
  byId("count").textContent = shown.length
    ? `${number(first + 1)}–${number(first + shown.length)} of ${number(listed.length)} teams`
    : "No team matches. Search by pet, stats or perk, such as “ant 2/3, honey”.";
  Object.assign(byId("page"), { value: page, max: pages });
  byId("previous").disabled = page === 1;
  byId("next").disabled = page === pages;
}

function filterBoard(page = 1) {
  const [query, species, size, perk, key, order] = FILTERS.map((id) => byId(id).value);
  const has = (team, field, value) => team.pets.some((pet) => PETS[pet].dataset[field] === value);
  const perkless = (team) => team.pets.every((pet) => !PETS[pet].dataset.perk);
  const matches = matcher(query);
  const exact = TEAM_BY_TEXT.get(query.trim());
  listed = TEAMS
    .filter((team) => (!species || has(team, "species", species))
      && (!size || team.pets.length === Number(size))
      && (!perk || (perk === "-" ? perkless(team) : has(team, "perk", perk)))
      && (team === exact || matches(team)))
    .sort((a, b) => (b === exact) - (a === exact) || order * (a[key] - b[key] || b.rank - a.rank));
  for (const head of HEADS) {
    if (head.dataset.key !== key) head.removeAttribute("aria-sort");
    else head.setAttribute("aria-sort", order < 0 ? "descending" : "ascending");
  }
  byId("clear").hidden = !(query || species || size || perk);
  showPage(page);
}

const usual = (id) => byId(id).options?.[0].value ?? "";

// Set the controls from an address. Returns a sentence for each value that they cannot take.
function setBoard(state) {
  const faults = [];
  for (const id of FILTERS) {
    const { options } = byId(id);
    const wanted = state[id] || usual(id);
    const spelt = [wanted.toLowerCase(), textsOf(wanted).join(" ")];
    const value = options ? [...options].find((option) => spelt.includes(option.value))?.value : wanted;
    if (value === undefined) faults.push(`This link's ${id}, “${wanted}”, is not a choice here, and was left out.`);
    byId(id).value = value ?? usual(id);
  }
  filterBoard(state.page);
  return faults;
}

function rememberBoard() {
  const values = FILTERS.map((id) => [id, byId(id).value === usual(id) ? "" : byId(id).value]);
  remember({ ...Object.fromEntries(values), page: currentPage > 1 ? currentPage : "" });
}

function changeFilters() {
  filterBoard();
  rememberBoard();
}

function turnTo(page) {
  showPage(page);
  rememberBoard();
  if (byId("board").getBoundingClientRect().top < 0) byId("board").scrollIntoView();
}

for (const head of HEADS) {
  head.onclick = () => {
    byId("order").value = head.getAttribute("aria-sort") === "descending" ? "1" : "-1";
    byId("sort").value = head.dataset.key;
    changeFilters();
  };
}
byId("filters").oninput = changeFilters;
byId("filters").onsubmit = (event) => event.preventDefault();
byId("clear").onclick = () => { byId("filters").reset(); changeFilters(); };
byId("previous").onclick = () => turnTo(currentPage - 1);
byId("next").onclick = () => turnTo(currentPage + 1);
byId("page").onchange = () => turnTo(byId("page").value);
