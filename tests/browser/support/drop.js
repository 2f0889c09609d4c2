// A real drop of files or folders from disk, which only Chromium's own protocol can make.

/**
 * @param {import("playwright-core").Page} page
 * @param {string[]} files Their paths.
 */
export async function dropFromDisk(page, files) {
  const devtools = await page.context().newCDPSession(page);
  for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
    await devtools.send("Input.dispatchDragEvent", { type, x: 30, y: 600, data: { items: [], files, dragOperationsMask: 1 } });
  }
  await devtools.detach();
}
