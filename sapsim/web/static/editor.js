// One team's controls. Each edit writes the whole team in the notation, which the server reads.

import { $, $$, el, fill, isShortcut, setOptions } from "./dom.js";
import { brief, sentence, titled } from "./figures.js";
import { openPicker, refreshPicker } from "./picker.js";
import { breakable, emoji } from "./teams.js";

const NOTHING = { pets: [], perks: [], toys: [], levels: [1] };
const NAMING = { copy: ["Copy…", "An ability that it has copied"], swallowed: ["Swallow…", "A pet that it has swallowed"] };
const firstWord = (text) => text.split(" ")[0];

/** A pet without stats gets those of its species and level from the server. */
function petText(pet) {
  const stats = pet.plain ? "" : `${pet.attack}/${pet.health}`;
  return [pet.species, stats, pet.xp && `xp${pet.xp}`, pet.perk, ...pet.marks].filter(Boolean).join(" ");
}

function teamText({ places, extras }) {
  const pets = places.slice(0, places.findLastIndex(Boolean) + 1).map((pet) => (pet ? petText(pet) : "_"));
  return extras.length ? `${pets.join(", ") || "empty"} [${extras.join(", ")}]` : pets.join(", ");
}

/** Leave a field alone while it is typed in. */
function setValue(input, value) {
  if (input !== document.activeElement || input.dataset.typed !== input.value) input.value = value;
}

export class Editor {
  #team;
  #catalogue = NOTHING;
  #dragged = null;

  /** `changed` gets the team's new text, and a name for the field, if one is being typed in. */
  constructor(side, places, changed) {
    Object.assign(this, { side, name: side.toUpperCase(), root: $(`#side-${side}`), changed });
    this.#team = { places: Array(places).fill(null), extras: [] };
    this.notation = $(".notation", this.root);
    this.slots = this.#team.places.map((_, place) => this.#slot(place));
    fill($(".line", this.root), this.slots.map((slot) => slot.root));
    fill($(".pet-marks", this.root), this.slots.map((slot) => slot.marksLabel));

    $(".toy", this.root).onclick = () => {
      const request = { title: `Team ${this.name}'s toy`, choices: () => this.#catalogue.toys, none: "No toy" };
      openPicker(request, (toy) => this.#setExtra(this.#toy()?.name, toy.name));
    };
    $(".toy-level", this.root).onchange = ({ target }) =>
      this.#setExtra(this.#toy().name, `${this.#toy().name} ${target.value}`.trim());
    $(".lost", this.root).onchange = ({ target }) => this.#setExtra("lost", target.checked && "lost");
    for (const input of $$("[data-count]", this.root)) {
      const { count } = input.dataset;
      this.#whenTyped(input, count, (edit) => this.#setExtra(count, +input.value && `${count} ${input.value}`, edit));
    }
    this.#draw();
  }

  setCatalogue(catalogue) {
    this.#catalogue = catalogue.error ? NOTHING : catalogue;
    this.#draw();
    refreshPicker();
  }

  /** What the server has read, or why it could not. The last team that it could read then stays in view. */
  show(team, problem = "") {
    $(".problem", this.root).textContent = brief(problem);
    this.#lock(!team && this.notation.value !== teamText(this.#team));
    this.notation.setAttribute("aria-invalid", Boolean(problem));
    if (!team) return;
    this.#team = team;
    if (this.notation.value && this.notation !== document.activeElement) this.notation.value = team.text;
    this.#draw();
  }

  /** While the tiles show another team than the text, they must not overwrite it. */
  #lock(locked) {
    for (const part of $$(".line, .toy, .toy-level, details", this.root)) part.inert = locked;
  }

  #whenTyped(input, field, apply) {
    input.oninput = () => {
      input.dataset.typed = input.value;
      if (!input.validity.badInput) apply(`${this.side} ${field}`);
    };
    input.onblur = () => this.#draw();
  }

  #commit(edit) {
    this.#draw();
    this.changed((this.notation.value = teamText(this.#team)), edit);
  }

  #entry(section, name) {
    return this.#catalogue[section].find((entry) => entry.name === name);
  }

  #extra(word) {
    return this.#team.extras.find((extra) => firstWord(extra) === word);
  }

