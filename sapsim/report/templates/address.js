// The address holds what the reader has chosen, so that a reload or a link shows the same:
// `#search=ant&page=2&shop=ant, fish, pig, apple&team=...`. `at` names the section to show.

const KEYS = [...FILTERS, "page", "shop", "team", "at"];
const MOST_PANEL_ENTRIES = 20; // browsers keep about 50 entries, and closing must reach the first
const FREE_WRITES = 30; // in 30 seconds; browsers refuse a page that rewrites its address too often

let chosen = {};
let panelEntries = 0; // how many entries the open panel has added to the history
let afterClosing = null; // while those are being taken back: what to do once they are
let openedBy = null; // a selector for the link that opened the panel, since its list is drawn anew
let writes = [];
let lateWrite;

function readAddress(hash) {
  const state = {};
  for (const part of hash.slice(1).split(new RegExp(`&(?=(?:${KEYS.join("|")})=)`, "i"))) {
    const [[key, value] = []] = new URLSearchParams(part.replaceAll("&", "%26"));
    if (value && KEYS.includes(key.toLowerCase())) state[key.toLowerCase()] = value;
    else if (key && byId(key)) state.at = key;
  }
  return state;
}

function sectionOf(state) {
  if (state.at) return state.at;
  if (state.shop) return "guide";
  return [...FILTERS, "page"].some((key) => state[key]) ? "leaderboard" : undefined;
}

function addressOf(state) {
  const implied = state.at === sectionOf({ ...state, at: "" });
  const keys = KEYS.filter((key) => state[key] && !(key === "at" && implied));
  const pairs = keys.map((key) => `${key}=${encodeURIComponent(state[key])}`);
  const hash = String(keys) === "at" ? state.at : pairs.join("&");
  return location.href.split("#")[0] + (hash && `#${hash}`);
}

function writeAddress(method = "replaceState") {
  clearTimeout(lateWrite);
  history[method]({ ...history.state, panelEntries }, "", addressOf(chosen));
}

// A control has changed. That replaces the address, and adds nothing for Back to go through.
function remember(changes) {
  chosen = { ...chosen, ...changes, team: "", at: "" };
  const at = "shop" in changes ? "guide" : "leaderboard";
  if (sectionOf(chosen)) chosen.at = at;
  tell(at, []);
  writes = [...writes.filter((time) => time > performance.now() - 30000), performance.now()];
  clearTimeout(lateWrite);
  if (writes.length <= FREE_WRITES) writeAddress();
  else lateWrite = setTimeout(writeAddress, 500);
}

function tell(section, faults) {
  const notice = byId(`${section}-notice`);
  notice.replaceChildren(...faults.flatMap((fault) => [fault, " "]).flat());
  notice.hidden = !faults.length;
}

function noSuchTeam(text) {
  const names = termsOf(text).pets.flat().filter(isName).map((word) => word.text).join(", ");
  const fault = `This link names a team that is not ranked under these rules: “${text}”. `;
  if (!names || !TEAMS.some(matcher(names))) return [fault];
  return [fault, make("a", { href: `#search=${encodeURIComponent(names)}` }, "See the teams with these pets.")];
}

// Make the page show `chosen`. Returns the section that says what is wrong with it, if anything is.
function showChosen() {
  const team = chosen.team && findTeam(chosen.team);
  const faults = { leaderboard: setBoard(chosen), guide: setShop(chosen.shop) };
  if (team) openPanel(team);
  else byId("panel").close();
  if (chosen.team && !team) {
    faults.leaderboard.push(noSuchTeam(chosen.team));
    chosen.team = "";
  }
  for (const [section, found] of Object.entries(faults)) tell(section, found);
  return Object.keys(faults).find((section) => faults[section].length);
}

function followAddress() {
  const seen = history.state; // null for an address that was just typed, or linked to
  chosen = readAddress(location.hash);
  const faulty = showChosen();
  panelEntries = seen?.panelEntries ?? (chosen.team ? panelEntries + 1 : 0);
  history.replaceState({ ...seen, panelEntries }, "");
  // The browser itself scrolls back to where the reader left an entry.
  if (faulty || !seen) byId(faulty ?? sectionOf(chosen))?.scrollIntoView();
}

// A link within the page changes only what it names.
function followLink(hash) {
  const link = readAddress(hash);
  writeAddress();
  if (link.search) chosen = { shop: chosen.shop };
  chosen = link.team ? { ...chosen, ...link } : { ...chosen, team: "", ...link, at: sectionOf(link) };
  const full = link.team && panelEntries === MOST_PANEL_ENTRIES;
  if (!full) panelEntries = link.team ? panelEntries + 1 : 0;
  if (addressOf(chosen) !== location.href) writeAddress(full ? "replaceState" : "pushState");
  else if (link.team && !full) panelEntries -= 1;
  showChosen();
  if (!link.team) byId(chosen.at)?.scrollIntoView();
}

addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  if (!byId("panel").open) openedBy = `#${link.parentElement.closest("[id]")?.id} a[href="${CSS.escape(link.getAttribute("href"))}"]`;
  if (afterClosing) afterClosing = () => followLink(link.hash);
  else followLink(link.hash);
});
addEventListener("popstate", () => {
  clearTimeout(lateWrite);
  if (!afterClosing) return followAddress();
  const next = afterClosing;
  afterClosing = null;
  writeAddress();
  return next();
});
byId("panel").onclick = (event) => {
  if (event.target === byId("panel")) byId("panel").close(); // a click on the backdrop
};
// Closing the panel takes back the entries that it added, so that Back then leaves the page.
byId("panel").onclose = () => {
  // The event comes late, by which time another team may have been opened.
  if (byId("panel").open || !chosen.team) return;
  if (openedBy) document.querySelector(openedBy)?.focus({ preventScroll: true });
  const added = panelEntries;
  [chosen.team, panelEntries] = ["", 0];
  if (!added) return writeAddress();
  afterClosing = () => {};
  return history.go(-added);
};
// A team in the page's first address has added no entry.
if (!history.state && readAddress(location.hash).team) panelEntries = -1;
followAddress();
