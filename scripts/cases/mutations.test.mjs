// Which files and lines can be given a bug, and which bugs.

import assert from "node:assert/strict";
import { test } from "node:test";
import { LANGUAGES, codeOf, isProduct, isTest } from "./languages.mjs";
import { mutants } from "./mutations.mjs";
import { Random } from "./random.mjs";

/**
 * Every wrong version of a line, over many seeds.
 * @param {string} text
 * @param {string} name The language.
 */
function mistakes(text, name) {
  const [language, random] = [LANGUAGES[name], new Random("1")];
  const code = codeOf(text, language);
  const all = Array.from({ length: 30 }, () => [...mutants([{ text, code, around: code }], language, random)]);
  return [...new Set(all.flat().map(({ altered }) => altered))].sort();
}

test("a planted bug changes one thing in the code, and nothing in a comment", () => {
  assert.deepEqual(mistakes("if a is not b or not c:  # 1 < 2", "python"), [
    "if a is b or not c:  # 1 < 2",
    "if a is not b and not c:  # 1 < 2",
    "if a is not b or c:  # 1 < 2",
  ]);
  assert.deepEqual(mistakes('f(a, b, "==") <= n - 1', "go"), [
    'f(a, b, "==") < n - 1',
    'f(a, b, "==") <= n',
    'f(a, b, "==") <= n + 1',
    'f(a, b, "==") <= n - 2',
    'f(b, a, "==") <= n - 1',
  ]);
  assert.deepEqual(mistakes("fn f<'a>(x: &'a T) -> U<'a> { g!(true) }", "rust"), ["fn f<'a>(x: &'a T) -> U<'a> { g!(false) }"]);
});

test("documentation and inline tests are not product code", () => {
  assert.equal(codeOf('"""a\n1"""\nx = 1', LANGUAGES.python), "    \n    \nx = 1");
  assert.equal(codeOf("fn f() {}\n#[cfg(test)]\nmod tests {\n}", LANGUAGES.rust), "fn f() {}\n");
});

test("a file is a test, product code or neither by its path", () => {
  const paths = ["src/test/java/ATest.java", "a_test.go", "testdata/a.txt", "src/a.spec.ts", "test.js", "src/latest.js", "examples/a.js", "a.d.ts"];
  assert.deepEqual(paths.filter(isTest), ["src/test/java/ATest.java", "a_test.go", "testdata/a.txt", "src/a.spec.ts", "test.js"]);
  assert.deepEqual(
    paths.filter((path) => isProduct(path, LANGUAGES.javascript)),
    ["src/latest.js"],
  );
});

test("a compiler's error names its file, and a failed assertion is not one", () => {
  for (const [name, output, file] of [
    ["go", "# example.org/a\n./a.go:3:2: undefined: B\n", "a.go"],
    ["go", "--- FAIL: TestA (0.00s)\n    a_test.go:3: got 1\n", undefined],
    ["rust", "error[E0425]: cannot find value `b` in this scope\n --> src/a.rs:3:2\n", "src/a.rs"],
    ["rust", "warning: unused variable: `b`\n --> src/a.rs:3:2\nerror: test failed\n", undefined],
    ["java", "src/A.java:3: error: cannot find symbol\n", "src/A.java"],
    ["java", "[ERROR] /a/A.java:[3,2] cannot find symbol\n", "/a/A.java"],
    ["java", "[WARNING] /a/A.java:[3,2] non-varargs call\n\tat ATest.a(ATest.java:3)\n", undefined],
  ]) {
    assert.equal(LANGUAGES[String(name)].compileError.exec(String(output))?.[1], file, output);
  }
});
