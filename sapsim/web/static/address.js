// The address holds the position. A tool changes the address, and draws whatever the address says.

export const settings = JSON.parse(document.getElementById("settings").textContent);

let draw;

export function fields(search = location.search) {
  return { ...settings.start, ...Object.fromEntries(new URLSearchParams(search)) };
}

/** Those of the address's fields that are named and are not blank. */
export function fieldsOf(names) {
  const all = fields();
  return Object.fromEntries(names.filter((name) => all[name]).map((name) => [name, all[name]]));
}

export function query(values) {
  // A blank variant is written too, where the server would fill in its own.
  const written = Object.entries(values).filter(([name, value]) => `${value ?? ""}` || settings.start[name]);
  const search = new URLSearchParams(written.map(([name, value]) => [name, value ?? ""]));
  return `?${search}`.replaceAll("%2C", ",").replaceAll("%2F", "/");
}

/** Changes that name the same `edit` make one step of the browser's history, until its field is left. */
export function go(changes, { edit, replace, memory = history.state?.memory } = {}) {
  const address = query({ ...fields(), ...changes });
  const same = replace || address === location.search || (edit && edit === history.state?.edit);
  history[same ? "replaceState" : "pushState"]({ edit, memory }, "", address);
  draw(false);
}

/** For each step that can be undone: the fields `before` it, and whatever else its tool has noted. */
export const trail = () => history.state?.memory ?? [];

/** Like `go`, with a step in the trail. */
export function step(changes, { edit, ...noted } = {}) {
  const isIdle = !noted.words && Object.entries(changes).every(([name, value]) => `${value ?? ""}` === (fields()[name] ?? ""));
  const goesOn = edit && edit === history.state?.edit;
  go(changes, { edit: isIdle && !goesOn ? undefined : edit, memory: isIdle || goesOn ? trail() : [...trail(), { ...noted, before: fields() }] });
}

export function undo(replace = false) {
  const cleared = Object.fromEntries(Object.keys(fields()).map((name) => [name, ""]));
  if (trail().length) go({ ...cleared, ...trail().at(-1).before }, { memory: trail().slice(0, -1), replace });
}

/**
 * `drawer` is told whether the browser has brought the address, as on Back. If a link has brought
 * another position than the tool was left in, that is a step too.
 */
export function follow(drawer) {
  draw = drawer;
  // The memory goes with the position that nav.js keeps, to which another tool's link leads back.
  const [kept, left] = [`${location.pathname} memory`, sessionStorage.getItem(location.pathname)];
  if (!history.state && left !== null) {
    const { memory = [] } = JSON.parse(sessionStorage.getItem(kept)) ?? {};
    history.replaceState({ memory: left === location.search ? memory : [...memory, { ends: true, before: fields(left) }] }, "");
  }
  addEventListener("pagehide", () => sessionStorage.setItem(kept, JSON.stringify({ memory: history.state?.memory })));
  addEventListener("focusout", () => history.state?.edit && history.replaceState({ ...history.state, edit: undefined }, ""));
  addEventListener("popstate", () => {
    for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close(); // it asked of the last position
    draw(true);
  });
  draw(true);
}
