// The leaderboard: filters, sorting and pages.

const PAGE_SIZE = 15;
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

function filterBoard() {
  const [query, species, size, perk, key, order] =
    ["search", "pet", "size", "perk", "sort", "order"].map((id) => byId(id).value);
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
  showPage(1);
}

function turnPage(by) {
  showPage(Number(byId("page").value) + by);
  if (byId("board").getBoundingClientRect().top < 0) byId("board").scrollIntoView();
}

for (const head of HEADS) {
  head.onclick = () => {
    byId("order").value = head.getAttribute("aria-sort") === "descending" ? "1" : "-1";
    byId("sort").value = head.dataset.key;
    filterBoard();
  };
}
byId("filters").oninput = filterBoard;
byId("filters").onsubmit = (event) => event.preventDefault();
byId("clear").onclick = () => { byId("filters").reset(); filterBoard(); };
byId("previous").onclick = () => turnPage(-1);
byId("next").onclick = () => turnPage(1);
byId("page").onchange = () => turnPage(0);
// Not before `pageshow`: a browser that comes back to the page restores the controls first.
addEventListener("pageshow", filterBoard);
filterBoard();
