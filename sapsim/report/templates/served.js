// A report that `sapsim serve` shows links back to the tools. Each row of turns keeps its choice.

{
  if (performance.getEntriesByType("navigation")[0]?.serverTiming?.some(({ name }) => name === "sapsim")) {
    for (const [href, textContent] of [["/", "Battle"], ["/shop", "Shop"], ["/review", "Review"], ["/results/", "Results"]]) {
      document.querySelector("nav > div").append(Object.assign(document.createElement("a"), { href, textContent }));
    }
  }
  for (const row of document.querySelectorAll(".turns")) {
    document.getElementById(history.state?.[row.id])?.click();
    row.addEventListener("change", ({ target }) => history.replaceState({ ...history.state, [row.id]: target.id }, ""));
  }
}
