import { commit, file, gitLog, hash } from "../support/inputs.js";
import { expect, test, WITH_CLIPBOARD } from "../support/test.js";

const LOG = gitLog("build-812.txt", ["[X86] Third\n\nBody", "=SUM(A1) <b>Second</b>", "[X86] First"]);

const mark = (app, subject, name) => app.row(subject).getByRole("button", { name });

test("marks stay through adding a file, Back and a reload @firefox", async ({ app }) => {
  await app.tryExample();
  await app.address(/&f=/);
  await mark(app, "Require version", "Star").click();
  await app.choose(LOG);
  await app.shows("25 of 25");
  await app.search("is:starred", "1 of 25");
  await app.address(/q=/);
  await app.page.evaluate(() => history.back());
  await app.shows("25 of 25");
  await app.hasStored("marks", 1);
  await app.page.reload();
  await expect(mark(app, "Require version", "Star")).toHaveAttribute("aria-pressed", "true");
});

test("two tabs keep each other's marks @firefox", async ({ app, visit }) => {
  await app.choose(LOG);
  const other = await visit(await app.address(/&f=/), { beside: app });
  await mark(other, "Third", "Reviewed").click();
  await app.page.bringToFront();
  await mark(app, "Third", "Star").click();
  await mark(app, "First", "Star").click();
  await app.hasStored("marks", 2);
  await other.page.bringToFront();
  await other.search("is:starred is:reviewed", "1 of 3");
  await app.page.bringToFront();
  await app.page.reload();
  await app.search("is:starred is:reviewed", "1 of 3");
});

test("recent files open again, and are forgotten with their marks", async ({ app, visit, site }) => {
  await app.choose(file("build-811.txt", commit(100, "Earlier")));
  await app.shows("1 of 1");
  await app.choose(LOG);
  await mark(app, "Third", "Star").click();
  await app.hasStored("files", 2);
  await app.hasStored("marks", 1);
  const later = await visit(site.url, { beside: app });
  await later.button("build-811.txt").click();
  await later.shows("1 of 1");

  const last = await visit(site.url, { beside: app });
  await last.button("Forget build-812.txt").click();
  await expect(last.page.locator(".recent li")).toHaveCount(1);
  await last.hasStored("marks", 0);
  await last.button("Forget everything").click();
  await expect(last.dialog).toContainText("This removes 1 file");
  await last.dialog.getByRole("button", { name: "Forget everything" }).click();
  await last.hasStored("files", 0);
});

for (const [fault, script] of [
  ["forbidden", 'IDBFactory.prototype.open = () => { throw new DOMException("", "SecurityError"); };'],
  ["full", "IDBObjectStore.prototype.put = function () { this.transaction.abort(); return new EventTarget(); };"],
]) {
  test(`with storage ${fault} the page works, and says what won't be kept`, async ({ visit, site }) => {
    site.prepend("worker-start.js", script);
    const before = () => Object.defineProperty(window, "localStorage", { get: () => { throw new DOMException("", "SecurityError"); } });
    const app = await visit(site.url, { before });
    await app.choose(LOG);
    await expect(app.notices).toContainText("these files won't be kept");
    await mark(app, "Third", "Star").click();
    await expect(app.notices).toContainText("your marks won't be kept");
    await app.search("is:starred", "1 of 3");
  });
}

test("storage of version 1 opens", async ({ visit, site }) => {
  site.files.set("blank.html", '<link rel="icon" href="data:,">');
  const blank = await visit(`${site.url}blank.html`);
  const fingerprint = "00000000aa0000000000000001";
  const records = {
    files: [fingerprint, `{"fingerprint":"${fingerprint}","name":"old.txt","commits":3,"opened":1620043200,"original":true,"corrections":[],"repository":""}`],
    blobs: [fingerprint, LOG.buffer.toString()],
    marks: [hash(0), `{"address":"${hash(0)}","starred":true,"reviewed":false,"note":"From before","files":["${fingerprint}"]}`],
  };
  await blank.page.evaluate(async (records) => {
    const opening = indexedDB.open("changeline", 1);
    opening.onupgradeneeded = () => {
      for (const [store, [key, value]] of Object.entries(records)) {
        opening.result.createObjectStore(store).put(store === "blobs" ? new Blob([value]) : value, key);
      }
    };
    await new Promise((opened) => (opening.onsuccess = opened));
    opening.result.close();
  }, records);
  const app = await visit(site.url, { beside: blank });
  await expect(app.page.locator(".recent")).toContainText("3 commits · 2021-05-03");
  await app.button("old.txt").click();
  await app.search("is:starred", "1 of 3");
  await expect(app.rows.locator(".note")).toContainText("From before");
});

test("a saved file restores the commits, the view and the marks in a fresh profile", async ({ app, visit }) => {
  await app.choose(LOG);
  await app.search("[X86]", "2 of 3");
  await app.open("Third");
  await mark(app, "First", "Star").click();
  const elsewhere = await visit();
  await elsewhere.choose(await app.download("Saved file"));
  await elsewhere.shows("2 of 3");
  await expect(elsewhere.openSubjects).toHaveText(["Third"]);
  await expect(mark(elsewhere, "First", "Star")).toHaveAttribute("aria-pressed", "true");
});

test("the view is exported to a file and to the clipboard, with its text still text", async ({ visit, site }) => {
  const app = await visit(site.url, WITH_CLIPBOARD);
  await app.choose(LOG);
  await app.search("-Third", "2 of 3");
  const csv = await app.download("CSV");
  expect(csv.name).toBe("changes.csv");
  expect(csv.buffer.toString()).toContain("'=SUM(A1)");
  await app.openExport("Markdown");
  await app.button("Copy Markdown").click();
  await expect(app.dialog).toContainText("Markdown copied");
  const notes = await app.clipboard();
  expect(notes).toMatch(/# X86\n+- First/);
  expect(notes).not.toMatch(/Third|[^\\]<b>/);
});
