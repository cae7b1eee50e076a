// The Shop tool. The address holds a position and, while luck is being told, the `move` that was
// chosen in it, the `way` in which that went, the new offers `seen` so far, and any `rival` who has
// been named for the position that follows. Before a move, it holds the player's `own` order and freezes.

import { fields, fieldsOf, follow, go, query, settings, step, trail, undo } from "./address.js";
import { Channel } from "./ask.js";
import { $, $$, el, fill, isShortcut, isUndo, say } from "./dom.js";
import { brief, largeOdds, percent, sentence, signed, spaced, split, titled, trophiesWithError, valueWithError } from "./figures.js";
import { selectByKeys } from "./keys.js";
import { drawOwnMove, readOwnMove } from "./own-move.js";
import { chosenPatch, onPack, showPacks, showPatches } from "./rule-sets.js";
import { matches } from "./search.js";
import { emoji, line, tile } from "./teams.js";

const CHOICES = ["patch", "pack", "variant", "goal"]; // which a new game keeps
const SETTLED = { move: "", way: "", seen: "", rival: "", own: "" };
const RESULTS = ["win", "draw", "loss"];

const [channel, ownMoves] = [new Channel("shop"), new Channel("own-move")];
const position = () => fieldsOf(settings.position);
const blank = () => Object.fromEntries(settings.position.filter((name) => !CHOICES.includes(name)).map((name) => [name, ""]));
const USUAL = "equilibrium";
/** Of the battle to come, unless it is the usual one. */
const opponent = () => (fields().rival || (fields().result ? "" : fields().against) || "").replace(USUAL, "");
const seenTeam = () => opponent().replace(/^uniform$/i, "");
let advice = null;
let shown = ""; // the question that the card asks, or the position whose moves it lists
let ownMove = null; // the last that the server has played
let pending = null; // the outcome whose unknown offers are being asked for

function play(changes, words = "", ends = Boolean(changes.result)) {
  step({ ...SETTLED, ...changes }, { words, ends });
}

function takeBack() {
  if (trail().length) undo();
  else if (fields().move || fields().seen || fields().own) go(SETTLED);
}

const restart = (changes) => play({ ...blank(), ...changes }, "", true);
const texts = (offers) => offers.map((offer) => offer.text);

/** Something for each known offer of an outcome and for each new one, from left to right. */
const inOrder = ({ places }, known, fresh) => fresh.reduce((all, each, n) => all.toSpliced(places[n] ?? all.length, 0, each), known);

/** The shop and the extras, with what has been seen of the outcome's unknowns. */
function withSeen(outcome, seen) {
  const shop = texts(inOrder(outcome, outcome.known, seen).filter((offer) => offer && !offer.option)).join(", ");
  const options = seen.filter((offer) => offer?.option);
  return { shop, extras: options.reduce((text, { name }) => text.replace("?", name), outcome.fields.extras ?? "") };
}

function reached(outcome, seen = []) {
  const { shop, extras } = withSeen(outcome, seen);
  return { ...outcome.fields, shop: shop || "empty", extras, ...(fields().rival && { against: opponent() }) };
}

const isCertain = ({ outcomes }) => outcomes.length === 1 && !outcomes[0].unknown.length;
const choose = (move) => play(isCertain(move) ? reached(move.outcomes[0]) : { move: move.action }, sentence(spaced(move.words)));

const detail = ({ stats, details, frozen, linked }) => [stats, ...details, frozen && "frozen", linked && "linked"].filter(Boolean).join(", ");
const offerTile = (offer, tag = "span", properties = {}) =>
  tile(tag, { title: offer.about, ...properties }, offer.emoji, titled(offer.name), el("span.numbers", {}, detail(offer)), " ");
const key = (index) => el("kbd", { "aria-hidden": true }, index < 9 ? index + 1 : "");

const counted = (number, one, many) => `${number} ${number === 1 ? one : many}`;
const freeRolls = (number) => counted(number, "free roll", "free rolls");
const worth = ({ value, error }) => (advice.goal === "run" ? trophiesWithError : valueWithError)(value, error);

const withCommas = (extra) => extra.replace(/^(last-enemies|survivors|choose \w+) (.*)/, (_, what, names) => `${what}: ${names.replaceAll(" ", ", ")}`);
const extrasInWords = (extras) => spaced(extras.split(", ").map(withCommas).join("; "));

function drawPosition({ team, gold, fields: { free_rolls: rolls, turn, lives, trophies, extras }, known, places }, slots = []) {
  const standing = `Turn ${turn}, with ${counted(lives, "life", "lives")} and ${counted(trophies, "trophy", "trophies")}`;
  const against = seenTeam() && `against ${seenTeam()}${fields().pack_b ? `, of ${titled(fields().pack_b)}` : ""}`;
  say($("#standing"), turn && [standing, extras && extrasInWords(extras), against].filter(Boolean).join("; "));
  fill($("#team"), line(team.places, [], team.extras));
  $("#purse").textContent = `${gold} gold${rolls ? `, ${freeRolls(rolls)}` : ""}`;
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
    const onclick = () => play(move.whole_plan, sentence(spaced([move.words, ...move.plan].join(", "))));
    const whole = move.whole_plan && el("button.whole-plan", { onclick, "aria-label": `Play the whole plan of: ${spaced(move.words)}` }, "Play plan");
    return el("li", {}, el(move.best ? "button.move.best" : "button.move", properties, key(index), words, " ", value, " ", figures, " ", plan), whole);
  });
  fill($("#moves ol"), rows);
  $("#unit").textContent = advice.goal === "run" ? "Trophies" : "Value";
  $("#measure").textContent = advice.measure;
}

