// The Review tool. The tab keeps the last review, but never the file, so Back and a reload find it.

import { query, settings } from "./address.js";
import { Channel } from "./ask.js";
import { $, el, fill, say } from "./dom.js";
import { brief, largeOdds, percent, sentence, signed, spaced } from "./figures.js";
import { line } from "./teams.js";

const KEPT = "review";
const RESULTS = ["win", "draw", "loss"];
const COSTLIEST = 3;

const opening = new Channel("review");
const judges = [new Channel("review-turn"), new Channel("review-turn")];
let game = JSON.parse(sessionStorage.getItem(KEPT));

const keep = () => sessionStorage.setItem(KEPT, JSON.stringify(game));
const costOf = (turn) => turn.moves.reduce((sum, move) => sum + (move.mistake ? move.cost : 0), 0);
const withError = ({ cost, error }) => `${cost.toFixed(2)} ±${error.toFixed(2)}`;
const rulesOf = ({ patch, pack }) => ({ patch, pack, variant: "" });
const inShop = (turn, { position }, text) =>
  position && el("a", { href: `/shop${query({ ...rulesOf(turn), ...position, goal: "run" })}` }, text);

function drawChart() {
  const most = Math.max(0.1, ...game.turns.map(({ turn }) => costOf(turn)));
  const bar = (size, kind) => el(`i.${kind}`, { style: `height: ${100 * size}%` });
  const row = (title, cell) => el("tr", {}, el("th", { scope: "row" }, title), game.turns.map((each) => cell(each.turn, each)));
  const column = (text, ...bars) => el("td", {}, el("span.column", { "aria-hidden": true }, bars), text);
  const turnLink = ({ turn }) => el("th", { scope: "col" }, el("a", { href: `#turn-${turn}`, onclick: () => ($(`#turn-${turn}`).open = true) }, turn));
  fill($("#chart"), el("table", {},
    row("Turn", turnLink),
    row("Odds, and result", (turn) => column(turn.result[0].toUpperCase(), RESULTS.toReversed().map((name) => bar(turn[name], name)))),
    row("Better than % of the field", ({ strength }) => column(strength ? Math.round(strength.percentile) : "·", bar((strength?.percentile ?? 0) / 100, "strength"))),
    row("Trophies lost by mistakes", (turn) => column(turn.moves.length ? costOf(turn).toFixed(1) : "·", bar(costOf(turn) / most, "cost"))),
  ));
}

function drawCostliest(isDone) {
  const mistakes = game.turns.flatMap(({ turn, sentences }) => turn.moves.map((move, n) => ({ turn, move, text: sentences[n] })));
  const worst = mistakes.filter(({ move }) => move.mistake).sort((one, other) => other.move.cost - one.move.cost).slice(0, COSTLIEST);
  fill($("#costliest"), worst.map(({ turn, move, text }) => el("li", {}, spaced(text), " ", inShop(turn, move, "Open in Shop"))));
  const none = game.turns.some(({ turn }) => turn.strength) ? "No move was a clear mistake." : "No move is judged.";
  say($("#no-mistake"), isDone ? (worst.length ? "" : none) : "These can change until every turn is judged.");
}

function movesOf(turn) {
  const rows = turn.moves.map((move) => el(move.mistake ? "tr.mistake" : "tr", {},
    el("td", {}, inShop(turn, move, sentence(spaced(move.played))) ?? sentence(move.played)),
    el("td.n", {}, move.mistake ? withError(move) : el("span.soft", {}, "no mistake")),
    el("td", {}, move.mistake && sentence(spaced(move.better || move.best)))));
  const heads = ["You played", "Cost", "Better"].map((text, n) => el(n === 1 ? "th.n" : "th", {}, text));
  return rows.length ? el("table.played", {}, el("thead", {}, el("tr", {}, heads)), el("tbody", {}, rows)) : null;
}

