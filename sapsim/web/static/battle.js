// The Battle tool: two teams, and the odds that follow each change.

import { fields, fieldsOf, follow, settings, step, trail, undo } from "./address.js";
import { Channel } from "./ask.js";
import { $, el, fill, isUndo, say } from "./dom.js";
import { Editor } from "./editor.js";
import { count, largeOdds, percent, sentence } from "./figures.js";
import { drawOrders, hasEnded } from "./orders.js";
import { drawReplay } from "./replay.js";
import { chosenPatch, onPack, showPacks, showPatches } from "./rule-sets.js";
import { smallTeam } from "./teams.js";

const RESULTS = { win: "A wins", draw: "draw", loss: "B wins" };
const LINK = /:\/\/|[#?&]c=|^\s*(\{|SAPC1:)/;
const REST_MS = 300; // without a change, before the closer look begins
const CLOSED = { order: "", watch: "", seed: "", step: "" };

const [firstLook, closerLook, links] = ["battle", "odds", "link"].map((name) => new Channel(name));
const ruleSet = () => fieldsOf(["patch", "pack", "variant"]);
const battle = () => ({ ...ruleSet(), ...fieldsOf(["a", "b", "pack_b", "turn"]) });
const packOf = (side) => (side === "b" && fields().pack_b) || fields().pack;
const speciesIn = (team = "") => team.split("[")[0].split(",").map((pet) => pet.trim().split(" ")[0]);
let fightable = false;

function change(changes, edit) {
  links.cancel();
  say($("#ignored"), "");
  const hasNewPet = (side) => side in changes && speciesIn(changes[side]).some((each) => each !== "_" && !speciesIn(fields()[side]).includes(each));
  const ended = ["a", "b"].filter((side) => hasEnded(side) && !hasNewPet(side)).join(""); // such a team is in the shop again
  step({ ended, ...changes, ...CLOSED }, { edit });
}

function takeBack() {
  links.cancel();
  say($("#ignored"), "");
  undo();
}

function openLink(editor, link) {
  links.ask({ ...ruleSet(), link }, (answer) => {
    if (answer.error) return editor.show(null, answer.error);
    editor.notation.value = answer.fields[editor.side];
    change({ ...answer.fields, ended: "" });
    say($("#ignored"), answer.ignored.length ? `Not modelled, and so left out: ${answer.ignored.join(", ")}.` : "");
  });
}

const sides = ["a", "b"].map((side) => {
  const editor = new Editor(side, settings.places, (text, edit) => change({ [side]: text }, edit));
  editor.notation.oninput = ({ target: { value } }) =>
    LINK.test(value) ? openLink(editor, value) : change({ [side]: value.slice(0, settings.longest) }, side);
  onPack($(".pack", editor.root), (pack) => change(side === "a" ? { pack, pack_b: packOf("b") } : { pack_b: pack }));
  return { side, editor, catalogues: new Channel("catalogue"), pets: [] };
});

function precision(odds, status) {
  const shares = odds.counted ? " These rules count each outcome once, so these are shares of the outcomes." : "";
  if (odds.exact) return [el("b.badge", {}, "Exact"), shares];
  const error = el("b.badge.sampled", { title: "95 times in 100, a chance is out by no more" }, `±${Math.max(100 * odds.error, 0.01).toFixed(2)} points`);
  return [error, ` Sampled from ${count(odds.samples)} battles.${shares} ${status}`];
}

function drawOdds(odds, status = "") {
  $("#odds").hidden = $("#actions").hidden = $("#endings").hidden = !odds;
  if (!odds) return;
  const chances = Object.keys(RESULTS).map((name) => odds[name]);
  // No sample makes a result certain or impossible.
  const texts = chances.map((chance) => (odds.exact || chance % 1 ? percent(chance) : chance ? "always seen" : "never seen"));
  fill($("#odds"), largeOdds(chances, texts, Object.values(RESULTS)), el("p.note", { id: "precision" }, precision(odds, status)));
  for (const name in RESULTS) $(`[data-result="${name}"]`).disabled = odds.exact && !odds[name];

  const rows = odds.endings.map(({ chance, error, result, survivors, team }) => {
    const reach = error ? el("small", {}, `±${Math.max(100 * error, 0.01).toFixed(2)}`) : null;
    return el(
      "tr",
      {},
      el("td.n", {}, el("b", {}, percent(chance, !error)), " ", reach),
      el("td", {}, el(`span.result.${result}`, {}, sentence(RESULTS[result]))),
      el("td", {}, team ? smallTeam(team, result === "win" ? "a" : "b") : survivors),
    );
  });
  fill($("#endings tbody"), rows);
  say($("#endings .note"), odds.ending_count > rows.length ? `These are ${rows.length} of ${count(odds.ending_count)} endings.` : "");
}

function lookCloser(first) {
  closerLook.ask(battle(), ({ odds, error, waiting }) => drawOdds(odds ?? first, sentence(error ?? waiting)), REST_MS);
}

function hear({ teams = {}, problems = {}, odds, error, waiting, command, calculator, no_link: noLink }) {
  for (const { side, editor } of sides) editor.show(teams[side], problems[side]);
  const { a = "", b = "" } = fields();
  const trouble = error ?? problems.battle;
  const wish = problems.a || problems.b ? "The odds follow once both teams can be read." : "Add pets to both teams to see the odds.";
  say($("#hint"), odds ? "" : sentence(trouble ?? waiting ?? wish));
  $("#hint").classList.toggle("problem", Boolean(trouble));
  $("#example").hidden = Boolean(a.trim() || b.trim() || trouble);
  document.body.classList.remove("stale");
  drawOdds(odds, "Looking closer…");
  if (odds && !odds.exact) lookCloser(odds);

  $("#elsewhere").hidden = !odds;
  $("#command").textContent = command ?? "";
  Object.assign($("#calculator"), { hidden: !calculator, href: calculator ?? "" });
  say($("#no-link"), sentence(noLink));
  fightable = Boolean(odds);
  drawExtras();
}

function drawExtras() {
  drawOrders(fightable ? battle() : null);
  drawReplay(fightable ? battle() : null);
}

function draw(arrived) {
  showPatches($("#patch"));
  $("#undo").disabled = !trail().length;
  if (arrived || document.activeElement !== $("#turn")) $("#turn").value = fields().turn ?? 1;
  for (const each of sides) {
    const { side, editor, catalogues } = each;
    const rules = { ...ruleSet(), pack: packOf(side) };
    showPacks($(".pack", editor.root), rules.pack);
    if (!catalogues.has(rules)) {
      catalogues.ask(rules, (catalogue) => {
        each.pets = catalogue.pets ?? [];
        editor.setCatalogue(catalogue);
      });
    }
    const edited = !firstLook.has(battle()) && document.activeElement !== editor.notation;
    if (arrived || edited) editor.notation.value = fields()[side] ?? "";
  }
  if (arrived || !firstLook.has(battle())) {
    fightable = false;
    closerLook.cancel();
    document.body.classList.add("stale");
    firstLook.ask(battle(), hear);
  }
  drawExtras();
}

$("#patch").onchange = ({ target }) => change(chosenPatch(target));
$("#turn").oninput = ({ target }) => change({ turn: target.value }, "turn");
$("#swap").onclick = () => {
  const ended = (hasEnded("b") ? "a" : "") + (hasEnded("a") ? "b" : "");
  change({ a: fields().b, b: fields().a, pack: packOf("b"), pack_b: packOf("a"), ended });
};
$("#clear").onclick = () => change({ a: "", b: "", turn: "" });
$("#example").onclick = () => {
  const [a, b] = sides.map(({ pets }, seat) => pets.filter((_, n) => n % 2 === seat).slice(0, 3).map((pet) => pet.name).join(", "));
  change({ a, b });
  sides[0].editor.slots[0].pick.focus();
};
$("#undo").onclick = takeBack;
document.addEventListener("keydown", (event) => {
  if (!isUndo(event) || event.target.matches("input, textarea") || $("dialog[open]")) return;
  event.preventDefault();
  if (!event.repeat) takeBack();
});
follow(draw);
