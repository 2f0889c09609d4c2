// Looks through a history for slips that turn a green build red.
//
// A slip in an old commit is more often overwritten than one in a new commit. So the culprit's place in the
// build is drawn first, and the search goes on until a build has a culprit there. Then the place says nothing.

import { KINDS } from "./slips.mjs";

export const BUILD_SIZE = 40;
/** How many slips of one kind a culprit is given. */
const TRIES_PER_CULPRIT = 3;
/** How many runs one kind gets at one place, before the next kind has its turn. */
const RUNS_PER_TURN = 6;
/** Tests that fail by themselves mostly fail this many commits earlier and later too. */
const BROKEN_REACH = 8;
/** The most of the planted bugs that may be compile errors. */
const COMPILE_SHARE = 0.15;

/**
 * @typedef {object} Found
 * @property {string} culprit
 * @property {string} good
 * @property {string} bad
 * @property {string} kind
 * @property {string[]} left_out
 * @property {import("./slips.mjs").Slip["planted"]} planted
 * @property {string} failure
 * @property {import("./checkout.mjs").Commit[]} commits
 */
/**
 * @typedef {object} Project
 * @property {import("./checkout.mjs").Checkout} checkout
 * @property {import("./checkout.mjs").Commit[]} history
 * @property {import("./languages.mjs").Language} language
 * @property {import("./random.mjs").Random} random
 * @property {() => Promise<import("./suite.mjs").Run>} runSuite
 * @property {() => boolean} outOfTime
 */

export class Search {
  #project;
  #found;
  /** Builds are known by the index of their last commit. */
  #builds;
  /** @type {Map<number, boolean>} Whether a build passes with no slip. */
  #green = new Map();
  /** @type {Set<string>} Each kind and culprit whose slips the tests didn't notice. */
  #harmless = new Set();
  runs = 0;
  /** What the last build that failed with no slip printed. */
  brokenOutput = "";

  /**
   * @param {Project} project
   * @param {Found[]} earlier Cases that count towards each kind's share, and whose culprits are taken.
   */
  constructor(project, earlier) {
    this.#project = project;
    this.#found = [...earlier];
    this.#builds = [...project.history.keys()].slice(BUILD_SIZE);
  }

  /** Ends when the time is up, or when no place has a case left. */
  async *cases() {
    for (let before = -1; before < this.#found.length; ) {
      before = this.#found.length;
      for (const place of this.#project.random.shuffled(Array(BUILD_SIZE).keys())) {
        const found = await this.#caseAt(place);
        if (!found) continue;
        this.#found.push(found);
        yield found;
      }
    }
  }

  /** @param {number} place */
  async #caseAt(place) {
    /** @param {import("./slips.mjs").Kind} kind */
    const surplus = ({ name, share }) => this.#ofKind(name).length - share * (this.#found.length + 1);
    let searches = KINDS.toSorted((a, b) => surplus(a) - surplus(b)).map((kind) => this.#attempts(kind, place));
    while (searches.length > 0) {
      for (const search of searches) {
        for (const end = this.runs + RUNS_PER_TURN; this.runs < end; ) {
          if (this.#project.outOfTime()) return undefined;
          const { value, done } = await search.next();
          if (value) return value;
          if (!done) continue;
          searches = searches.filter((other) => other !== search);
          break;
        }
      }
    }
    return undefined;
  }

  /** @param {string} name */
  #ofKind(name) {
    return this.#found.filter(({ kind }) => kind.replace("caller", "source") === name);
  }

  /**
   * Tries each build in turn, and yields its case or nothing. Those known to be green come first, which saves a run.
   * @param {import("./slips.mjs").Kind} kind
   * @param {number} place
   */
  async *#attempts(kind, place) {
    const builds = this.#project.random.shuffled(this.#builds);
    for (const build of [...builds.filter((build) => this.#green.get(build)), ...builds.filter((build) => !this.#green.has(build))]) {
      yield this.#seemsBroken(build) ? undefined : await this.#attempt(kind, build, place);
    }
  }

  /** @param {number} build */
  #seemsBroken(build) {
    return !this.#green.get(build) && [...this.#green].some(([other, green]) => !green && Math.abs(other - build) <= BROKEN_REACH);
  }

  /**
   * @param {import("./slips.mjs").Kind} kind
   * @param {number} build
   * @param {number} place
   * @returns {Promise<Found | undefined>}
   */
  async #attempt(kind, build, place) {
    const { checkout, history, language, random } = this.#project;
    const [good, ...commits] = history.slice(build - BUILD_SIZE, build + 1);
    const [culprit, last] = [commits[place], history[build].id];
    const key = `${kind.name} ${culprit.id}`;
    if (this.#harmless.has(key) || this.#found.some((found) => found.culprit === culprit.id)) return undefined;

    let tries = 0;
    for (const { make, left_out, planted } of kind.slips({ checkout, language, random, culprit, last })) {
      const slip = () => checkout.reset(last) && make();
      if (!slip()) continue;
      if (!this.#green.has(build) && !((await this.#passes(build)) && slip())) return undefined;
      const { result, output } = await this.#run();
      const uncompiled = language.compileError.exec(output)?.[1];
      if (result === "failed" && !(planted && uncompiled && this.#enoughCompileErrors())) {
        const isCaller = kind.name === "source-left-out" && uncompiled && `/${uncompiled}`.endsWith(`/${left_out[0]}`);
        commits[place] = { ...culprit, paths: culprit.paths.filter((path) => !left_out.includes(path)) };
        return { culprit: culprit.id, good: good.id, bad: last, kind: isCaller ? "caller-left-out" : kind.name, left_out, planted, failure: output, commits };
      }
      this.#harmless.add(key);
      if (++tries === TRIES_PER_CULPRIT) break;
    }
    return undefined;
  }

  #enoughCompileErrors() {
    const planted = this.#found.filter((found) => found.planted);
    const uncompiled = planted.filter(({ failure }) => this.#project.language.compileError.test(failure));
    return uncompiled.length + 1 > COMPILE_SHARE * (planted.length + 1);
  }

  /** @param {number} build */
  async #passes(build) {
    const { checkout, history } = this.#project;
    const run = checkout.reset(history[build].id) ? await this.#run() : undefined;
    const passed = run?.result === "passed";
    this.#green.set(build, passed);
    if (run && !passed) this.brokenOutput = `At ${history[build].id}:\n${run.output}`;
    return passed;
  }

  #run() {
    this.runs++;
    return this.#project.runSuite();
  }

  /** How many builds were run with no slip, and how many of those passed. */
  get tally() {
    return { tried: this.#green.size, passed: [...this.#green.values()].filter(Boolean).length };
  }
}
