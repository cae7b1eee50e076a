// The Shop tool. The address holds a position and, while luck is being told, the `move` that was
// chosen in it, the `way` in which that went, the new offers `seen` so far, and what the player has
// `corrected` in the position that follows. Before a move, it holds the player's `own` order and freezes.

import { fields, fieldsOf, follow, go, query, settings, step, trail, undo } from "./address.js";
import { Channel } from "./ask.js";
import { $, $$, el, fill, isShortcut, isUndo, say } from "./dom.js";
import { extrasInWords } from "./extras.js";
import { brief, counted, freeRolls, largeOdds, percent, sentence, signed, spaced, split, titled, trophiesWithError, valueWithError } from "./figures.js";
import { key, selectByKeys } from "./keys.js";
import { inOrder, offerTile, slotted, stillOpen, texts, withOffer, withSeen, withTyped } from "./offers.js";
import { drawOutcomes } from "./outcomes.js";
import { drawOwnMove, ownMoveText, readOwnMove } from "./own-move.js";
import { chosenPatch, onPack, showPacks, showPatches } from "./rule-sets.js";
import { matches } from "./search.js";
import { emoji, line } from "./teams.js";

const CHOICES = ["patch", "pack", "variant", "goal"]; // which a new game keeps
const SETTLED = { move: "", way: "", seen: "", corrected: "", own: "" };
const RESULTS = ["win", "draw", "loss"];

const [channel, ownMoves, checks] = ["shop", "own-move", "position"].map((name) => new Channel(name));
const position = () => fieldsOf(settings.position);
const blank = () => Object.fromEntries(settings.position.filter((name) => !CHOICES.includes(name)).map((name) => [name, ""]));
const USUAL = "equilibrium";
const corrections = () => Object.fromEntries(new URLSearchParams(fields().corrected));

/** Of the battle to come, unless it is the usual one. */
function opponent() {
  const { against = "", pack_b = "" } = { ...(!fields().result && fields()), ...corrections() };
  return { against: against.replace(USUAL, ""), pack_b };
}

const seenTeam = () => opponent().against.replace(/^uniform$/i, "");
let advice = null;
let shown = ""; // the question that the card asks, or the position whose moves it lists
let ownMove = null; // the last that the server has played
let checked = null; // the team and the gold, as the server has read them with the corrections
let pending = null; // the outcome whose unknown offers are being asked for

function play(changes, words = "", ends = Boolean(changes.result)) {
  step({ ...SETTLED, ...changes }, { words, ends });
}

function takeBack(replace = false) {
  if (trail().length) undo(replace);
  else if (Object.keys(SETTLED).some((name) => fields()[name])) go(SETTLED, { replace });
}

const restart = (changes) => play({ ...blank(), ...changes }, "", true);

function spelt(outcome, seen = []) {
  const { shop, extras } = withSeen(outcome, seen);
  return { ...outcome.fields, shop: shop || "empty", extras };
}

const corrected = (outcome) => ({ ...outcome, fields: { ...outcome.fields, ...corrections() } });
const reached = (outcome, seen) => spelt(corrected(outcome), seen);

const chooseWay = (outcome, way) => go(outcome.unknown.length ? { way } : { ...SETTLED, ...reached(outcome) });
const isCertain = ({ outcomes }) => outcomes.length === 1 && !outcomes[0].unknown.length;
const choose = (move) => play(isCertain(move) ? reached(move.outcomes[0]) : { move: move.action }, sentence(spaced(move.words)));

function playPlan({ words, plan, whole_plan: { fields: before, action, own } }) {
  play({ ...before, move: own ? ownMoveText(action, ...own) : action }, sentence(spaced([words, ...plan].join(", "))));
}

const worth = ({ value, error }) => (advice.goal === "run" ? trophiesWithError : valueWithError)(value, error);

