// `#team=...` opens a team and `#shop=...` a shop, so both can be linked to, and Back works.

function followLink() {
  const link = new URLSearchParams(location.hash.slice(1));
  const team = TEAM_BY_TEXT.get(link.get("team"));
  if (team) openPanel(team);
  else byId("panel").close();
  if (Object.hasOwn(DATA.openings, link.get("shop"))) openShop(link.get("shop"));
}

addEventListener("hashchange", followLink);
byId("panel").onclick = (event) => {
  if (event.target === byId("panel")) byId("panel").close(); // a click on the backdrop
};
byId("panel").onclose = () => {
  // The event comes late, by which time another team may have been opened.
  if (!byId("panel").open && location.hash.startsWith("#team=")) {
    history.replaceState(null, "", location.href.split("#")[0]);
  }
};
followLink();
