// The leaderboard's search. A query is a list of terms such as "ant 2/3 honey", and a team matches
// if each term fits another of its pets, or what it carries, in any order.

function wordsOf(text) {
  const plain = text.normalize("NFKC").toLowerCase()
    .replace(/[\ufe0f\u200b]/g, "")
    .replace(/\u00d7/g, "x")
    .replace(/\s*\/\s*/g, "/")
    .replace(/\b(?:level|lvl|lv)\.?\s*(\d)/g, "l$1")
    .replace(/\b(roll|summon)s?\s*(\d)/g, "$1s$2")
    .replace(/\bwith\b/g, " ");
  return plain.match(/\b\d ?x(?![a-z])|\d+\/\d*|[a-z]+\d*(?![\d/])|[a-z]+|\d+|[,;]|[^\x00-\x7f]/gu) ?? [];
}

const PART_WORDS = [...PETS, ...CARRIED].map(({ dataset }) =>
  wordsOf(`${dataset.text} ${dataset.emoji}`));
const KNOWN_WORDS = new Set(PART_WORDS.flat());

// A whole word means only itself, so that "pig" does not find Pigeon. Any other may be a beginning.
function fits(word, words) {
  const whole = [word, word.replace(/s$/, ""), word.replace(/es$/, "")].find((w) => KNOWN_WORDS.has(w));
  return whole ? words.includes(whole) : words.some((known) => known.startsWith(word));
}

// Each term, as the set of parts that fit it. A word begins a new term unless it narrows the last.
function termsOf(query) {
  const terms = [];
  let term = null;
  let copies = 1;
  for (const word of wordsOf(query)) {
    if (/^([,;]|\d ?x)$/.test(word)) {
      copies = parseInt(word) || 1;
      term = null;
      continue;
    }
    const parts = PART_WORDS.flatMap((words, part) => (fits(word, words) ? [part] : []));
    const both = term && !term.words.includes(word) ? parts.filter((p) => term.parts.has(p)) : [];
    // Stats always belong to the pet before them: "ant 9/9" is not an Ant beside some 9/9.
    if (both.length || (term && /^(\d+\/|l\d$)/.test(word) && !term.words.includes(word))) {
      term.words.push(word);
      term.parts = new Set(both);
    } else {
      term = { words: [word], parts: new Set(parts) };
      terms.push(...Array(copies).fill(term));
      copies = 1;
    }
  }
  return terms.map(({ parts }) => parts);
}

function covers(parts, [term, ...rest]) {
  return !term || parts.some((part, index) =>
    term.has(part) && covers(parts.filter((_, other) => other !== index), rest));
}

function matcher(query) {
  const terms = termsOf(query);
  if (!terms.length) return () => !/[^\s,;]/.test(query);
  const carried = (team) => PETS.length + team.carried;
  return (team) => covers([...team.pets, carried(team)], terms)
    // Several things may be carried at once, and they share one part.
    || covers(team.pets, terms.filter((term) => !term.has(carried(team))));
}
