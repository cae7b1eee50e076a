// Numbers and names in words. The figures have the digits that the command line prints.

import { el } from "./dom.js";

export const spaced = (name) => name.replace(/(?<=\w)-/g, " ");
export const titled = (name) => spaced(name).replace(/(^| )\w/g, (letter) => letter.toUpperCase());
export const sentence = (text) => (text || "").replace(/^\w(?!\S*\/)/, (letter) => letter.toUpperCase()); // but no path
export const count = (number) => number.toLocaleString("en");

/** An exact half goes to the even digit, as in Python. */
function fixed(number, digits) {
  const isHalf = Number.isInteger(number * 2 ** (digits + 1)) && !Number.isInteger(number * 2 ** digits);
  return (isHalf ? (2 * Math.round((number * 10 ** digits) / 2)) / 10 ** digits : number).toFixed(digits);
}

/** A message, without a list of choices that is too long to read. */
export function brief(problem) {
  const [message, choices] = sentence(problem).split(/ (?=Valid choices)/);
  return choices?.length > 200 ? message : sentence(problem);
}

/** Only what is certain shows as 0% or 100%, and no estimate is certain. */
export function percent(chance, exact = true, digits = 2) {
  const least = 10 ** -digits;
  const text = fixed(100 * chance, digits);
  if (+text === 0 && (chance > 1e-12 || !exact)) return `<${least.toFixed(digits)}%`;
  return +text === 100 && (chance < 1 - 1e-12 || !exact) ? `>${(100 - least).toFixed(digits)}%` : `${text}%`;
}

export function signed(value, digits = 4) {
  const size = fixed(Math.abs(value), digits);
  return `${value < 0 && +size ? "−" : "+"}${size}`;
}

export const valueWithError = (value, error) => [
  el("b", {}, signed(value)),
  error ? el("small", {}, ` ±${Math.max(error, 0.0001).toFixed(4)}`) : null,
];

export const trophiesWithError = (value, error) => [
  el("b", {}, value.toFixed(2)),
  el("small", {}, ` ±${Math.max(error, 0.01).toFixed(2)}`),
];

export function split(chances) {
  return el("span.split", { "aria-hidden": true }, chances.map((chance) => el("i", { style: `flex: ${chance}` })));
}

/** The three chances in large figures, above their bar. */
export function largeOdds(chances, texts, labels) {
  const figures = texts.map((text, n) => el("span", {}, el("b", {}, text), " ", el("span", {}, labels[n]), " "));
  return [el("div.chances", {}, figures), split(chances)];
}

export const counted = (number, one, many) => `${number} ${Number(number) === 1 ? one : many}`;
export const freeRolls = (number) => counted(number, "free roll", "free rolls");
