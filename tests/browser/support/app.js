// The page as a user works it.

import { readFile } from "node:fs/promises";

import { expect } from "@playwright/test";

export class App {
  /** @param {import("@playwright/test").Page} page */
  constructor(page) {
    this.page = page;
    this.filter = page.getByRole("searchbox", { name: "Filter" });
    this.status = page.getByRole("status");
    this.rows = page.locator("[data-commit]");
    this.subjects = this.rows.locator(".subject");
    this.openSubjects = page.locator(".row.is-open .subject");
    this.notices = page.locator(".notices");
    this.dialog = page.getByRole("dialog");
    this.link = this.dialog.getByRole("textbox", { name: "Link" });
    this.list = page.getByRole("region", { name: "Timeline" });
    this.card = page.getByRole("region", { name: "Failure", exact: true });
    this.sidebar = page.getByRole("complementary");
  }

  /** @param {string | RegExp} name */
  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** @param {string | RegExp} subject */
  row(subject) {
    return this.rows.filter({ has: this.page.locator(".subject", { hasText: subject }) });
  }

  /** Until then, the page may be showing the stand-in that `site/start.js` draws. */
  async hasStarted() {
    await this.page.locator("main").waitFor();
  }

  /**
   * Waits until the rows and the count are those of this query. The count alone can't tell, since it may
   * be the same as for the last one.
   * @param {string} query
   */
  async hasAnswered(query) {
    await expect(this.status).toHaveAttribute("data-query", query);
  }

  /** @param {string} count As in "3 of 40". */
  async shows(count) {
    await expect(this.status).toHaveText(`${count} commits`);
  }

  /** @param {Parameters<import("@playwright/test").Locator["setInputFiles"]>[0]} files */
  async choose(files) {
    await this.page.locator("input[type=file]").first().setInputFiles(files);
  }

  /** @param {{ name: string, buffer: Buffer }[]} files */
  async drop(files) {
    const contents = files.map(({ name, buffer }) => ({ name, bytes: [...buffer] }));
    await this.page.locator("main").evaluate((target, contents) => {
      const dataTransfer = new DataTransfer();
      for (const { name, bytes } of contents) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      for (const type of ["dragover", "drop"]) target.dispatchEvent(new DragEvent(type, { dataTransfer, bubbles: true, cancelable: true }));
    }, contents);
  }

  /** @param {Record<string, string>} texts By media type. */
  async paste(texts) {
    await this.page.locator("main").evaluate((target, texts) => {
      const clipboardData = new DataTransfer();
      for (const [type, text] of Object.entries(texts)) clipboardData.setData(type, text);
      target.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
    }, texts);
  }

  /** The example's commits, ranked against its red build. */
  async tryRedBuild() {
    await this.hasStarted();
    await this.button("Try a red build").click();
    await this.shows("22 of 22");
    await expect(this.button("Copy report")).toBeVisible();
  }

  /** The example's commits as a plain timeline. */
  async tryExample() {
    await this.hasStarted();
    await this.button("Try an example").click();
    await this.shows("22 of 22");
  }

  /**
   * @param {string} query
   * @param {string} count
   */
  async search(query, count) {
    await this.filter.fill(query);
    await this.filter.blur();
    await this.hasAnswered(query);
    await this.shows(count);
  }

  /**
   * Types into the empty filter key by key. Any suggestions that show afterwards are for the whole text.
   * @param {string} query
   */
  async type(query) {
    await this.filter.pressSequentially(query);
    await this.hasAnswered(query);
  }

  /** @param {string} item */
  async fromCardMenu(item) {
    await this.button("More about the failure").click();
    await this.card.getByRole("button", { name: item, exact: true }).click();
  }

  /** Opens the card's list of a run's failures, unless it is open. */
  async openFailures() {
    const list = this.card.locator(".failure-list");
    if ((await list.getAttribute("open")) === null) await list.locator("summary").click();
  }

  /**
   * Gives a bisection its answer, and waits until it has gone on to another commit.
   * @param {() => Promise<unknown>} answer
   */
  async answerBisection(answer) {
    const command = this.page.locator(".bisection code");
    const before = await command.innerText();
    await answer();
    await expect(command).not.toHaveText(before);
  }