function drawPosition({ team, gold, fields: { free_rolls: rolls, turn, lives, trophies, extras }, known, places }, slots = []) {
  const standing = `Turn ${turn}, with ${counted(lives || settings.lives, "life", "lives")} and ${counted(trophies || 0, "trophy", "trophies")}`;
  const against = seenTeam() && `against ${seenTeam()}${opponent().pack_b && `, of ${titled(opponent().pack_b)}`}`;
  say($("#standing"), [turn && standing, extras && extrasInWords(extras), against].filter(Boolean).join("; "));
  fill($("#team"), line(team.places, [], team.extras));
  $("#purse").textContent = `${gold} gold${rolls > 0 ? `, ${freeRolls(rolls)}` : ""}`;
  const offers = inOrder({ places }, known.map((offer) => offerTile(offer)), slots);
  fill($("#offers"), offers.length ? offers : el("p.soft", {}, "Nothing more can be bought."));
}

function drawMoves() {
  const isTie = advice.goal === "run" && advice.moves.filter((move) => move.best).length > 1;
  $("#moves").classList.toggle("with-plans", advice.moves.some((move) => move.whole_plan));
  const rows = advice.moves.map((move, index) => {
    const order = move.order?.places.slice(0, move.order.places.findLastIndex(Boolean) + 1)
      .map((pet) => (pet ? titled(pet.species) : "a gap")).join(", ");
    const words = el("span.words", {}, move.emoji.filter(Boolean).map((each) => emoji(each)), " ", sentence(spaced(move.words)), order && el("small", {}, ` as ${order}, front first`));
    const rates = move.chances?.map((chance, n) => el("span", {}, percent(chance, advice.goal !== "run", 1), el("span.unseen", {}, ` ${RESULTS[n]}`), " "));
    const figures = el("span.rates", {}, rates && [split(move.chances), el("span", {}, rates)]);
    const properties = { onclick: () => choose(move), "data-action": move.action };
    const gains = move.gains && el("small.gains", {}, `${signed(move.gains[0], 2)} now, ${signed(move.gains[1], 2)} later`);
    const value = el("span.n", {}, worth(move), " ", gains);
    if (move.best) words.append(" ", el("span.badge", {}, isTie ? "tied for best" : "best"));
    const plan = move.then && el("small.plan", {}, `Then: ${spaced(move.then)}`);
    const onclick = () => playPlan(move);
    const whole = move.whole_plan && el("button.whole-plan", { onclick, "aria-label": `Play the whole plan of: ${spaced(move.words)}` }, "Play plan");
    return el("li", {}, el(move.best ? "button.move.best" : "button.move", properties, key(index), words, " ", value, " ", figures, " ", plan), whole);
  });
  fill($("#moves ol"), rows);
  $("#unit").textContent = advice.goal === "run" ? "Trophies" : "Value";
  $("#measure").textContent = advice.measure;
}

const seenSoFar = () => slotted(pending, (fields().seen ?? "").split(","));

function tell(seen) {
  const { move, result } = fields();
  $("#typed").value = "";
  say($("#draw .problem"), "");
  if (!seen.every(Boolean)) go({ seen: texts(seen.filter(Boolean)).join(",") }, { replace: true });
  else if (move || result) go({ ...SETTLED, ...reached(pending, seen) });
  else play(reached(pending, seen));
}

function openOffers() {
  const offers = stillOpen(pending, seenSoFar());
  return matches([...new Map(offers.map((offer) => [offer.text, offer])).values()], $("#typed").value.split(/[,;]/).at(-1));
}

const add = (offer) => tell(withOffer(pending, seenSoFar(), offer));

function addTyped(text) {
  const { seen, problem } = withTyped(pending, seenSoFar(), text);
  if (problem) say($("#draw .problem"), problem);
  else tell(seen);
}

