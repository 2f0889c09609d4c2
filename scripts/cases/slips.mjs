// The slips that a commit can be given, each made in the files of a later commit.

import { writeFileSync } from "node:fs";
import { extname, join } from "node:path";
import { codeOf, isProduct, isTest } from "./languages.mjs";
import { mutants } from "./mutations.mjs";

/**
 * @typedef {object} Slip
 * @property {string[]} left_out
 * @property {{ path: string, line: string, as: string }} [planted]
 * @property {() => boolean} make Changes the work tree, which is at the last commit. False if it can't.
 */
/**
 * @typedef {object} Site
 * @property {import("./checkout.mjs").Checkout} checkout
 * @property {import("./languages.mjs").Language} language
 * @property {import("./random.mjs").Random} random
 * @property {import("./checkout.mjs").Commit} culprit
 * @property {string} last
 */

/** A line's mistakes borrow names from this many lines on each side. */
const NEARBY = 12;

/**
 * The lines of a file that the culprit added and that nobody touched afterwards. A case names
 * its line by the text alone, so that text must stand only once in the file and in the diff.
 * @param {Site} site
 * @param {string} path
 * @param {string[]} changed The culprit's diff of the file.
 */
function survivingLines({ checkout, language, culprit, last }, path, changed) {
  const file = checkout.read(last, path);
  if (file === undefined) return [];
  const [texts, code] = [file.split("\n"), codeOf(file, language).split("\n")];
  const touchedLater = new Set(checkout.changedLines(`${culprit.id}..${last}`, [path]).get(path)?.map((line) => line.slice(1)));
  const [added, present] = [onlyOnce(changed), onlyOnce(texts)];
  return code.flatMap((lineCode, at) => {
    const text = texts[at];
    if (!added.has(`+${text}`) || !present.has(text) || touchedLater.has(text) || !lineCode.trim()) return [];
    return [{ path, texts, at, text, code: lineCode, around: code.slice(Math.max(0, at - NEARBY), at + NEARBY).join("\n") }];
  });
}

/** @param {string[]} lines */
function onlyOnce(lines) {
  const sorted = lines.toSorted();
  return new Set(sorted.filter((line, at) => line !== sorted[at - 1] && line !== sorted[at + 1]));
}

/**
 * @param {Site} site
 * @param {string[]} paths The culprit's files that may be given one.
 * @returns {Generator<Slip>}
 */
function* plantedBugs(site, paths) {
  const { checkout, language, random, culprit } = site;
  if (paths.length === 0) return;
  const diffs = [...checkout.changedLines(`${culprit.id}^!`)].filter(([path]) => paths.includes(path));
  const lines = diffs.flatMap(([path, changed]) => survivingLines(site, path, changed));
  for (const { line, altered } of mutants(lines, language, random)) {
    const make = () => {
      writeFileSync(join(checkout.tree, line.path), line.texts.with(line.at, altered).join("\n"));
      return true;
    };
    yield { left_out: [], planted: { path: line.path, line: line.text, as: altered }, make };
  }
}

/** @param {Site} site */
const productFiles = ({ culprit, language }) => culprit.paths.filter((path) => isProduct(path, language));
/** @param {Site} site */
const testFiles = ({ culprit, language }) => culprit.paths.filter((path) => isTest(path) && language.extensions.includes(extname(path)));

/**
 * @param {Site} site
 * @param {string[]} paths
 * @returns {Slip}
 */
const leavingOut = ({ checkout, culprit }, paths) => ({ left_out: paths, make: () => checkout.reverse(culprit.id, paths) });

/** @param {Site} site */
function testsLeftOut(site) {
  const { checkout, culprit } = site;
  const tests = culprit.paths.filter(isTest);
  if (tests.length === 0 || productFiles(site).length === 0) return [];
  // Tests that were only added to nearly always pass without the addition, so they aren't worth a run.
  const changed = [...checkout.changedLines(`${culprit.id}^!`, tests).values()].flat();
  return changed.some((line) => /^-.*\w/.test(line)) ? [leavingOut(site, tests)] : [];
}

/** @param {Site} site */
function sourcesLeftOut(site) {
  const sources = productFiles(site);
  return sources.length > 1 ? site.random.shuffled(sources).map((path) => leavingOut(site, [path])) : [];
}

/** @typedef {{ name: string, share: number, slips: (site: Site) => Iterable<Slip> }} Kind */

/** @type {Kind[]} */
export const KINDS = [
  { name: "bug-planted", share: 0.4, slips: (site) => plantedBugs(site, productFiles(site)) },
  { name: "tests-left-out", share: 0.3, slips: testsLeftOut },
  { name: "source-left-out", share: 0.2, slips: sourcesLeftOut },
  // Without these, a model would learn that a change to a test never breaks it.
  { name: "test-bug-planted", share: 0.1, slips: (site) => plantedBugs(site, testFiles(site)) },
];
