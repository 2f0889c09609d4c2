// The ways in which a person gets one line of code wrong.

/**
 * @typedef {object} Line
 * @property {string} text
 * @property {string} code The text as `codeOf` gives it.
 * @property {string} around The code of the lines near it.
 */
/** @typedef {import("./random.mjs").Random} Random */
/** @typedef {(line: Line, random: Random) => string[]} Mutation Gives each line that it can make of this one. */

const KEYWORDS = `and as assert async await begin bool boolean break case catch chan char class const continue def default defer del
  double elif else elsif end enum except export extends false False final finally float for from func function impl implements import
  instanceof int interface lambda let long loop map match module mut new nil None not null package pass private protected pub public
  raise range ref require rescue return self Self static string struct super switch then this throw throws true True try type typeof
  undefined unless use var void when where while with yield`.split(/\s+/);
const NAME = new RegExp(String.raw`\b(?!(?:${KEYWORDS.join("|")})\b)[A-Za-z_]\w{2,}`, "g");

/**
 * Replaces one match in the code at a time. Where `change` gives nothing, that match is passed over.
 * @param {RegExp} pattern
 * @param {(found: string, random: Random, line: Line, at: number) => string | undefined} change
 * @returns {Mutation}
 */
function replacing(pattern, change) {
  return (line, random) =>
    [...line.code.matchAll(pattern)].flatMap(({ 0: { length }, index }) => {
      const found = line.text.slice(index, index + length);
      const changed = change(found, random, line, index) ?? found;
      return changed === found ? [] : [line.text.slice(0, index) + changed + line.text.slice(index + length)];
    });
}

/**
 * Replaces either word of a pair with the other.
 * @param {string} pairs Such as "min,max;left,right".
 */
function exchanging(pairs) {
  const others = new Map(pairs.split(";").map((pair) => pair.split(",")).flatMap(([a, b]) => [[a, b], [b, a]]));
  // Signs count only between spaces, so that the < of a generic type is left alone.
  const patterns = [...others.keys()].map((word) => (/^\w/.test(word) ? `\\b${word}\\b` : `(?<= )${word.replace(/[+|*]/g, "\\$&")}(?=\\s|$)`));
  return replacing(new RegExp(patterns.sort((a, b) => b.length - a.length).join("|"), "g"), (found) => others.get(found));
}

/**
 * @param {string} word
 * @param {Random} random
 */
function misspelt(word, random) {
  const at = random.pick([...word.matchAll(/(?<=[a-z]{2})[a-z](?=[a-z])/g)])?.index;
  if (at === undefined) return undefined;
  return word.slice(0, at) + random.pick([word[at + 1], word[at + 1] + word[at]]) + word.slice(at + 2);
}

/**
 * How a name is used: whether it follows a dot, starts with a capital, and is called.
 * @param {string} code
 * @param {number} at
 * @param {string} name
 */
const roleOf = (code, at, name) => [code[at - 1] === ".", /^[A-Z]/.test(name), code[at + name.length] === "("].join();

const otherName = replacing(NAME, (name, random, { code, around }, at) => {
  const role = roleOf(code, at, name);
  return random.pick([...around.matchAll(NAME)].filter((other) => other[0] !== name && roleOf(around, other.index, other[0]) === role))?.[0];
});

/** @type {{ mutation: Mutation, weight: number, ofNames?: boolean }[]} */
const MUTATIONS = [
  { weight: 5, mutation: exchanging("==,!=;===,!==;is not,is;is_some,is_none") },
  { weight: 4, mutation: exchanging("<,<=;>,>=") },
  { weight: 4, mutation: exchanging("&&,||;and,or") },
  { weight: 4, mutation: exchanging("true,false;True,False") },
  { weight: 3, mutation: exchanging("+,-;+=,-=;min,max;break,continue;startswith,endswith;startsWith,endsWith;starts_with,ends_with;HasPrefix,HasSuffix") },
  { weight: 4, mutation: replacing(/(?<!\bis )\bnot |(?<![\w!])!(?=[\w(])/g, () => "") },
  { weight: 3, mutation: replacing(/ [+-] 1\b(?!\.)/g, () => "") },
  { weight: 3, mutation: replacing(/(?<![\w.])\d{1,4}(?![\w.])/g, (digits) => String(Number(digits) + 1)) },
  { weight: 2, mutation: replacing(/(?<=\w\()[\w.]+, [\w.]+(?=[,)])/g, (pair) => pair.split(", ").reverse().join(", ")) },
  { weight: 1, mutation: replacing(/"{6,}/g, misspelt) },
  { weight: 2, mutation: otherName, ofNames: true },
  { weight: 1, mutation: replacing(NAME, misspelt), ofNames: true },
];

/**
 * Wrong versions of these lines, in a random order, with at most one for each kind of mistake.
 * @template {Line} L
 * @param {L[]} lines
 * @param {import("./languages.mjs").Language} language
 * @param {Random} random
 */
export function* mutants(lines, language, random) {
  // Most wrong names would only stop a compiler.
  const rarer = language.checksNames ? 3 : 1;
  for (const { mutation } of random.shuffled(MUTATIONS, ({ weight, ofNames }) => (ofNames ? weight / rarer : weight))) {
    for (const line of random.shuffled(lines)) {
      const altered = random.pick(mutation(line, random));
      if (altered === undefined) continue;
      yield { line, altered };
      break;
    }
  }
}