/** The buttons keep their places as the slots fill, and those that can no longer be are disabled. */
function drawPalette() {
  const open = texts(openOffers());
  const all = [...new Map(pending.unknown.flat().map((offer) => [offer.text, offer])).values()];
  const focused = $$("#palette button").indexOf(document.activeElement);
  const buttons = all.map((offer) => {
    const button = offerTile(offer, "button", { disabled: !open.includes(offer.text), onclick: () => add(offer) });
    button.classList.toggle("marked", Boolean($("#typed").value) && offer.text === open[0]);
    return button;
  });
  fill($("#palette"), buttons);
  if (focused >= 0) (buttons[focused]?.disabled === false ? buttons[focused] : buttons.find((button) => !button.disabled))?.focus();
}

function drawQuestion(isNew) {
  const seen = seenSoFar();
  const slots = seen.map((offer, n) => {
    const onclick = () => tell(seen.with(n, null));
    if (offer) return offerTile(offer, "button", { onclick, "aria-label": `Take back ${titled(offer.name)}` });
    return el("span.tile.vacant", {}, el("span.plus", {}, "?"));
  });
  drawPosition(pending, slots);
  $("#draw-title").textContent = pending.unknown[0][0].option ? "Which options does the game give you?" : isNew ? "What is new in the shop?" : "What is in your shop?";
  drawPalette();
}

function drawFinal(move) {
  const { order, chances, ended, fielded } = move;
  fill($("#final-team"), line(order.places, [], order.extras));
  const odds = chances && largeOdds(chances, chances.map((chance) => percent(chance, advice.goal !== "run", 1)), RESULTS);
  const unit = advice.goal === "run" ? "Expected trophies " : "Value ";
  fill($("#final-odds"), odds, el("p.note", {}, odds ? [unit, worth(move), `, against: ${advice.opponent}.`] : "This is your own order. The Battle tool gives its odds against any team."));
  say($("#frozen"), spaced(move.freezing));
  const buttons = RESULTS.map((result, n) => {
    const onclick = () => play({ ...ended, result }, `A ${result} on turn ${ended.turn ?? 1}`);
    return el("button.outcome", { onclick, "data-result": result }, key(n), sentence(result));
  });
  fill($("#results"), ended && buttons);
  $("#going-on").hidden = !ended;
  $("#to-battle").href = `/${query({ ...fieldsOf(["patch", "pack", "variant", "turn"]), pack_b: fields().pack_b?.trim().replace(/^\w+$/, (name) => name.toLowerCase()), a: fielded, b: seenTeam(), ended: "a" })}`;
}

/** What has been typed in this position stays. */
function setInput(input, value) {
  const isEdited = input.value !== input.defaultValue;
  input.defaultValue = value;
  if (!isEdited) input.value = value;
}

/** The form holds the position that the tiles show, with the offers that have been told so far. */
function fillForm(outcome, seen = []) {
  const values = { ...fields(), ...outcome.fields, shop: withSeen(outcome, seen).shop, ...opponent(), team: outcome.team.places.some(Boolean) ? outcome.fields.team : "" };
  for (const input of $$("#manual input")) setInput(input, input.name === "gold" ? values.gold : values[input.name] || "");
}

function askOwnMove(asked) {
  const question = { ...position(), ...spelt(advice.here), ...asked };
  if (ownMoves.has(question)) return;
  ownMove = null;
  document.body.classList.add("stale");
  ownMoves.ask(question, (answer) => {
    if (answer.waiting || !advice) return;
    document.body.classList.remove("stale");
    if (answer.error) go(SETTLED, { replace: true });
    else ownMove = answer.move;
    say($("#problem"), brief(answer.error));
    drawStage();
  });
}

/** Whether the server has read the outcome with the corrections. One that it cannot read is taken back. */
function isChecked(outcome) {
  const asked = { ...position(), ...outcome.fields, ...corrections(), shop: "empty" };
  asked.extras = asked.extras?.replace(/[^,]*\?[^,]*/, ""); // a choice whose options are still to be told
  const question = Object.fromEntries(Object.entries(asked).filter(([, value]) => value !== "" && value !== undefined));
  if (checks.has(question)) return Boolean(checked);
  checked = null;
  document.body.classList.add("stale");
  checks.ask(question, (answer) => {
    if (answer.waiting || !advice) return;
    if (answer.error) {
      say($("#problem"), brief(answer.error));
      return takeBack(true);
    }
    checked = answer;
    drawStage();
  });
  return false;
}

