import axe from "axe-core";

import { gitLog, times } from "../support/inputs.js";
import { STATES } from "../support/states.js";
import { expect, test } from "../support/test.js";

const WCAG_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];

/** Runs in the page. Code blocks scroll sideways, and long names end in an ellipsis. */
function overflowing() {
  const sticksOut = (element) => element.checkVisibility({ visibilityProperty: true }) && element.getBoundingClientRect().right > innerWidth + 1;
  const scrollsSideways = (element) => element.scrollWidth > element.clientWidth + 1;
  const outside = [...document.querySelectorAll("#app *:not(pre *, .matching-line *, .matching-change *, .diff *, .log *, .failure-list span *, .failure-title *, .command code)")].filter(sticksOut);
  const scrolling = [...document.querySelectorAll("html, .list, .pane, .sidebar, dialog")].filter(scrollsSideways);
  return [...outside, ...scrolling].map((element) => element.cloneNode().outerHTML);
}

const DEVICES = {
  "a phone": { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true },
  "a tablet": { viewport: { width: 768, height: 1024 } },
  "a desktop": { viewport: { width: 1440, height: 900 } },
};

const SETTINGS = [
  ...Object.entries(DEVICES).flatMap(([name, device]) => ["light", "dark"].map((colorScheme) => [`${name}, ${colorScheme}`, { ...device, colorScheme }])),
  ...["light", "dark"].map((colorScheme) => [`a wide screen, ${colorScheme}`, { viewport: { width: 1600, height: 900 }, colorScheme }]),
  ["a laptop at 200% zoom", { viewport: { width: 640, height: 400 }, deviceScaleFactor: 2 }],
  ["a desktop, forced colours", { forcedColors: "active", reducedMotion: "reduce" }],
];

for (const [setting, device] of SETTINGS) {
  test(`no state overflows or breaks WCAG 2.2 AA on ${setting}`, async ({ visit, site }, { outputDir }) => {
    const app = await visit(site.url, { device });
    await app.page.evaluate(axe.source);
    // axe reads the page's own colours, not those that the system puts in their place.
    const options = { runOnly: WCAG_AA, resultTypes: ["violations"], rules: { "color-contrast": { enabled: !device.forcedColors } }, preload: false };
    for (const [state, reach] of Object.entries(STATES)) {
      await reach(app);
      await app.page.screenshot({ path: `${outputDir}/${state}.png`, animations: "disabled", caret: "initial" });
      const { violations } = await app.page.evaluate((options) => window.axe.run(options), options);
      expect.soft(violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`)), state).toEqual([]);
      expect.soft(await app.page.evaluate(overflowing), state).toEqual([]);
    }
  });
}

// Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
const VISIONS = {
  usual: [[1, 0, 0], [0, 1, 0], [0, 0, 1]],
  protanopia: [[0.152286, 1.052583, -0.204868], [0.114503, 0.786281, 0.099216], [-0.003882, -0.048116, 1.051998]],
  deuteranopia: [[0.367322, 0.860646, -0.227968], [0.280085, 0.672501, 0.047413], [-0.01182, 0.04294, 0.968881]],
  tritanopia: [[1.255528, -0.076749, -0.178779], [-0.078411, 0.930809, 0.147602], [0.004733, 0.691367, 0.3039]],
};

/** Runs in the page, and has the browser convert the colours. */
function measureColours(visions) {
  const probe = document.body.appendChild(document.createElement("i"));
  const convert = (colour) => {
    probe.style.color = colour;
    return getComputedStyle(probe).color.split(/[ ()]/).slice(-4, -1).map(Number);
  };
  const linear = (colour) => convert(`color(from ${colour} srgb-linear r g b)`);
  const luminance = (colour) => convert(`color(from ${colour} xyz x y z)`)[1] + 0.05;
  const chips = [...document.querySelectorAll(".chip")].map((chip) => getComputedStyle(chip));
  const grounds = ["var(--page)", "var(--hover)", "var(--current)"];
  const contrasts = chips.flatMap((chip) =>
    [chip.backgroundColor, ...grounds].map((ground) => luminance(chip.color) / luminance(ground)).map((ratio) => Math.max(ratio, 1 / ratio)),
  );
  const distances = Object.values(visions).flatMap((matrix) => {
    const seen = chips.map((chip) => {
      const rgb = linear(chip.getPropertyValue("--hue"));
      const changed = matrix.map((row) => Math.min(1, Math.max(0, row.reduce((sum, weight, index) => sum + weight * rgb[index], 0))));
      return convert(`oklab(from color(srgb-linear ${changed.join(" ")}) l a b)`);
    });
    return seen.flatMap((one, index) => seen.slice(0, index).map((other) => Math.hypot(...one.map((value, axis) => value - other[axis]))));
  });
  return { chips: chips.length, contrast: Math.min(...contrasts), distance: Math.min(...distances) };
}

for (const colorScheme of ["light", "dark"]) {
  test(`the twelve tag colours read at 4.5:1, and stay apart for colour-blind readers, in ${colorScheme}`, async ({ visit, site }) => {
    const app = await visit(site.url, { device: { colorScheme } });
    await app.choose(gitLog("log", times(12, (index) => `[Part${index}] Change`)));
    await app.shows("12 of 12");
    const { chips, contrast, distance } = await app.page.evaluate(measureColours, VISIONS);
    expect(chips).toBe(12);
    expect(contrast).toBeGreaterThanOrEqual(4.5);
    // In OKLab, where 0.02 can just be seen.
    expect(distance).toBeGreaterThan(0.05);
  });
}

test("closing a dialog gives the focus back @firefox", async ({ app }) => {
  await app.tryExample();
  for (const close of [() => app.press("Escape"), () => app.button("Close").click()]) {
    await app.button("Share").press("Enter");
    await expect(app.link).toBeFocused();
    await close();
    await expect(app.button("Share")).toBeFocused();
  }
});

test("a finger opens a row and filters by a tag", async ({ visit, site }) => {
  const app = await visit(site.url, { device: DEVICES["a phone"] });
  await app.tryExample();
  await app.row("Suggest the nearest name").locator(".subject").tap();
  await expect(app.openSubjects).toHaveText([/Suggest the nearest name/]);
  await app.rows.getByRole("button", { name: "ARM" }).first().tap();
  await app.shows("3 of 22");
});

test("nothing moves for those who ask for less motion", async ({ visit, site }) => {
  const app = await visit(site.url, { device: { reducedMotion: "reduce" } });
  await app.tryExample();
  await app.button("Share").click();
  await app.dialog.getByRole("textbox").waitFor();
  const moving = () =>
    [...document.querySelectorAll("*")]
      .flatMap((element) => ["", "::before", "::after"].map((part) => getComputedStyle(element, part)))
      .filter((style) => style.animationName !== "none" || parseFloat(style.transitionDuration) > 0).length;
  expect(await app.page.evaluate(moving)).toBe(0);
  await app.page.emulateMedia({ reducedMotion: "no-preference" });
  await expect.poll(() => app.page.evaluate(moving)).toBeGreaterThan(0);
});
