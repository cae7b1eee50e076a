// What typed text stands for: the teams that a search finds, or the one team or shop of a link.
// Text is read as terms, such as "ant 2/3 honey", each of which describes one pet or one thing carried.

const MOST_COPIES = 6; // any more cannot fit a team or a shop either

const textsOf = (text) => itemsOf(text).flat().map((word) => word.text);
// `words` describe a part, and `needed` are those without which it would be another.
const partOf = ({ dataset }) => ({
  words: textsOf(`${dataset.text}, ${dataset.implied ?? ""}`),
  needed: textsOf(dataset.short ?? dataset.text),
});
const PET_PARTS = PETS.map(partOf);
const CARRIED_PARTS = CARRIED.map(partOf);

// A whole name means only itself, so that "pig" does not find Pigeon. Other text may be a beginning.
function fits({ kind, text }, { words }) {
  if (kind === "text") return words.some((word) => `-${word}`.includes(`-${text}`) || word.replaceAll("-", "").startsWith(text));
  if (/^\d+\/?$/.test(text)) return words.some((word) => word.startsWith(`${parseInt(text)}/`));
  return words.includes(text);
}

const fitsAll = (words, part) => words.every((word) => fits(word, part));
const fitsAPet = (words) => PET_PARTS.some((part) => fitsAll(words, part));
const isCarried = (word) => word.kind === "toy"
  || (!fitsAPet([word]) && CARRIED_PARTS.some((part) => fits(word, part)));
const isName = (word) => word.kind === "pet" || word.kind === "food"
  || (word.kind === "text" && PETS.some(({ dataset }) => fits(word, { words: [dataset.species] })));

// Commas between pets may be left out, so a word that cannot describe the same pet begins a term.
function continues(words, word) {
  if (words.some(({ text }) => text === word.text)) return false;
  if (word.kind === "text") return fitsAPet([...words, word]);
  return !(isName(word) && words.some(isName));
}

// The terms for pets, one for each copy; those with a null for each gap; and the words for what the team carries.
function termsOf(text) {
  const terms = [];
  const carried = [];
  for (const item of itemsOf(text)) {
    let term = null;
    for (const word of item) {
      if (word.kind === "before") terms.push(term = { words: [], copies: word.count });
      else if (word.kind === "gap") terms.push({ words: null, copies: 1 });
      else if (word.kind === "after") [(term ?? {}).copies, term] = [word.count, null];
      else if (isCarried(word)) carried.push(word);
      else if (term && (!term.words.length || continues(term.words, word))) term.words.push(word);
      else terms.push(term = { words: [word], copies: 1 });
    }
  }
  const copiesOf = ({ words, copies }) => Array(Math.min(copies || MOST_COPIES, MOST_COPIES)).fill(words);
  const line = terms.flatMap(copiesOf);
  return { pets: line.filter(Boolean), line, carried };
}

// Whether each term fits another of the pets. A term is the set of the parts that it fits.
function covers(pets, [term, ...rest]) {
  return !term || pets.some((pet, index) =>
    term.has(pet) && covers(pets.filter((_, other) => other !== index), rest));
}

// Terms that name a pet each need a pet of their own. Any other, such as "honey", may share one.
function matcher(query) {
  const { pets, line, carried } = termsOf(query);
  if (!line.length && !carried.length) return () => !/[^\s,;]/.test(query);
  const groups = new Map();
  for (const words of pets) {
    const key = words.some(isName) ? "named" : `with ${words.map((word) => word.text)}`;
    const parts = PET_PARTS.flatMap((part, index) => (fitsAll(words, part) ? [index] : []));
    groups.set(key, [...groups.get(key) ?? [], new Set(parts)]);
  }
  return (team) => fitsAll(carried, CARRIED_PARTS[team.carried]) && team.gaps.length >= line.length - pets.length
    && [...groups.values()].every((terms) => covers(team.pets, terms));
}

// The ranked team that `sapsim team` would take the text for: in this order, and no more than it says.
function findTeam(text) {
  const { pets, line, carried } = termsOf(text);
  if (carried.some((word) => word.text === "back")) line.unshift(null);
  else if (line[0] === null) carried.push({ kind: "text", text: "back" });
  const gaps = line.flatMap((words, at) => (words || at > line.findLastIndex(Boolean) ? [] : [at]));
  const is = (words, part) => fitsAll(words, part)
    && part.needed.every((needed) => words.some((word) => word.text === needed));
  return TEAM_BY_TEXT.get(text) ?? TEAMS.find((team) => team.pets.length === pets.length
    && String(team.gaps) === String(gaps)
    && team.pets.every((pet, place) => is(pets[place], PET_PARTS[pet]))
    && is(carried, CARRIED_PARTS[team.carried]));
}

// The key in `DATA.openings` of the shop that the text lists, in any order.
function findShop(text) {
  const names = [];
  for (const item of itemsOf(text)) {
    const copies = item.find((word) => "count" in word)?.count ?? 1;
    const listed = item.filter((word) => "text" in word).map((word) => word.text);
    names.push(...Array(Math.min(copies, MOST_COPIES)).fill(listed).flat());
  }
  const wanted = String(names.sort());
  return Object.keys(DATA.openings).find((shop) => String(shop.split(", ").sort()) === wanted);
}