/** A plan's `end` may freeze other offers than the one that is advised once it is reached. */
const isSame = (one, other = "") => one === other || [one, other].every((each) => /^end\b/.test(each));

/** Show the one card that this stage of a move needs, and put the keyboard on it. */
function drawStage() {
  const own = readOwnMove(fields().move);
  if (own) askOwnMove(own);
  else ownMoves.cancel();
  if (own && !ownMove) return;
  const move = own ? ownMove : advice.moves.find(({ action }) => isSame(action, fields().move));
  const { outcomes } = move ?? advice;
  const outcome = outcomes[outcomes.length === 1 ? 0 : Number.parseInt(fields().way)];
  if (move && isCertain(move)) return go({ ...SETTLED, ...reached(outcome) }, { replace: true });
  const isCorrected = fields().corrected && outcomes.length;
  if (!isCorrected) checks.cancel();
  else if (!isChecked(outcome ?? outcomes[0])) return;
  document.body.classList.remove("stale");
  pending = outcome?.unknown.length ? outcome : null;
  if (pending && isCorrected) pending = { ...corrected(pending), ...checked };
  const stages = { over: advice.over, final: move?.order, draw: pending, luck: outcomes.length, unlisted: move, moves: true };
  const stage = Object.keys(stages).find((name) => stages[name]);
  for (const name in stages) $(`#${name}`).hidden = name !== stage;

  const last = shown;
  shown = JSON.stringify([stage, position()]);
  if (shown !== last) $("#narrow").value = "";
  drawPosition(advice.here);
  $("#over-title").textContent = advice.over;
  if (stage === "unlisted") $("#manual").open = true;
  if (stage === "final") drawFinal(move);
  if (stage === "draw") drawQuestion(move || pending.known.length);
  if (stage === "luck") drawOutcomes(outcomes, advice.here.team.places, chooseWay);
  if (stage === "moves") drawMoves();
  if (stage === "moves") drawOwnMove(advice, fields().own, play);
  fillForm(pending ?? advice.here, pending ? seenSoFar() : []);
  const busy = document.activeElement.matches("select, #manual input, #luck:not([hidden]) input, #draw:not([hidden]) *, #undo:enabled");
  const typing = stage === "draw" && matchMedia("(pointer: fine)").matches; // or a phone's keyboard would rise
  if (!busy) $(typing ? "#typed" : `#${stage}`).focus({ preventScroll: true }); // on no button, which one Enter too many would press
  if (shown !== last && scrollY > $("#play").offsetTop) scrollTo(0, 0);
}

function hear(answer) {
  advice = answer.here ? answer : null;
  document.body.classList.remove("stale");
  say($("#status"), answer.waiting);
  const { command = "" } = answer; // with which the message ends
  const problem = brief(command ? answer.error.slice(0, -command.length) : answer.error);
  const other = command && fields().goal === "battle" && "Or aim for the best run, which needs no results.";
  fill($("#problem"), problem, command && el("pre", {}, command), other);
  $("#problem").hidden = !problem;
  say($("#notice"), answer.notice);
  say($("#by-hand"), answer.by_hand);
  $("#play").hidden = !advice;
  if (problem && !command && (fields().shop || fields().team || fields().against)) $("#manual").open = true;
  if (!advice) return;
  $("#goal").value = advice.goal;
  drawStage();
}