function turnCard({ turn, teams }) {
  const { strength, luck } = turn;
  const chances = RESULTS.map((name) => turn[name]);
  const fortune = Math.abs(luck) < 0.5 ? "" : luck > 0 ? ", with luck" : ", with bad luck";
  const cost = costOf(turn) ? ` · mistakes cost ${costOf(turn).toFixed(2)}` : "";
  const battle = query({ ...rulesOf(turn), pack_b: turn.pack_b, turn: turn.turn, a: turn.team, b: turn.opponent, ended: "ab" });
  const order = strength && (strength.order_gain > strength.error ? `The best order gains ${signed(strength.order_gain, 2)}: ${spaced(strength.order)}.` : "No other order is clearly better.");
  const ontoggle = ({ target }) => {
    game.opened = { ...game.opened, [turn.turn]: target.open };
    keep();
  };
  return el("details.card", { id: `turn-${turn.turn}`, open: Boolean(game.opened?.[turn.turn]), ontoggle },
    el("summary", {}, el(`b.result.${turn.result}`, {}, `Turn ${turn.turn}: a ${turn.result}`), fortune, cost),
    el("div.columns", {}, ["You", "The opponent"].map((name, n) => el(`div.side.${"ab"[n]}`, {}, el("h3", {}, name), line(teams[n].places, [], teams[n].extras)))),
    largeOdds(chances, chances.map((chance) => percent(chance, !turn.error, 0)), RESULTS),
    el("p", {}, turn.error ? `Sampled, with an error of ±${Math.ceil(100 * turn.error)}%. ` : "", `Your luck was ${signed(luck, 2)}, from -2 for the worst to +2 for the best. `, el("a", { href: `/${battle}` }, "Open in Battle")),
    strength && el("p", {}, `Against the standard field, your team's win minus loss is ${signed(strength.score, 2)} ±${strength.error.toFixed(2)}. `, order),
    turn.note && el("p.notice", {}, turn.note),
    movesOf(turn));
}

function draw(changed) {
  $("#drop").hidden = Boolean(game);
  $("#game").hidden = !game;
  if (!game) return;
  const done = game.turns.filter(({ isJudged }) => isJudged).length;
  keep();
  $("#progress").hidden = done === game.turns.length;
  Object.assign($("#progress progress"), { max: game.turns.length, value: done });
  $("#status").textContent = `Judging your moves: ${done} of ${game.turns.length} turns are done.`;
  $("#notes").textContent = game.notes.join(" ");
  drawChart();
  drawCostliest(done === game.turns.length);
  if (changed === undefined) fill($("#turns"), game.turns.map(turnCard));
  else $("#turns").children[changed].replaceWith(turnCard(game.turns[changed]));
}

function judgeTheRest() {
  const waiting = [...game.turns.keys()].filter((number) => !game.turns[number].isJudged);
  function next(channel) {
    if (!waiting.length) return channel.cancel();
    const number = waiting.shift();
    return channel.ask({ review: game.review, number }, (answer) => {
      if (answer.waiting) return say($("#status"), answer.waiting);
      if (answer.error) return say($("#problem"), brief(answer.error));
      game.turns[number] = { ...answer, isJudged: true };
      draw(number);
      return next(channel);
    });
  }
  judges.forEach(next);
}

function tell(problem) {
  say($("#problem"), problem);
  if (problem) scrollTo(0, 0); // a file can be dropped anywhere on the page
}

/** A file that is refused leaves the last review as it is. */
async function open(file) {
  if (file.size > settings.largestReplay) {
    return tell(`That file is larger than ${settings.largestReplay / 1e6} MB, and so is no replay of one game. Choose another.`);
  }
  const text = await file.text().catch(() => "");
  tell("");
  return opening.ask({ text }, (answer) => {
    tell(answer.waiting ?? brief(answer.error));
    if (!answer.review) return;
    game = answer;
    fill($("#turns"));
    draw();
    judgeTheRest();
  });
}

$("#choose").onclick = () => $("#file").click();
$("#file").onchange = ({ target }) => {
  if (target.files.length) open(target.files[0]);
  target.value = "";
};
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  if (event.dataTransfer.files.length) open(event.dataTransfer.files[0]);
});
draw();
if (game) judgeTheRest();
