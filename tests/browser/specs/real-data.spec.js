// Checks on real files, which aren't in the repository. Every behaviour here is also tested on made-up ones.

import { commit, file } from "../support/inputs.js";
import { readHistory } from "../support/logs.js";
import { expect, outside, outsideFile, test } from "../support/test.js";

test("three real Changes pages give their commits, tags and reverts", async ({ app }) => {
  await app.drop(["2021-11", "2021-05", "2020-08"].map((month) => outsideFile(`changes-pages/${month}.txt`)));
  await app.shows("30 of 30");
  await expect(app.sidebar.locator(".file .number")).toHaveText(["9", "15", "6"]);
  expect((await app.controls()).length).toBeLessThanOrEqual(15);
  await app.search("[X86] OR [AMDGPU] -is:nfc", "6 of 30");
  await app.search("file:2021-05 -is:cancelled", "13 of 30");
});

test("a real history shows what was reverted in 2023 and never relanded", async ({ app }) => {
  const history = readHistory(outside("histories/circt.jsonl.gz"));
  await app.choose(file("circt.txt", history.reverse().map((row) => commit(0, row.message, row)).join("")));
  await app.search("is:reverted after:2023 before:2024", "6 of 9,283");
  const ids = await app.rows.evaluateAll((rows) => rows.map((row) => row.dataset.commit.slice(0, 9)));
  // Model-labelled, from the history's messages.
  expect(ids.sort()).toEqual(["3ddf879a1", "8cb55c277", "9aa2d2b9c", "e49b521e5", "e96c69ba0", "f7e40324a"]);
});
