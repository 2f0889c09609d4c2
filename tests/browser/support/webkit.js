// Drives WebKitGTK over WebDriver. Playwright can drive only its own patched WebKit, which it has to download.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync } from "node:fs";

import { expect } from "@playwright/test";

import { serve } from "./site.js";

/** The key under which WebDriver names an element. */
const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";
export const KEYS = { control: "\uE009" };

export class WebKit {
  /**
   * @param {string} url The driver's, and later the session's.
   * @param {import("node:child_process").ChildProcess[]} processes
   * @param {string} home Downloads are saved here.
   */
  constructor(url, processes, home) {
    this.url = url;
    this.processes = processes;
    this.home = home;
  }

  /**
   * Starts a browser with a fresh profile, on a screen of its own.
   * @param {string} home An empty folder for whatever the browser writes.
   */
  static async start(home) {
    mkdirSync(home, { recursive: true });
    const screen = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1440x900x24", "-nolisten", "tcp"], { stdio: ["ignore", "pipe", "ignore"] });
    const [display] = await once(screen.stdout, "data");
    // The driver can't choose a free port itself.
    const placeholder = await serve(() => {});
    await placeholder.close();
    const env = { PATH: process.env.PATH, HOME: home, DISPLAY: `:${parseInt(display)}`, NO_AT_BRIDGE: "1", WEBKIT_DISABLE_COMPOSITING_MODE: "1" };
    const driver = spawn(process.env.WEBKIT_DRIVER ?? "WebKitWebDriver", [`--port=${new URL(placeholder.url).port}`], { env, cwd: home, stdio: "ignore" });
    const browser = new WebKit(placeholder.url.slice(0, -1), [driver, screen], home);
    try {
      await expect(() => browser.command("GET", "/status")).toPass({ timeout: 30_000 });
      const { sessionId } = await browser.command("POST", "/session", { capabilities: { alwaysMatch: { timeouts: { implicit: 30_000 } } } });
      browser.url += `/session/${sessionId}`;
      await browser.command("POST", "/window/rect", { x: 0, y: 0, width: 1440, height: 900 });
    } catch (error) {
      await browser.close();
      throw error;
    }
    return browser;
  }

  async close() {
    await this.command("DELETE", "").catch(() => {});
    for (const child of this.processes) child.kill();
  }

  /**
   * @param {"GET" | "POST" | "DELETE"} method
   * @param {string} path
   * @param {object} [body]
   * @returns {Promise<any>}
   */
  async command(method, path, body) {
    const response = await fetch(this.url + path, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path} ${JSON.stringify(body)}: ${value.error} ${value.message}`);
    return value;
  }

  /** @param {string} url */
  goto(url) {
    return this.command("POST", "/url", { url });
  }

  reload() {
    return this.command("POST", "/refresh", {});
  }

  /**
   * @template T
   * @param {(...args: any[]) => T} script Runs in the page.
   * @param {unknown[]} args
   * @returns {Promise<Awaited<T>>}
   */
  evaluate(script, ...args) {
    return this.command("POST", "/execute/sync", { script: `return (${script})(...arguments)`, args });
  }

  /**
   * Waits for an element, and returns the path of its commands.
   * @param {string} selector CSS, or XPath if it starts with a slash.
   */
  async find(selector) {
    const found = await this.command("POST", "/element", { using: selector.startsWith("/") ? "xpath" : "css selector", value: selector });
    return `/element/${found[ELEMENT]}`;
  }

  /** @param {string} selector */
  async click(selector) {
    await this.command("POST", `${await this.find(selector)}/click`, {});
  }

  /**
   * @param {string} selector
   * @param {string} text For a file input, the file's path.
   */
  async type(selector, text) {
    await this.command("POST", `${await this.find(selector)}/value`, { text });
  }

  /** @param {string} selector */
  texts(selector) {
    return this.evaluate((selector) => [...document.querySelectorAll(selector)].map((element) => element.textContent), selector);
  }
}
