// Made-up commits, in any number, that are the same on every run. Their words are as unevenly common
// as those of real messages, so that searches have something to do.

import { hash, times } from "./inputs.js";

/** @typedef {{ id: string, author: string, date: string, message: string }} Commit */

const TAGS = "ELF X86 OpenMP Parser Runtime ARM Docs Driver Sema Build Linker Tests".split(" ");
const VERBS = "Fix Add Remove Use Handle Simplify Move Rename Check Avoid".split(" ");
const COMMON = "the a to of in for and is it this that when with not be on we so as if test fix value type code now by from".split(" ");
const TECHNICAL = "symbol section loop crash cost vector pointer warning reloc null check free after use deadlock hexagon v8x32".split(" ");
const SYLLABLES = "ba ce di fo gu han jor kel lim mon nup pra quo ris sto tu ven wal".split(" ");

const INVENTED = SYLLABLES.flatMap((first) => SYLLABLES.flatMap((second) => SYLLABLES.map((third) => first + second + third)));
/** Commonest first. Each technical word is rarer than the one before. */
const WORDS = [...COMMON, ...INVENTED];
TECHNICAL.forEach((word, index) => WORDS.splice(COMMON.length + index ** 3, 0, word));

/**
 * The commit at this place in the history, where 0 is the newest.
 * @param {number} number
 * @returns {Commit}
 */
export function generatedCommit(number) {
  // A linear congruential generator. `Math.random` takes no seed.
  let state = Math.imul(number + 1, 0x9e3779b1);
  const fraction = () => ((state = Math.imul(state ^ (state >>> 15), 1664525) + 1013904223) >>> 0) / 2 ** 32;
  const below = (/** @type {number} */ limit) => Math.floor(fraction() * limit);
  // Zipf's law: an item's chance falls with its rank.
  const pick = (/** @type {string[]} */ items) => items[Math.floor((items.length + 1) ** fraction()) - 1];
  const words = (/** @type {number} */ count) => times(count, () => pick(WORDS)).join(" ");

  const subject = `${below(2) ? `[${pick(TAGS)}] ` : ""}${pick(VERBS)} ${words(3 + below(4))}${below(10) ? "" : ". NFC"}`;
  const body = times(below(4), () => `This ${times(1 + below(4), () => words(11)).join("\n")}.`);
  if (below(40) === 0) body.push(`Fixes PR${10_000 + below(40_000)}.`);
  if (below(3) === 0) body.push(`Differential Revision: https://reviews.example.org/D${number}`);
  const date = new Date(Date.UTC(2025, 0, 1) - number * 600_000).toISOString();
  return { id: hash(number), author: `${pick(TAGS)} team`, date, message: [subject, ...body].join("\n\n") };
}
