// How to start the browsers that are installed on this machine. `./dev` finds them.

import { chromium } from "playwright-core";

// Chromium's sandbox doesn't start as root.
export const CHROMIUM = { executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium", chromiumSandbox: process.getuid?.() !== 0 };

// This channel drives a stock Firefox, over WebDriver BiDi.
export const FIREFOX = { executablePath: process.env.FIREFOX, channel: "moz-firefox" };

export function launchChromium() {
  return chromium.launch(CHROMIUM);
}
