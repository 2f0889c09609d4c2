// The fixed set of queries.

/**
 * @typedef {object} Query
 * @property {string} text As typed into changeline.
 * @property {"word" | "regex" | "other"} kind
 * @property {string} [literal] What the peers search for, where they can.
 * @property {string} [pattern] A JavaScript expression that means the same on one lower-cased message.
 */

/** @param {string} word @returns {Query} */
const word = (word) => ({ text: word, kind: "word", literal: word });

/** @param {string} pattern @returns {Query} */
const regex = (pattern) => ({ text: `/${pattern}/`, kind: "regex", pattern });

/** @type {Query[]} */
export const QUERIES = [
  word("hexagon"),
  word("deadlock"),
  word("vector"),
  word("fix"),
  word("the"),
  word("zyzzyva"),
  word("e"),
  { text: '"null check"', kind: "other", pattern: "null\\s+check" },
  { text: "[OpenMP] OR [ELF] -is:nfc", kind: "other" },
  regex("v[48]x32"),
  regex("pr[0-9]{5}"),
  regex("fix(es|ed)? .*crash"),
  regex("use.after.free|double.free"),
];

/** Typed key by key. */
export const TYPED = ["vector cost", "[ELF] -is:nfc reloc", "the fix", "/pr[0-9]+/"];

/** It has no literal to look for, and too many states for the lazy DFA. */
export const SLOW_REGEX = "/[a-m].{60}[0-9][^ -~]/";
