import { commit, file, gitLog, hash } from "../support/inputs.js";
import { expect, test, WITH_CLIPBOARD } from "../support/test.js";

const UPSTREAM = gitLog("upstream.log", [
  `net: close the pipe\n\nFollow-up to ${hash(1)}`,
  "dns: add a cache",
  `tls: free the session\n\nFixes: ${hash(3)}`,
  "tls: add session reuse",
]);
const BRANCH = file("branch.log", commit(9, `[1.x] tls: add session reuse\n\n(cherry picked from commit ${hash(3)})`));

test("a branch's missing fix is flagged, and its badge leads to the fix", async ({ app }) => {
  await app.choose([UPSTREAM, BRANCH]);
  await app.button("3 missing from branch.log").click();
  await app.shows("3 of 5");
  await expect(app.filter).toHaveValue("only:upstream.log -is:picked");
  await app.search("is:unfixed", "1 of 5");
  await app.button("fix missing").click();
  await expect(app.row("free the session")).toContainText("needed fix");
});

test("the cherry-pick command offers the fix that a match needs", async ({ visit, site }) => {
  const app = await visit(site.url, WITH_CLIPBOARD);
  const copied = async () => {
    await app.button("Copy Cherry-pick command").click();
    return app.clipboard();
  };
  await app.choose([UPSTREAM, BRANCH]);
  await app.search("[dns]", "1 of 5");
  await app.openExport("Cherry-pick command");
  await expect.poll(copied).toBe(`git cherry-pick -x ${hash(1)}`);
  await app.dialog.getByRole("checkbox", { name: "Add the later fix" }).check();
  await expect.poll(copied).toBe(`git cherry-pick -x ${hash(1)} ${hash(0)}`);
});

test("a cherry-pick command that is too long for one line comes with a list", async ({ app }) => {
  await app.choose(file("long.log", Array.from({ length: 800 }, (_, nth) => `${hash(nth)} Change it\n`).join("")));
  await app.shows("800 of 800");
  const list = await app.download("Cherry-pick command");
  expect(list.name).toBe("picks.txt");
  expect(list.buffer.toString().trim().split("\n")).toHaveLength(800);
});

test("the preview of the release notes follows its switches, and so does the download", async ({ app }) => {
  await app.choose(gitLog("release.log", ["Bump zlib from 1.2 to 1.3", "fix: keep <b>tags</b>", "feat!: drop the flag\n\nBREAKING CHANGE: use `--new`"]));
  await app.shows("3 of 3");
  await app.openReleaseNotes();
  const preview = app.dialog.getByRole("document", { name: "Preview" });
  await expect(preview.getByRole("heading")).toHaveText(["Breaking changes", "Fixes", "Contributors"]);
  await expect(preview.locator("code")).toHaveText("--new");
  await expect(preview).toContainText("keep <b>tags</b>");
  await app.dialog.getByRole("checkbox", { name: "Dependency bumps (1)" }).check();
  await expect(preview).toContainText("Bump zlib");
  expect((await app.takeDownload()).buffer.toString()).toContain("## Dependency bumps");
});

test("a link pattern makes links, travels in a link, and can't lead to a script", async ({ app, visit }) => {
  await app.choose(gitLog("shop.log", ["[SHOP-25] test: cover the checkout", "Other"]));
  await app.search("[SHOP-25]", "1 of 2");
  await app.pick("More", "Link to your tracker…");
  await app.dialog.getByRole("textbox", { name: "Pattern" }).fill("SHOP-{n}");
  const address = app.dialog.getByRole("textbox", { name: "Web address" });
  await address.fill("javascript:alert({n})");
  await app.button("Add").click();
  await expect(app.dialog).toContainText("Give a web address");
  await address.fill("https://example.org/browse/SHOP-{n}");
  await app.button("Add").click();
  await app.button("Close").click();
  const colleague = await visit(await app.share());
  await expect(colleague.rows.getByRole("link", { name: "SHOP-25" })).toHaveAttribute("href", "https://example.org/browse/SHOP-25");
});
