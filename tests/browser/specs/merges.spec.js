import { commit, file, hash } from "../support/inputs.js";
import { expect, test } from "../support/test.js";

/** Newest first: a number, the parents' numbers, a decoration and the message. */
const COMMITS = [
  [6, [5], " (tag: v1.1)", "Release"],
  [5, [3, 4], "", "Merge pull request #7 from dev/c\n\nAdd coupons"],
  [4, [2], "", "Address feedback"],
  [3, [1], " (tag: v1.0)", "Trim names"],
  [2, [1], "", "Add a coupon field"],
  [1, [0], "", "Start"],
];

const log = (name, ids) =>
  file(name, COMMITS.map(([own, parents, names, message]) => commit(own, message, { id: ids(own, parents).map(hash).join(" ") + names })).join(""));
const WITH_PARENTS = log("parents.log", (own, parents) => [own, ...parents]);
const WITHOUT_PARENTS = log("plain.log", (own) => [own]);

test("a pull request is one row that opens to its commits, in a link too", async ({ app, visit }) => {
  await app.choose(WITH_PARENTS);
  await app.shows("6 of 6");
  await expect(app.subjects).toHaveText(["Release", "Add coupons (#7)", "Trim names", "Start"]);
  await app.row("Add coupons").getByRole("button", { name: "2 commits" }).click();
  const opened = ["Release", "Add coupons (#7)", "Address feedback", "Add a coupon field", "Trim names", "Start"];
  await expect(app.subjects).toHaveText(opened);
  const receiver = await visit(await app.share());
  await expect(receiver.subjects).toHaveText(opened);
});

test("a filter finds a commit inside, and a release is chosen from the sidebar", async ({ app }) => {
  await app.choose(WITH_PARENTS);
  await app.search("feedback", "1 of 6");
  await expect(app.subjects).toHaveText(["Add coupons (#7)", "Address feedback"]);
  await expect(app.row("Add coupons")).toContainText("1 of 2 commits");
  await app.search("", "6 of 6");
  await app.sidebar.getByRole("button", { name: /^v1\.1/ }).click();
  await expect(app.filter).toHaveValue("range:v1.1");
  await app.shows("4 of 6");
});

test("without parents a range names the command and offers rows, until a second file gives them", async ({ app }) => {
  await app.choose(WITHOUT_PARENTS);
  await app.search("range:v1.0..v1.1", "0 of 6");
  await expect(app.notices).toContainText("git log --parents");
  await app.button("Search for row:1..3").click();
  await app.shows("3 of 6");
  await app.choose(WITH_PARENTS);
  await app.search("range:v1.0..v1.1", "4 of 6");
});

test("the side pane lists a pull request's commits, and goes to one", async ({ visit, site }) => {
  const app = await visit(site.url, { device: { viewport: { width: 1920, height: 1080 } } });
  const pane = app.page.getByRole("region", { name: "Current commit" });
  await app.choose(WITH_PARENTS);
  await app.row("Add coupons").locator(".subject").click();
  await pane.getByRole("button", { name: "Address feedback" }).click();
  await expect(pane.getByRole("heading")).toHaveText("Address feedback");
  await expect(app.row("Address feedback")).toBeVisible();
});
