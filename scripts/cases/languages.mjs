// Tells product code from tests, code from comments and strings, and a compiler's error from a test's.

import { extname } from "node:path";

/**
 * @typedef {object} Language
 * @property {string[]} extensions
 * @property {RegExp[]} prose Comments and strings.
 * @property {RegExp} compileError Its first group is the file at fault.
 * @property {boolean} checksNames Whether a wrong name stops the build.
 * @property {RegExp} [inlineTests] Where the tests begin in a file of product code.
 */

const SLASH_COMMENT = /\/\/.*|\/\*[^]*?\*\//;
const HASH_COMMENT = /#.*/;
const QUOTED = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/;
const TRIPLE_QUOTED = /"""[^]*?"""|'''[^]*?'''/;
const BACKTICKED = /`[^`]*`/;

/** @type {Language} */
const JAVASCRIPT = {
  extensions: [".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".tsx"],
  prose: [SLASH_COMMENT, QUOTED, BACKTICKED],
  compileError: /(\S+\.[cm]?[jt]sx?)(?:\S*(?: -)? error TS|:\d+\n.*\n.*\n\nSyntaxError|: Unexpected token|:\d+:\d+: ERROR)/,
  checksNames: false,
};

/** @type {Record<string, Language>} */
export const LANGUAGES = {
  python: {
    extensions: [".py"],
    prose: [HASH_COMMENT, TRIPLE_QUOTED, QUOTED],
    compileError: /File "(.+\.py)", line \d+\n(?:.*\n){1,2}(?:E +)?(?:Syntax|Indentation)Error/,
    checksNames: false,
  },
  ruby: {
    extensions: [".rb"],
    prose: [HASH_COMMENT, QUOTED],
    compileError: /(\S+\.rb):\d+: syntax error/,
    checksNames: false,
  },
  javascript: JAVASCRIPT,
  typescript: JAVASCRIPT,
  go: {
    extensions: [".go"],
    prose: [SLASH_COMMENT, QUOTED, BACKTICKED],
    compileError: /^# .*\n(?:\.\/)?(\S+\.go):\d+:\d+: /m,
    checksNames: true,
  },
  rust: {
    extensions: [".rs"],
    // A lone ' starts a lifetime.
    prose: [SLASH_COMMENT, /r#"[^]*?"#|"(?:\\[^]|[^"\\])*"|'(?:\\.[^']*|[^'\\])'/],
    compileError: /^error.*\n\s*--> (\S+\.rs):/m,
    checksNames: true,
    inlineTests: /#\[cfg\(test\)\]\s*mod \w+ \{|#\[test\]/,
  },
  java: {
    extensions: [".java"],
    prose: [SLASH_COMMENT, TRIPLE_QUOTED, QUOTED],
    compileError: /^(?:\[ERROR\] )?(\S+\.java):(?:\d+: error:|\[\d)/m,
    checksNames: true,
  },
};

const TEST_FOLDER = /(^|\/)(tests?|specs?|__tests__|__snapshots__|_?testdata|_test|fixtures)\//;
const TEST_FILE = /(^|\/)(tests?(_[^/]*)?|conftest|[^/]*[._-](tests?|spec))\.\w+$/;
const NOT_PRODUCT = /(^|\/)(\.|(docs?|_?examples?|bench\w*|fuzz|scripts|dist|vendor)\/|(setup|noxfile)\.py$)|\.(min|config|d)\.\w+$/;

/** @param {string} path */
export const isTest = (path) => TEST_FOLDER.test(path) || TEST_FILE.test(path);

/**
 * @param {string} path
 * @param {Language} language
 */
export const isProduct = (path, language) => language.extensions.includes(extname(path)) && !isTest(path) && !NOT_PRODUCT.test(path);

/**
 * A file's product code, with every character in its place. Comments become spaces, and strings become runs of `"`.
 * @param {string} text
 * @param {Language} language
 */
export function codeOf(text, language) {
  const prose = new RegExp(language.prose.map((pattern) => pattern.source).join("|"), "g");
  const code = text.replace(prose, (found) => found.replace(/[^\n]/g, /^[/#]/.test(found) || found.includes("\n") ? " " : '"'));
  return language.inlineTests ? code.split(language.inlineTests)[0] : code;
}
