import { commit, file, times } from "../support/inputs.js";
import { expect, test } from "../support/test.js";

const EDIT = `diff --git a/src/fold.c b/src/fold.c
--- a/src/fold.c
+++ b/src/fold.c
@@ -811,3 +811,3 @@ int combine(Node node)
   if (isLoad(node))
-    return foldLoad(node, limit);
+    return foldStore(node, limit);
   return "<img src=x>";
diff --git a/old.png b/new.png
similarity index 90%
rename from old.png
rename to new.png
Binary files a/old.png and b/new.png differ

`;

const added = (count) => `diff --git a/table.c b/table.c
new file mode 100644
--- /dev/null
+++ b/table.c
@@ -0,0 +1,${count} @@
${times(count, (index) => `+entry(${index + 1});\n`).join("")}
`;

const log = (lines = 5) => file("log.txt", commit(1, "Fold stores") + EDIT + commit(2, "Add a table") + added(lines));
const diffOf = (app, path) => app.page.getByRole("group", { name: `Diff of ${path}` });

test("a row has its size, and its files open to numbered lines with the changed words marked", async ({ app }) => {
  await app.choose(log());
  await expect(app.rows.locator(".size")).toHaveText(["+1 −1", "+5 −0"]);
  await app.open("Fold stores");
  await expect(app.page.locator(".changed-file")).toHaveText([/src\/fold.c/, /new.png renamed from old.png binary/]);
  await app.button(/^src\/fold.c/).click();
  const diff = diffOf(app, "src/fold.c");
  await expect(diff.locator(".diff-gutter")).toHaveText(["", "811811", "812−", "812+", "813813"]);
  await expect(diff.locator("em")).toHaveText(["foldLoad", "foldStore"]);
  await expect(diff).toContainText("<img src=x>");
  await app.button(/^src\/fold.c/).click();
  await expect(diff).toBeHidden();
});

test("a word that only a diff holds leads to its line", async ({ app }) => {
  await app.choose(log());
  await app.search("FOLDLOAD", "0 of 2");
  await app.button("Search the diffs").click();
  await expect(app.filter).toHaveValue("diff:FOLDLOAD");
  await app.button(/^fold.c:812 − return foldLoad/).click();
  await expect(diffOf(app, "src/fold.c").locator("[aria-current] mark")).toHaveText("foldLoad");
  await app.search("added:foldLoad", "0 of 2");
});

test("a click on a matching line puts the match on screen, however far down and to the right it is", async ({ app }) => {
  const edit = (name, line) => `diff --git a/${name} b/${name}\n--- a/${name}\n+++ b/${name}\n@@ -1 +1,2 @@\n start\n+${line}\n`;
  const edits = times(60, (index) => edit(`${index}.c`, index === 50 ? `${"call(); ".repeat(40)}needle();` : "hay();"));
  await app.choose(file("log.txt", commit(1, `Change much\n\n${"A paragraph.\n\n".repeat(20)}`) + edits.join("")));
  await app.search("diff:needle", "1 of 1");
  for (const [width, height, holder] of [[1920, 1080, ".pane"], [1280, 720, ".list"], [390, 844, ".list"]]) {
    await app.page.setViewportSize({ width, height });
    await expect(app.page.locator(".pane")).toHaveCount(holder === ".pane" ? 1 : 0);
    await app.button(/^50.c:2/).click();
    await expect(app.page.locator(`${holder} .diff`)).toBeFocused();
    await expect(app.page.locator(`${holder} .diff [aria-current] mark`)).toBeInViewport({ ratio: 0.99 });
    if (holder === ".list") await app.rows.getByRole("button", { name: "Body" }).click();
    await expect(app.openSubjects).toHaveCount(0);
  }
});

for (const count of [50_000, 1_000_000]) {
  test(`any of a diff's ${count.toLocaleString("en")} lines can be reached, and only those near the view exist`, async ({ app }) => {
    await app.choose(log(count));
    await app.search("added:entry(40000)", "1 of 2");
    await app.button(/^table.c:40000/).click();
    const diff = diffOf(app, "table.c");
    await expect(diff.getByText("entry(40000);")).toBeInViewport();
    await diff.evaluate((box) => (box.scrollTop = box.scrollHeight));
    await expect(diff.getByText(`entry(${count});`)).toBeInViewport();
    expect(await diff.locator(".diff-row").count()).toBeLessThan(300);
    await diff.press("Home");
    await expect(diff.getByText("entry(1);")).toBeInViewport();
  });
}

test("diffs come back after a reload, go in a saved file by choice, and never in a link", async ({ app, visit }) => {
  await app.choose(log());
  await app.search("diff:foldStore", "1 of 2");
  await app.address(/foldStore/);
  await app.hasStored("files", 1);
  await app.page.reload();
  await app.shows("1 of 2");
  for (const [choice, count] of [["Saved file with diffs", "1 of 2"], ["Saved file", "0 of 2"]]) {
    const other = await visit();
    await other.choose(await app.download(choice));
    await other.shows(count);
  }
  const reader = await visit(await app.share({ kind: "All commits" }));
  await expect(reader.notices).toContainText("No loaded file has diffs");
  await reader.choose(log());
  await reader.shows("1 of 2");
});