  #toy() {
    return this.#catalogue.toys.find((toy) => this.#extra(toy.name));
  }

  #setExtra(word, text, edit) {
    this.#team.extras = [...this.#team.extras.filter((extra) => firstWord(extra) !== word), text].filter(Boolean);
    this.#commit(edit);
  }

  #setPet(place, changes, edit) {
    this.#team.places[place] = changes && { ...this.#team.places[place], ...changes };
    this.#commit(edit);
  }

  #move(from, to, control) {
    const { places } = this.#team;
    if (to < 0 || to >= places.length) return;
    if (places[to]) places.splice(to, 0, ...places.splice(from, 1));
    else [places[from], places[to]] = [null, places[from]];
    this.#commit();
    const button = this.slots[to][control];
    (button.disabled ? this.slots[to].pick : button).focus();
  }

  #pickPet(place, typed) {
    const title = `Team ${this.name}, place ${place + 1}`;
    openPicker({ title, choices: () => this.#catalogue.pets, typed }, ({ name, emoji, attack, health }) => {
      const { xp = 0, perk = "", plain = true } = this.#team.places[place] ?? {};
      const stats = plain ? { attack, health } : {};
      this.#setPet(place, { species: name, emoji, xp, perk, plain, marks: [], ...stats });
    });
  }

  /** A mark that names a species. If the pet has as many as it may, the oldest gives way. */
  #pickNamed(place, word) {
    const { species, marks } = this.#team.places[place];
    const isSuch = (mark) => mark.startsWith(`${word}:`);
    const request = { title: NAMING[word][1], choices: () => this.#catalogue.pets, none: "Nothing" };
    openPicker(request, ({ name }) => {
      const named = name ? [...marks.filter(isSuch), `${word}:${name}`].slice(-this.#entry("pets", species).names[word]) : [];
      this.#setPet(place, { marks: [...marks.filter((mark) => !isSuch(mark)), ...named] });
    });
  }

  #keyOnPet(event, place) {
    const forward = this.side === "a" ? "ArrowRight" : "ArrowLeft";
    const to = event.key === forward ? place - 1 : place + 1;
    if (!isShortcut(event)) return;
    if (/^\p{L}$/u.test(event.key)) this.#pickPet(place, event.key);
    else if (["Delete", "Backspace"].includes(event.key)) this.#setPet(place, null);
    else if (!["ArrowLeft", "ArrowRight"].includes(event.key)) return;
    else if (event.shiftKey && this.#team.places[place]) this.#move(place, to, "pick");
    else this.slots[to]?.pick.focus();
    event.preventDefault();
  }

  #slot(place) {
    const of = (what) => ({ "aria-label": `${this.name}${place + 1} ${what}`, title: sentence(what) });
    const stat = (name, min) => {
      const input = el(`input.${name}`, { type: "number", min, inputMode: "numeric", ...of(name) });
      input.onfocus = () => input.select();
      this.#whenTyped(input, `${place} ${name}`, (edit) => {
        if (input.value) this.#setPet(place, { [name]: input.valueAsNumber, plain: false }, edit);
      });
      return input;
    };
    const [back, forward] = this.side === "a" ? "←→" : "→←";
    const pickPerk = () =>
      openPicker({ title: "A perk or an ailment", choices: () => this.#catalogue.perks, none: "No perk" }, (perk) =>
        this.#setPet(place, { perk: perk.name, marks: this.#team.places[place].marks.filter((mark) => !/^(strength|worn|spare|expires)/.test(mark)) }));
    const slot = {
      pick: el("button.tile", { onclick: () => this.#pickPet(place), onkeydown: (event) => this.#keyOnPet(event, place) }),
      attack: stat("attack", 0),
      health: stat("health", 1),
      xp: el("select", { ...of("level"), onchange: () => this.#setPet(place, { xp: +slot.xp.value }) }),
      perk: el("button.perk", { onclick: pickPerk }),
      naming: Object.entries(NAMING).map(([value, [label]]) =>
        el("button.perk", { value, onclick: () => this.#pickNamed(place, value) }, label)),
      told: el("small"),
      marks: el("input", { placeholder: "such as mana2", autocapitalize: "off", spellcheck: false }),
      forward: el("button", { ...of("move forward"), onclick: () => this.#move(place, place - 1, "forward") }, forward),
      back: el("button", { ...of("move back"), onclick: () => this.#move(place, place + 1, "back") }, back),
      remove: el("button.remove", of("remove"), "✕"),
    };
    slot.remove.onclick = () => {
      this.#setPet(place, null);
      slot.pick.focus();
    };
    this.#whenTyped(slot.marks, `${place} marks`, (edit) =>
      this.#setPet(place, { marks: slot.marks.value.split(/[\s,;|]+/).filter(Boolean) }, edit));
    slot.marksLabel = el("label", {}, el("span"), slot.marks);
    const stats = el("div.stat-fields", {}, el("label", { "data-sign": "⚔\ufe0e" }, slot.attack), el("label", { "data-sign": "♥\ufe0e" }, slot.health));
    const moves = el("div.moves", { "data-repeats": "" }, slot.forward, slot.back);
    slot.fields = el("div.fields", {}, stats, slot.xp, slot.perk, moves, slot.naming, slot.told, slot.remove);

    // The button is no handle, since Firefox lets no button be dragged.
    slot.root = el("div.slot", {}, el("div", { draggable: true }, slot.pick), slot.fields);
    slot.root.firstChild.ondragstart = (event) => {
      if (this.#team.places[place]) this.#dragged = place;
      else event.preventDefault();
    };
    slot.root.ondragend = () => (this.#dragged = null);
    slot.root.ondragover = (event) => void (this.#dragged !== null && event.preventDefault());
    slot.root.ondrop = (event) => {
      event.preventDefault();
      this.#move(this.#dragged, place, "pick");
    };
    return slot;
  }

  #drawSlot(slot, pet, place) {
    const label = `${this.name}${place + 1}`;
    const [species, perk] = [this.#entry("pets", pet?.species), this.#entry("perks", pet?.perk)];
    slot.fields.hidden = slot.marksLabel.hidden = !pet;
    slot.pick.classList.toggle("vacant", !pet);
    slot.pick.title = species?.text ?? "";
    slot.pick.setAttribute("aria-label", pet ? `${label} ${titled(pet.species)}` : `${label} add a pet`);
    // Drawn anew only if it has changed: a click is lost if what was pressed is replaced meanwhile.
    if (slot.shown !== (pet?.species ?? "")) {
      slot.shown = pet?.species ?? "";
      fill(slot.pick, pet ? [emoji(pet.emoji, pet.species), el("b", {}, breakable(titled(pet.species)))] : el("span.plus", {}, "+"));
    }
    if (!pet) return;

    const { levels } = this.#catalogue;
    for (const name of ["attack", "health"]) {
      setValue(slot[name], pet[name]);
      slot[name].max = species?.[`${name}_limit`] ?? "";
    }
    const steps = levels.map((level, xp) => [xp, `L${level}${xp > levels.indexOf(level) ? ` +${xp - levels.indexOf(level)}` : ""}`]);
    setOptions(slot.xp, steps, pet.xp);
    slot.perk.textContent = pet.perk ? `${perk?.emoji ?? ""} ${titled(pet.perk)}` : "Perk";
    slot.perk.title = perk?.text ?? "";
    slot.perk.classList.toggle("unset", !pet.perk);
    slot.perk.setAttribute("aria-label", `${label} perk: ${titled(pet.perk) || "none"}`);
    for (const button of slot.naming) button.hidden = !species?.names[button.value];
    slot.told.textContent = pet.marks.join(" ");
    slot.forward.disabled = place === 0;
    slot.back.disabled = place === this.slots.length - 1;
    slot.marksLabel.firstChild.textContent = `Marks of ${label}, ${titled(pet.species)}`;
    setValue(slot.marks, pet.marks.join(" "));
  }

  #draw() {
    this.slots.forEach((slot, place) => this.#drawSlot(slot, this.#team.places[place], place));
    const [toy, button, level] = [this.#toy(), $(".toy", this.root), $(".toy-level", this.root)];
    button.textContent = toy ? `${toy.emoji} ${titled(toy.name)}` : "No toy";
    button.title = toy?.text ?? "";
    button.hidden = !this.#catalogue.toys.length;
    level.hidden = !toy;
    const levels = [...new Set(this.#catalogue.levels)].map((n) => [n > 1 ? `L${n}` : "", `L${n}`]);
    if (toy) setOptions(level, levels, this.#extra(toy.name).slice(toy.name.length).trim());
    $(".lost", this.root).checked = Boolean(this.#extra("lost"));
    for (const input of $$("[data-count]", this.root)) {
      setValue(input, this.#extra(input.dataset.count)?.split(" ")[1] ?? 0);
    }
  }
}