/** Each way that the move can go, with what sets it apart marked. */
function drawOutcomes(outcomes) {
  const varies = (part) => new Set(outcomes.map((outcome) => JSON.stringify(part(outcome)))).size > 1;
  const buttons = outcomes.map((outcome, way) => {
    const { team, known, unknown, gold } = outcome;
    const before = advice.here.team.places;
    // The pets keep their places, unless one has left.
    const inPlace = team.places.filter(Boolean).length >= before.filter(Boolean).length;
    const isNew = (pet, n) => !(inPlace ? [before[n]] : before).some((old) => JSON.stringify(old) === JSON.stringify(pet));
    const changed = team.places.flatMap((pet, n) => (isNew(pet, n) && varies((each) => each.team.places[n]) ? [n] : []));
    const onclick = () => go(unknown.length ? { way } : { ...SETTLED, ...reached(outcome) });
    const parts = [
      varies((each) => each.team) && el("span.side.a", {}, line(team.places, changed, team.extras)),
      varies((each) => each.known) && el("span.line", {}, known.map((offer) => offerTile(offer))),
      varies((each) => each.fields.extras) && el("span", {}, extrasInWords(outcome.fields.extras) || "nothing more"),
      varies((each) => each.gold) && el("b", {}, `${gold} gold`),
      varies((each) => each.fields.free_rolls) && el("b", {}, " ", freeRolls(outcome.fields.free_rolls)),
    ];
    return el("button.outcome", { onclick }, key(way), el("span", {}, parts));
  });
  fill($("#outcomes"), buttons);
}

/** For each unknown offer, the one that was seen there, if any. They may be told in any order. */
function seenOffers(seen = (fields().seen ?? "").split(",")) {
  const slots = pending.unknown.map(() => null);
  for (const text of seen) {
    const index = pending.unknown.findIndex((offers, n) => !slots[n] && texts(offers).includes(text));
    if (index >= 0) slots[index] = pending.unknown[index].find((offer) => offer.text === text);
  }
  return slots;
}

function tell(seen) {
  const { move, result } = fields();
  $("#typed").value = "";
  say($("#draw .problem"), "");
  if (!seen.every(Boolean)) go({ seen: texts(seen.filter(Boolean)).join(",") }, { replace: true });
  else if (move || result) go({ ...SETTLED, ...reached(pending, seen) });
  else play(reached(pending, seen));
}

/** What the slots that are left can hold. The pets of one choice differ, and so do its options. */
function stillOpen(seen) {
  const pairs = pending.unknown.filter(([first]) => first.linked).length / 2;
  const most = ({ option, linked, text }) => (option || text.includes("linked-") ? 1 : linked ? pairs : Infinity);
  const isSpent = (offer) => seen.filter((each) => each?.text === offer.text).length >= most(offer);
  return pending.unknown.filter((_, n) => !seen[n]).flat().filter((offer) => !isSpent(offer));
}

function openOffers() {
  const offers = stillOpen(seenOffers());
  return matches([...new Map(offers.map((offer) => [offer.text, offer])).values()], $("#typed").value.split(/[,;]/).at(-1));
}

const add = (offer) => tell(seenOffers([...texts(seenOffers().filter(Boolean)), offer.text]));

/** Typed names, with commas between them. All must be possible, and what is left is still asked for. */
function addTyped(text) {
  const known = [...pending.known];
  let seen = seenOffers();
  const parts = text.split(/[,;]/).filter((each) => each.trim());
  const hasOld = parts.length > seen.filter((offer) => !offer).length;
  for (const part of parts) {
    const [name, [stats = ""]] = [part.replace(/\b(frozen|linked|free|\d+\/\d+)\b/gi, ""), part.match(/\d+\/\d+/) ?? []];
    const fitting = (offers) => matches(offers, name).filter((offer) => !stats || offer.stats === stats);
    const [[first, ...others], [old]] = [stillOpen(seen), known].map(fitting);
    const fresh = others.find((offer) => offer.name === first.name && offer.frozen && /frozen/i.test(part)) ?? first;
    if (old && (!fresh || hasOld || /frozen/i.test(part))) known.splice(known.indexOf(old), 1);
    else if (fresh) seen = seenOffers([...texts(seen.filter(Boolean)), fresh.text]);
    else if (!stats && matches(pending.unknown.flat(), name).length) return say($("#draw .problem"), `This shop has no room left for “${part.trim()}”. Check your list, or use “Type a position” below.`);
    else return say($("#draw .problem"), `“${part.trim()}” cannot be new in this shop. Check its spelling, choose one of the tiles, or use “Type a position” below.`);
  }
  tell(seen);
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
  const seen = seenOffers();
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
  const values = { ...fields(), ...outcome.fields, ...withSeen(outcome, seen), against: opponent(), team: outcome.team.places.some(Boolean) ? outcome.fields.team : "" };
  for (const input of $$("#manual input")) setInput(input, input.name === "gold" ? values.gold : values[input.name] || "");
}

