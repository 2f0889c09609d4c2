// Makes red builds with known culprits from a clone and its test command. `./dev cases` runs it.

import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { parseArgs } from "node:util";
import { gunzipSync, gzipSync } from "node:zlib";
import { Checkout } from "./checkout.mjs";
import { LANGUAGES, isProduct } from "./languages.mjs";
import { Random } from "./random.mjs";
import { BUILD_SIZE, Search } from "./search.mjs";
import { runSuite } from "./suite.mjs";

const USAGE = `usage: ./dev cases CLONE OUT.jsonl.gz [OPTION…] -- TEST COMMAND…

  --count N           stop when OUT has this many cases (25). Those already in it are kept
  --minutes N         stop after this long (no limit)
  --timeout SECONDS   give up on a run of the tests after this long (60)
  --last COMMIT       the newest commit to use (HEAD)
  --depth N           how many commits to use, back from that one (500)
  --seed TEXT         decides every choice (1)
  --repository NAME   OWNER/NAME (the clone's folder, with / for +)
  --language NAME     ${Object.keys(LANGUAGES).join(", ")} (the one most changed)
  --runner NAME       what the cases call the test runner (the command's first word)
  --rename OLD=NEW    write a folder under another name in the logs; may be repeated`;

/** @param {string[]} words */
function readOptions(words) {
  const split = words.indexOf("--");
  const command = split < 0 ? [] : words.slice(split + 1);
  if (command.length === 0) throw new Error(USAGE);
  const { values, positionals } = parseArgs({
    args: words.slice(0, split),
    allowPositionals: true,
    options: {
      count: { type: "string", default: "25" },
      minutes: { type: "string", default: "Infinity" },
      timeout: { type: "string", default: "60" },
      last: { type: "string", default: "HEAD" },
      depth: { type: "string", default: "500" },
      seed: { type: "string", default: "1" },
      repository: { type: "string" },
      language: { type: "string" },
      runner: { type: "string", default: basename(command[0]) },
      rename: { type: "string", multiple: true, default: [] },
    },
  });
  if (positionals.length !== 2) throw new Error(USAGE);
  const [clone, out] = positionals;
  const [count, minutes, timeout, depth] = /** @type {const} */ (["count", "minutes", "timeout", "depth"]).map((name) => {
    if (Number(values[name]) > 0) return Number(values[name]);
    throw new Error(`--${name} takes a number above 0, not ${values[name]}`);
  });
  const renames = values.rename.map((rename) => {
    const parts = /^([^=]+)=(.*)$/.exec(rename);
    if (parts) return parts.slice(1);
    throw new Error(`--rename takes OLD=NEW, not ${rename}`);
  });
  if (values.language && !Object.hasOwn(LANGUAGES, values.language)) throw new Error(`${values.language} isn't one of ${Object.keys(LANGUAGES).join(", ")}`);
  const repository = values.repository ?? basename(resolve(clone), ".git").replace("+", "/");
  return { ...values, clone, out, command, count, minutes, timeout, depth, renames, repository };
}

/** @param {import("./checkout.mjs").Commit[]} history */
function mostChangedLanguage(history) {
  const paths = history.flatMap((commit) => commit.paths);
  const counts = Object.entries(LANGUAGES).map(([name, language]) => ({ name, count: paths.filter((path) => isProduct(path, language)).length }));
  const [most] = counts.sort((a, b) => b.count - a.count);
  if (most.count === 0) throw new Error(`these commits change no product code in ${Object.keys(LANGUAGES).join(", ")}`);
  return most.name;
}

/**
 * @param {string} path
 * @returns {import("./search.mjs").Found[]}
 */
function load(path) {
  const lines = existsSync(path) ? gunzipSync(readFileSync(path)).toString().split("\n") : [];
  return lines.filter(Boolean).map((line) => JSON.parse(line));
}

/**
 * The file is whole at every moment. It is written anew, because some readers stop at the first of several gzip streams.
 * @param {string} path
 * @param {object[]} cases
 */
function save(path, cases) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.part`, gzipSync(cases.map((made) => `${JSON.stringify(made)}\n`).join("")));
  renameSync(`${path}.part`, path);
}

/** @param {ReturnType<typeof readOptions>} options */
async function makeCases(options) {
  const { out, repository, runner } = options;
  const deadline = Date.now() + options.minutes * 60_000;
  const cases = load(out);
  const checkout = new Checkout(options.clone, basename(repository));
  const history = checkout.history(options.last, options.depth);
  if (history.length <= BUILD_SIZE) throw new Error(`a build needs ${BUILD_SIZE + 1} commits, and there are ${history.length}`);
  const language = options.language ?? mostChangedLanguage(history);
  const project = {
    checkout,
    history,
    language: LANGUAGES[language],
    random: new Random(`${options.seed} ${repository} ${cases.length}`),
    runSuite: () => runSuite(checkout, options),
    outOfTime: () => cases.length >= options.count || Date.now() > deadline,
  };
  const search = new Search(project, cases);
  for await (const { culprit, good, bad, ...rest } of search.cases()) {
    const made = { repository, culprit, good, bad, language, runner, ...rest };
    cases.push(made);
    save(out, cases);
    console.log(`${culprit.slice(0, 12)} ${rest.kind}`);
  }
  const { tried, passed } = search.tally;
  console.log(`${out}: ${cases.length} cases, after ${search.runs} runs. With no slip, ${passed} of ${tried} builds passed.`);
  if (passed < tried / 2) console.error(`The tests often fail with no slip. ${search.brokenOutput.trimEnd()}`);
  if (cases.length === 0) process.exitCode = 1;
}

// Exiting ends the suite and removes the work tree. A signal alone would do neither.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => process.exit(130));
try {
  await makeCases(readOptions(process.argv.slice(2)));
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 2;
}