  /**
   * Presses an item of a menu.
   * @param {string} menu
   * @param {string | RegExp} item
   */
  async pick(menu, item) {
    await this.button(menu).click();
    await this.page.getByRole("group", { name: menu, exact: true }).getByText(item, { exact: true }).click();
  }

  /**
   * Chooses an option in the Display menu or, given none, flips a switch there.
   * @param {string} setting
   * @param {string} [option]
   */
  async display(setting, option) {
    await this.button("Display").click();
    if (option) await this.page.getByLabel(setting).selectOption(option);
    else await this.page.getByRole("switch", { name: setting }).click();
    await this.press("Escape");
  }

  /**
   * Opens a dialog from the header, where it has a button or else an item in the menu.
   * @param {string} name
   */
  async openDialog(name) {
    await this.button("More").waitFor();
    if (await this.button(name).isVisible()) await this.button(name).click();
    else await this.pick("More", `${name}…`);
  }

  /** The names of the controls on the page, outside the commits' rows and the facets' values. */
  controls() {
    return this.page.locator("a, button, input, select, summary, [role=slider]").evaluateAll((all) =>
      all.filter((one) => one.checkVisibility() && !one.closest("[data-commit], .facet")).map((one) => one.ariaLabel ?? one.textContent),
    );
  }

  clipboard() {
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** @param {string | RegExp} subject */
  async open(subject) {
    await this.row(subject).locator("[aria-expanded]").click();
    await expect(this.row(subject).locator(".body")).toBeVisible();
  }

  /** @param {string[]} keys */
  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /**
   * The address bar, once it has caught up.
   * @param {RegExp} pattern
   */
  async address(pattern) {
    const read = () => this.page.evaluate(() => location.href);
    await expect.poll(read).toMatch(pattern);
    return read();
  }

  /** Opens Share, and unfolds its choices. */
  async openShare() {
    await this.button("Share").click();
    await this.dialog.getByText("Change what the link holds").click();
  }

  /** @param {{ kind?: string, withMarks?: boolean }} choices */
  async share({ kind, withMarks } = {}) {
    await this.openShare();
    if (kind) await this.changeLink(this.dialog.getByRole("radio", { name: kind }));
    if (withMarks) await this.changeLink(this.dialog.getByRole("checkbox", { name: "Include my marks" }));
    return this.takeLink();
  }

  /**
   * Checks a choice in the Share dialog. The browser shows the tick at once, and the new link comes later.
   * @param {import("@playwright/test").Locator} choice
   */
  async changeLink(choice) {
    const before = await this.link.inputValue();
    if (await choice.isChecked()) return;
    await choice.check();
    await expect(this.link).not.toHaveValue(before);
  }

  async takeLink() {
    const link = await this.link.inputValue();
    await this.button("Close").click();
    await expect(this.dialog).toBeHidden();
    return link;
  }

  /** @param {string} output As the Export dialog names it. */
  async openExport(output) {
    await this.openDialog("Export");
    await this.dialog.getByText(output, { exact: true }).click();
  }

  /** The dialog's buttons move when its preview arrives, so this waits for that. */
  async openReleaseNotes() {
    await this.openDialog("Release notes");
    await expect(this.dialog.locator(".notes-preview")).toHaveAttribute("aria-busy", "false");
  }

  /** @param {string} output */
  async download(output) {
    await this.openExport(output);
    return this.takeDownload();
  }

  async takeDownload() {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.button(/^Download/).click()]);
    await this.button("Close").click();
    return { name: download.suggestedFilename(), mimeType: "application/octet-stream", buffer: await readFile(await download.path()) };
  }

  /**
   * Waits until the worker has written this many records, which a reload must not outrun.
   * @param {"files" | "marks"} store
   * @param {number} count
   */
  async hasStored(store, count) {
    const read = (/** @type {string} */ store) =>
      new Promise((resolve) => {
        const opening = indexedDB.open("changeline");
        opening.onsuccess = () => {
          const counting = opening.result.transaction(store).objectStore(store).count();
          counting.onsuccess = () => resolve(counting.result);
          opening.result.close();
        };
      });
    await expect.poll(() => this.page.evaluate(read, store)).toBe(count);
  }
}
