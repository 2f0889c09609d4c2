import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

import { commit, file, gitLog } from "../support/inputs.js";
import { expect, realPages, outside, outsideFile, test } from "../support/test.js";

const ONE = gitLog("one.txt", ["[X86] Fix a crash\n\nIt read past the end."]);

test("the real pages are dropped, and one is removed @firefox", async ({ app }) => {
  await app.drop(realPages());
  await app.shows("30 of 30");
  await expect(app.sidebar.locator(".file-detail")).toHaveText([/9 commits/, /15 commits/, /6 commits/]);
  await expect(app.page).toHaveTitle("2021-11.txt and 2 more · changeline");
  await app.button("Remove 2021-05.txt").click();
  await app.shows("15 of 15");
});

test("the file button adds to what is loaded", async ({ app }) => {
  await app.tryExample();
  await expect(app.sidebar).toContainText("made-up example");
  const [chooser] = await Promise.all([app.page.waitForEvent("filechooser"), app.button("Add files").click()]);
  await chooser.setFiles(ONE);
  await app.shows("23 of 23");
});

test("a pasted Changes page is read", async ({ app }) => {
  await app.paste({ "text/plain": "Changes\r\n\r\n[X86] Fix a crash\r\n\r\nIt read past the end.\r\n\r\n[ARM] Add a test\r\n" });
  await expect(app.subjects).toHaveText(["Fix a crash", "Add a test"]);
});

test("a paste's HTML is used when it gives more than its text", async ({ app }) => {
  const html = outsideFile("formats/jenkins-html/cards-with-links.html").buffer.toString();
  await app.paste({ "text/plain": "Changes\n\nOnly a subject\n", "text/html": html });
  await expect(app.rows.first().locator(".id")).toBeVisible();
});

test("a dropped folder gives the files in it, gzipped or not, but no hidden ones", async ({ app }, { outputDir }) => {
  const folder = `${outputDir}/builds`;
  mkdirSync(`${folder}/812`, { recursive: true });
  writeFileSync(`${folder}/812/changes.gz`, gzipSync(commit(1, "Zipped")));
  writeFileSync(`${folder}/813.txt`, commit(2, "Plain"));
  writeFileSync(`${folder}/.hidden`, commit(3, "Hidden"));
  await app.button("Choose files").waitFor();
  const devtools = await app.page.context().newCDPSession(app.page);
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await devtools.send("Input.dispatchDragEvent", { type, x: 30, y: 600, data: { items: [], files: [folder], dragOperationsMask: 1 } });
  }
  await app.shows("2 of 2");
  await expect(app.sidebar.locator(".file bdi")).toHaveText(["builds/812/changes.gz", "builds/813.txt"]);
});

for (const [folder, name] of [
  ["buildbot-json", "build-changes.json"],
  ["github-json", "compare.json"],
  ["gitlab-json", "commits.json"],
  ["jenkins-changelog", "git-current.xml"],
  ["jenkins-html", "table-img-icons-github-links.html"],
  ["jenkins-json", "changeset-nodejs-long-message.json"],
  ["jenkins-text", "one-line-header.txt"],
  ["mbox", "series-four-patches.patch"],
]) {
  test(`${folder} gives its commits, whatever the file is called`, async ({ app }) => {
    const expected = JSON.parse(readFileSync(outside(`formats/${folder}/expected.json`), "utf8"))[name];
    await app.choose({ ...outsideFile(`formats/${folder}/${name}`), name: "download" });
    await app.shows(`${expected.length} of ${expected.length}`);
    const rows = (await app.download("JSON Lines")).buffer.toString().trim().split("\n").map((line) => JSON.parse(line));
    const facts = (commits) => commits.map(({ id, subject, author, date }) => [id, subject, author, date]).sort();
    expect(facts(rows)).toEqual(facts(expected));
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
