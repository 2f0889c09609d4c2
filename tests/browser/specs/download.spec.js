import { allFiles, firstScreenFiles, gzippedBytes } from "../support/download.js";
import { expect, test } from "../support/test.js";

test("the first screen takes at most 250 KB, gzipped", async ({ visit, site }) => {
  // The screen has to appear with nothing but the files that are counted.
  const counted = firstScreenFiles();
  for (const name of allFiles().filter((name) => !counted.includes(name))) site.files.set(name, "/* withheld */");
  const app = await visit();
  await expect(app.button("Try an example")).toBeVisible();
  expect(gzippedBytes(counted)).toBeLessThanOrEqual(250_000);
});

test("the whole site takes at most 2.5 MB, gzipped", () => {
  expect(gzippedBytes(allFiles())).toBeLessThanOrEqual(2_500_000);
});