function askOwnMove(asked) {
  const question = { ...position(), ...reached(advice.here), ...asked };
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

/** A plan's `end` may freeze other offers than the one that is advised once it is reached. */
const isSame = (one, other = "") => one === other || [one, other].every((each) => /^end\b/.test(each));

/** Show the one card that this stage of a move needs, and put the keyboard on it. */
function drawStage() {
  const own = readOwnMove(fields().move);
  if (own) askOwnMove(own);
  else ownMoves.cancel();
  if (own && !ownMove) return;
  document.body.classList.remove("stale");
  const move = own ? ownMove : advice.moves.find(({ action }) => isSame(action, fields().move));
  const { outcomes } = move ?? advice;
  const outcome = outcomes[outcomes.length === 1 ? 0 : Number.parseInt(fields().way)];
  if (move && isCertain(move)) return go({ ...SETTLED, ...reached(outcome) }, { replace: true });
  pending = outcome?.unknown.length ? outcome : null;
  const stages = { over: advice.over, final: move?.order, draw: pending, luck: outcomes.length, unlisted: move, moves: true };
  const stage = Object.keys(stages).find((name) => stages[name]);
  for (const name in stages) $(`#${name}`).hidden = name !== stage;

  drawPosition(advice.here);
  $("#over-title").textContent = advice.over;
  if (stage === "unlisted") $("#manual").open = true;
  if (stage === "final") drawFinal(move);
  if (stage === "draw") drawQuestion(move || pending.known.length);
  if (stage === "luck") drawOutcomes(outcomes);
  if (stage === "moves") drawMoves();
  if (stage === "moves") drawOwnMove(advice, fields().own, offerTile, play);
  fillForm(pending ?? outcomes[0] ?? advice.here, pending ? seenOffers() : []);
  const busy = document.activeElement.matches("select, #manual input, #draw:not([hidden]) *, #undo:enabled");
  const typing = stage === "draw" && matchMedia("(pointer: fine)").matches; // or a phone's keyboard would rise
  if (!busy) $(typing ? "#typed" : `#${stage}`).focus({ preventScroll: true }); // on no button, which one Enter too many would press
  const last = shown;
  shown = JSON.stringify([stage, position()]);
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
  $("#undo").disabled = !(trail().length || all.move || all.seen || all.own);
  const told = trail(); // of which this turn's moves are shown
  fill($("#trail"), told.slice(Math.max(told.findLastIndex(({ ends }) => ends), 0)).map(({ words }) => words && el("li", {}, words)));
  if (channel.has(position())) return advice && drawStage();
  $("#manual form").reset();
  for (const input of $$("#manual input")) setInput(input, all[input.name] ?? "");
  if ($("#play").hidden) say($("#status"), "Opening the results…");
  advice = pending = null;
  ownMoves.cancel();
  document.body.classList.add("stale");
  channel.ask(position(), hear);
}

// What is on the page belongs to the last position until the next one's advice has come.
$("#play").addEventListener("click", (event) => document.body.classList.contains("stale") && event.stopPropagation(), true);
$("#patch").onchange = ({ target }) => restart({ ...chosenPatch(target), pack_b: "" });
onPack($("#pack"), (pack) => restart({ pack }));
$("#goal").onchange = ({ target: { value } }) => {
  if (fields().move) takeBack(); // the other aim has other moves
  play({ goal: value });
};
$("#undo").onclick = takeBack;
$("#restart").onclick = $("#again").onclick = () => restart();
$("#manual form").onsubmit = (event) => {
  event.preventDefault();
  document.activeElement.blur();
  const typed = Object.fromEntries(new FormData(event.target));
  const isEdited = $$("#manual input").some((input) => !["against", "pack_b"].includes(input.name) && input.value !== input.defaultValue);
  for (const input of $$("#manual input")) input.defaultValue = input.value;
  if (advice && !isEdited && !($("#draw").hidden && $("#luck").hidden)) go({ rival: typed.against.trim() || USUAL, pack_b: typed.pack_b });
  else play({ ...typed, result: "" });
};
$("#typed").oninput = () => {
  say($("#draw .problem"), "");
  if (pending) drawPalette();
};
$("#typed").onkeydown = ({ key, target: { value } }) => {
  if (!pending) return;
  const seen = seenOffers();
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
  else selectByKeys(event, $$("#play section:not([hidden]) :is(.move, .outcome):is(button)"));
};
follow(draw);