function draw() {
  const all = fields();
  showPatches($("#patch"));
  showPacks($("#pack"), all.pack);
  $("#goal").disabled = Boolean(all.turn > 1 || all.result); // only the run is left to aim for
  $("#goal").value = $("#goal").disabled ? "run" : (all.goal ?? advice?.goal ?? $("#goal option").value);
  $("#undo").disabled = !(trail().length || Object.keys(SETTLED).some((name) => all[name]));
  const told = trail(); // of which this turn's moves are shown
  fill($("#trail"), told.slice(Math.max(told.findLastIndex(({ ends }) => ends), 0)).map(({ words }) => words && el("li", {}, words)));
  if (channel.has(position())) return advice && drawStage();
  $("#manual form").reset();
  for (const input of $$("#manual input")) setInput(input, all[input.name] ?? "");
  if ($("#play").hidden) say($("#status"), "Opening the results…");
  advice = pending = null;
  ownMoves.cancel();
  checks.cancel();
  document.body.classList.add("stale");
  channel.ask(position(), hear);
}

/** While luck is being told, the question stays open, unless the player has typed another shop or turn. */
function submit(inputs) {
  const valuesOf = (some) => Object.fromEntries(some.map(({ name, value }) => [name, value.trim()]));
  const edited = inputs.filter((input) => input.value !== input.defaultValue);
  const ours = edited.filter(({ name }) => !(name in opponent()));
  const { move, result } = fields();
  const tellsOptions = ({ value, defaultValue }) => defaultValue.includes("?") && !value.includes("?");
  const isAnother = ours.some(tellsOptions) || ours.some(({ name }) => ["shop", "turn"].includes(name) || (name === "team" && !move && !result));
  if (isAnother || !advice || ($("#draw").hidden && $("#luck").hidden)) {
    for (const input of inputs) input.defaultValue = input.value;
    return play({ ...valuesOf(inputs), result: "", move: readOwnMove(move) && !ours.length ? move : "" });
  }
  const before = pending ? [] : ours; // the form then holds the position before the move
  const later = valuesOf(edited.filter((input) => !before.includes(input)));
  say($("#problem"), "");
  step({ ...valuesOf(before), corrected: `${new URLSearchParams({ ...corrections(), ...later })}` });
}

// What is on the page belongs to the last position until the next one's advice has come.
$("#play").addEventListener("click", (event) => document.body.classList.contains("stale") && event.stopPropagation(), true);
$("#patch").onchange = ({ target }) => restart({ ...chosenPatch(target), pack_b: "" });
onPack($("#pack"), (pack) => restart({ pack }));
$("#goal").onchange = ({ target: { value } }) => {
  while (fields().move) takeBack(); // the other aim has other moves
  step({ goal: value, own: "" });
};
$("#undo").onclick = () => takeBack();
$("#restart").onclick = $("#again").onclick = () => restart();
$("#manual form").onsubmit = (event) => {
  event.preventDefault();
  document.activeElement.blur();
  submit($$("#manual input"));
};
$("#narrow").oninput = () => advice && drawStage();
$("#narrow").onkeydown = (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault(); // or it would press the button too
  $("#outcomes button")?.focus();
};
$("#typed").oninput = () => {
  say($("#draw .problem"), "");
  if (pending) drawPalette();
};
$("#typed").onkeydown = ({ key, target: { value } }) => {
  if (!pending) return;
  const seen = seenSoFar();
  if (key === "Backspace" && !value && seen.some(Boolean)) tell(seen.with(seen.findLastIndex(Boolean), null));
  if (key === "Enter" && value.trim()) addTyped(value);
};
document.onkeydown = (event) => {
  const isEditing = event.target.matches("input, textarea") && (event.target.id !== "typed" || event.target.value);
  if ($("#new-pack").open || isEditing) return;
  if (isUndo(event)) {
    event.preventDefault();
    if (!event.repeat) takeBack();
  } else if (pending && isShortcut(event) && /^\p{L}$/u.test(event.key)) $("#typed").focus(); // which then gets the letter
  else if (isShortcut(event) && /^\p{L}$/u.test(event.key) && $("#narrow").offsetParent) $("#narrow").focus();
  else selectByKeys(event, $$("#play section:not([hidden]) :is(.move, .outcome):is(button)"));
};
follow(draw);
