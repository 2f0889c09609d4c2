import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { dropFromDisk } from "../support/drop.js";
import { commit, file, gitLog, times } from "../support/inputs.js";
import { CHANGELINE, ROOT } from "../support/site.js";
import { changesPages, expect, fixtureFile, test } from "../support/test.js";

const ONE = gitLog("one.txt", ["[X86] Fix a crash\n\nIt read past the end."]);

test("Changes pages are dropped, and one is removed @firefox", async ({ app }) => {
  await app.drop([...changesPages(), ONE]);
  await app.shows("15 of 15");
  await expect(app.sidebar.locator(".file .number")).toHaveText(["6", "8", "1"]);
  await expect(app.page).toHaveTitle("monday.txt and 2 more · changeline");
  await app.button("Remove tuesday.txt").click();
  await app.shows("7 of 7");
});

test("the file button adds to what is loaded", async ({ app }) => {
  await app.tryExample();
  await expect(app.sidebar).toContainText("made-up example");
  const [chooser] = await Promise.all([app.page.waitForEvent("filechooser"), app.pick("More", "Add files…")]);
  await chooser.setFiles(ONE);
  await app.shows("23 of 23");
});

test("a pasted Changes page is read", async ({ app }) => {
  await app.paste({ "text/plain": "Changes\r\n\r\n[X86] Fix a crash\r\n\r\nIt read past the end.\r\n\r\n[ARM] Add a test\r\n" });
  await expect(app.subjects).toHaveText(["Fix a crash", "Add a test"]);
});

test("a paste's HTML is used when it gives more than its text", async ({ app }) => {
  const html = fixtureFile("formats/jenkins-html/cards-with-links.html").buffer.toString();
  await app.paste({ "text/plain": "Changes\n\nOnly a subject\n", "text/html": html });
  await expect(app.rows.first().locator(".id")).toBeVisible();
});

test("a dropped folder gives the files in it, gzipped or not, but no hidden ones", async ({ app }, { outputDir }) => {
  const folder = `${outputDir}/builds`;
  mkdirSync(`${folder}/812`, { recursive: true });
  writeFileSync(`${folder}/812/changes.gz`, gzipSync(commit(1, "Zipped")));
  writeFileSync(`${folder}/813.txt`, commit(2, "Plain"));
  writeFileSync(`${folder}/.hidden`, commit(3, "Hidden"));
  await dropFromDisk(app.page, [folder]);
  await app.shows("2 of 2");
  await expect(app.sidebar.locator(".file bdi")).toHaveText(["builds/812/changes.gz", "builds/813.txt"]);
});

test("a hundred files chosen at once each keep their own name, and come back after a reload @firefox", async ({ app }) => {
  await app.choose(times(100, (number) => file(`${number}.txt`, commit(number, `Change ${number} of many`))));
  await app.shows("100 of 100");
  await app.search("file:70.txt", "1 of 100");
  await expect(app.rows).toContainText(["Change 70 of many"]);
  await app.address(/q=file/);
  await app.page.reload();
  await app.shows("1 of 100");
});

const FORMATS = join(ROOT, "tests/fixtures/formats");
const folders = readdirSync(FORMATS, { withFileTypes: true }).filter((entry) => entry.isDirectory() && entry.name !== "refused");
const facts = (jsonl) => jsonl.toString().trim().split("\n").map((line) => JSON.parse(line)).map(({ id, message, author, date }) => ({ id, message, author, date }));
const list = (sample) => spawnSync(CHANGELINE, ["list", "--format", "jsonl"], { input: sample.buffer });

// The Rust tests pin what every sample gives. One of each format shows that the browser's build agrees.
for (const { name: folder } of folders) {
  test(`a file of ${folder} gives the commits that the command line does, whatever it is called`, async ({ app }) => {
    const names = readdirSync(join(FORMATS, folder)).filter((name) => !name.includes(".snap"));
    const sample = names.map((name) => fixtureFile(`formats/${folder}/${name}`)).find((sample) => list(sample).status === 0);
    expect(sample, "a sample that has commits").toBeDefined();
    await app.choose({ ...sample, name: "download" });
    await expect(app.status).toHaveText(/^(\d+) of \1 commits?$/);
    expect(new Set(facts((await app.download("JSON Lines")).buffer))).toEqual(new Set(facts(list(sample).stdout)));
  });
}

test("UTF-16 from PowerShell keeps its accents", async ({ app }) => {
  await app.choose(file("log.txt", Buffer.from(`\ufeff${commit(0, "Café crème").replaceAll("\n", "\r\n")}`, "utf16le")));
  await expect(app.subjects).toHaveText(["Café crème"]);
});

test("a file that can't be read is named with its cause, and the rest stays", async ({ app }) => {
  await app.choose(ONE);
  await app.shows("1 of 1");
  await app.choose([file("nothing.txt", ""), file("report.pdf", "%PDF-1.7\n%\0\0\0"), file("reply.json", '{"message":"Bad credentials","documentation_url":"x"}')]);
  await expect(app.page.getByRole("alert")).toHaveText([/nothing\.txt.*empty/, /report\.pdf.*PDF/, /reply\.json.*Bad credentials/]);
  await app.shows("1 of 1");
});
