// Text as people type it, cut into words. It follows sapsim/formats/spelling.py and notation.py, and
// tests/spellings.py holds the page and the command line to one table.

const SEPARATOR = /[,;|\r\n\u3001[\]]|\s(?:and|&)\s/;
const COUNTS = ["one", "two", "three", "four", "five", "six"];
const PLURALS = [["", ""], ["s", ""], ["es", ""], ["ies", "y"], ["ves", "f"], ["geese", "goose"], ["mice", "mouse"]];
const LONGEST_NAME = 4; // words
const KIND_OF = new Map(Object.entries(DATA.kinds));
const NAME_BY_LETTERS = new Map([...KIND_OF.keys()].map((name) => [name.replaceAll("-", ""), name]));
const NAME_BY_EMOJI = new Map(Object.entries(DATA.emoji));
const TOKEN = new RegExp([
  String.raw`(?<mark>\b(?:l|xp|mana|used|rolls|summons)\d+|\d+/\d*)`,
  String.raw`(?<before>\d+)(?:\s*\*|x|\s+x(?!\p{L})|(?=\s+[^\d\s]))`,
  String.raw`(?:\bx|\*)\s*(?<after>\d+)`,
  String.raw`(?<digits>\d+)`,
  String.raw`(?<symbol>\p{So}(?:\u200d\p{So})*)`,
  String.raw`(?<letters>\p{L}+)`,
].join("|"), "gu");

function tidy(text) {
  return text.normalize("NFKC").toLowerCase()
    .replace(/['\u2019\u00ad\u200b\u200e\u200f\u2060\ufe0e\ufe0f\ufeff]/g, "")
    .replaceAll("\u00d7", "x")
    .replaceAll("\u2044", "/")
    .replaceAll("???", "leafling");
}

// Each mark in its one spelling: "lvl 2" is "l2", and "2 rolls" is "rolls2".
function plainMarks(item) {
  return item
    .replace(/\bw\/|\b(?:with|holding)\b/g, " ")
    .replace(/\b(\d+)\s*(?:atk|attack)\s*(\d+)\s*(?:hp|health)\b/g, "$1/$2")
    .replace(/(?<=\d)\s*\/\s*/g, "/")
    .replace(/(?<=\d)(?=[a-wyz])/g, " ")
    .replace(/\b(level|lvl|lv|l|e?xp|mana|used)(?:-|[.:=]?\s*)(\d+)(?![\d/])/g,
      (_, mark, value) => ` ${mark[0] === "l" ? "l" : mark.replace("exp", "xp")}${value} `)
    .replace(/\bxp(\d+)/g, (mark, xp) => {
      const level = DATA.levelXp.indexOf(Number(xp)) + 1;
      return level ? `l${level}` : mark;
    })
    .replace(/\b(roll|summon)s?\s*(\d+)/g, "$1s$2")
    .replace(/\b(\d+)\s*(roll|summon)s?\b/g, "$2s$1");
}

function findName(letters) {
  const forms = PLURALS.map(([end, single]) => letters.replace(new RegExp(`${end}$`), single));
  return forms.map((form) => NAME_BY_LETTERS.get(form)).find(Boolean);
}

// The longest name that the first tokens spell, and how many of them it takes.
function leadingName(tokens) {
  for (let length = Math.min(LONGEST_NAME, tokens.length); length > 0; length -= 1) {
    const letters = tokens.slice(0, length).map((token) => token.letters);
    const name = letters.every(Boolean) && findName(letters.join(""));
    if (name) return [name, length];
  }
  return [NAME_BY_EMOJI.get(tokens[0].symbol), 1];
}

// A word's `kind` is that of its name (pet, perk, toy or food), or `mark`, or `text` for any other
// word. An empty place is a `gap`. A count has the kind `before` or `after`, by where it stands to what it counts.
function wordsOf(item) {
  if (/^(_|-|empty|none)$/.test(item.trim())) return [{ kind: "gap", text: "_" }];
  const tokens = [...plainMarks(item).matchAll(TOKEN)].map((found) => found.groups);
  const words = [];
  while (tokens.length) {
    const [name, length] = leadingName(tokens);
    const [{ mark, digits, before, after, symbol, letters }] = tokens.splice(0, length);
    const last = words.at(-1);
    if (name && last?.text === name && last.written === (symbol ? "name" : "emoji")) {
      last.written = "both"; // beside its own name, an emoji adds nothing
    } else if (name) {
      words.push({ kind: KIND_OF.get(name), text: name, written: symbol ? "emoji" : "name" });
    } else if (before || after) {
      words.push({ kind: before ? "before" : "after", count: Number(before ?? after) });
    } else if (COUNTS.includes(letters) && tokens.length) {
      words.push({ kind: "before", count: COUNTS.indexOf(letters) + 1 });
    } else if (["a", "an"].includes(letters) && tokens.length) {
      words.push({ kind: "before", count: 1 });
    } else {
      words.push({ kind: (mark ?? digits) ? "mark" : "text", text: mark ?? digits ?? symbol ?? letters });
    }
  }
  return words;
}

const itemsOf = (text) => tidy(text).split(SEPARATOR).map(wordsOf).filter((words) => words.length);
