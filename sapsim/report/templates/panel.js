// One team's panel, and the scatter chart's pointer.

// Each row is a team, its figure, and any remarks on that figure.
function teamTable(heading, rows, current) {
  const head = make("tr", {}, make("th", {}, "Team"), make("th", { class: "n" }, heading));
  const body = rows.map(([team, figure, ...remarks]) =>
    make("tr", team === current ? { class: "current" } : {},
      make("td", { class: "beside" }, showTeam(team)),
      make("td", { class: "n", "data-label": heading }, figure,
        ...[...remarks, `rank ${number(team.rank)}`].map((remark) => make("small", {}, remark)))));
  return make("table", { class: "stack" }, make("thead", {}, head), make("tbody", {}, ...body));
}

const block = (id, title, ...content) => make("div", { id }, make("h3", {}, title), ...content);
const note = (text) => make("p", { class: "note" }, text);
const columns = (...blocks) => make("div", { class: "columns" }, ...blocks);

function unpackRival(packed) {
  const [index, win = "100%", loss = "0%"] = [packed].flat();
  return [TEAMS[index], win, ...(loss === "0%" ? [] : [`loses ${loss}`])];
}

function rivals(packed, heading, winner, none) {
  if (!packed.length) return [note(none)];
  const key = `The large figure is how often ${winner} wins. The small ones are how often it loses, `
    + "if it ever does, and the listed team's rank. The other battles are draws.";
  return [teamTable(heading, packed.map(unpackRival)), note(key)];
}

function orders(team) {
  // Gaps are a matter of order too.
  const carried = (other) => CARRIED[other.carried].dataset.text.replace(/\bback\]|\W/g, "");
  const key = (other) => `${[...other.pets].sort()} ${carried(other)}`;
  const own = key(team);
  const same = TEAMS.filter((other) => other.pets.includes(team.pets[0]) && key(other) === own);
  return same.length > 1
    ? teamTable("Win rate", same.map((other) => [other, percent(other.win)]), team)
    : note("These pets, with these stats, have no other order.");
}

function recipe(team) {
  if (!team.recipe.length) return note("No recipe: the solver has not covered this team.");
  const steps = team.recipe.map((step) => make("li", {}, sentence(DATA.actions[step])));
  return make("div", {}, make("ol", {}, ...steps), note("Stats are attack/health."));
}

function figures(team) {
  const figure = (value, label) => make("div", {}, make("dt", {}, label), make("dd", {}, value));
  const list = make("dl", { class: "figures" });
  if (team.chance !== null) list.append(figure(rarePercent(team.chance), "build chance"));
  if (team.margin !== null) {
    const [win, draw, loss] = team.versus.map(percent);
    list.append(
      figure(team.share ? rarePercent(team.share) : "None", "of best play's games end on it"),
      figure(win, `win against best play, with ${draw} draw and ${loss} loss`));
  }
  return list;
}

function commands(team) {
  const [rival] = unpackRival(team.counters[0] ?? 0);
  return [
    make("pre", {}, `sapsim team "${team.text}" ${DATA.options}`),
    note("To watch it fight, blow by blow:"),
    make("pre", {}, `sapsim battle "${team.text}" "${rival.text}" ${DATA.options} --replay`),
  ];
}

function openPanel(team) {
  byId("panel-title").textContent = `Rank ${number(team.rank)} of ${number(TEAMS.length)}`;
  const portrait = make("div", {},
    make("div", { class: "large" }, showTeam(team)),
    showOdds([team.win, team.draw, team.loss]),
    figures(team));
  byId("panel-body").replaceChildren(
    columns(portrait, block("recipe", "Likeliest recipe", recipe(team))),
    columns(
      block("counters", "Best counters",
        ...rivals(team.counters, "Beats it", "the counter", "No ranked team has the edge over it.")),
      block("prey", "Best prey",
        ...rivals(team.prey, "It wins", "this team", "It has the edge over no ranked team."))),
    columns(
      block("orders", "Its other orders", orders(team)),
      block("commands", "On the command line", ...commands(team))));
  if (!byId("panel").open) byId("panel").showModal();
  byId("panel").scrollTop = 0;
}

function followPointer(figure) {
  const svg = figure.querySelector("svg");
  const [left, right] = JSON.parse(figure.dataset.chances).map(Math.log);
  const [bottom, top] = JSON.parse(figure.dataset.wins);
  const ring = document.createElementNS(svg.namespaceURI, "circle");
  ring.setAttribute("class", "ring");
  svg.append(ring);
  let dots;
  let held = false;
  const point = (event) => {
    const box = svg.querySelector(".plot").getBBox();
    dots ??= TEAMS.filter((team) => team.chance).map((team) => ({
      team,
      x: box.x + (box.width * (Math.log(team.chance) - left)) / (right - left),
      y: box.y + (box.height * (top - team.win)) / (top - bottom),
    }));
    const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
    const distance = (dot) => Math.hypot(dot.x - at.x, dot.y - at.y);
    const { team, x, y } = dots.reduce((a, b) => (distance(b) < distance(a) ? b : a));
    for (const [name, value] of Object.entries({ cx: x, cy: y, r: 5 })) ring.setAttribute(name, value);
    figure.querySelector("figcaption").replaceChildren(showTeam(team),
      `${percent(team.win)} win, ${rarePercent(team.chance)} build chance`);
  };
  // A click holds the dot, so that the pointer can travel to the team below the chart.
  svg.onpointermove = (event) => { if (!held) point(event); };
  svg.onclick = (event) => { point(event); held = true; };
  svg.onpointerenter = () => { held = false; };
}

if (byId("scatter")) followPointer(byId("scatter"));
