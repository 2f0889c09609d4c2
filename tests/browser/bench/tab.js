// changeline in a fresh profile, with stopwatches on it. Nothing here is part of the product.

/** @typedef {{ rows: number, all: number }} KeyTimes From a key to the paint of its rows, and of its count and facets too. */

/**
 * @typedef {object} Probe
 * @property {number} longestTask
 * @property {(times: KeyTimes) => void} onPaint Hears how long a key press took to be painted.
 * @property {Promise<{ firstRows: number, loaded: number }>} load
 * @property {Promise<number>} counted When the page first had a final count, from the start of its navigation.
 */

/** A page is open for this long before it is given a file: about as long as a person would take to find one. */
export const SETTLING_MILLISECONDS = 1000;

/** Runs in the page before its own scripts. */
function installProbe() {
  const status = () => document.querySelector("[role=status]")?.textContent ?? "";
  /** @type {Promise<number>} */
  const counted = new Promise((resolve) => {
    new MutationObserver((_, observer) => {
      if (!/^[\d,]+ of/.test(status())) return;
      observer.disconnect();
      resolve(performance.now());
    }).observe(document, { subtree: true, childList: true, characterData: true });
  });
  /** @type {Probe} */
  const probe = { longestTask: 0, onPaint: () => {}, load: new Promise(() => {}), counted };
  Object.assign(window, { probe });
  let chosen = 0;
  // The task that chooses files starts with the browser listing them, before the page is told.
  const ownPart = (/** @type {PerformanceEntry} */ { startTime, duration }) =>
    chosen > startTime && chosen < startTime + duration ? startTime + duration - chosen : duration;
  new PerformanceObserver((tasks) => {
    probe.longestTask = Math.max(probe.longestTask, ...tasks.getEntries().map(ownPart).filter((time) => time >= 50));
  }).observe({ type: "longtask" });

  // A message posted from an animation frame arrives just after that frame is painted.
  /** @type {(start: number) => Promise<number>} */
  const painted = (start) =>
    new Promise((resolve) => requestAnimationFrame(() => {
      const channel = new MessageChannel();
      channel.port1.onmessage = () => resolve(performance.now() - start);
      channel.port2.postMessage(0);
    }));

  let pressed = 0;
  /** @type {Promise<number> | undefined} */
  let rowsPainted;
  addEventListener("keydown", (event) => (pressed = event.timeStamp), true);
  window.Worker = class extends Worker {
    /** @param {string | URL} url */
    constructor(url) {
      super(url);
      this.addEventListener("message", ({ data }) => {
        // A reply with a search's first rows starts with the byte 1, and one with rows and a new summary with 0, 1.
        const [hasFirstRows, hasSummary] = [data[0][0] === 1, data[0][0] === 0 && data[0][1] === 1];
        if (!pressed || !(hasFirstRows || hasSummary)) return;
        const [start, hadFirstRows] = [pressed, rowsPainted !== undefined];
        const rows = (rowsPainted ??= painted(start));
        if (!hasSummary) return;
        [pressed, rowsPainted] = [0, undefined];
        // The count waits for first rows to be painted, and the facets wait for the count.
        const count = hadFirstRows ? rows.then(() => painted(start)) : rows;
        count.then(() => painted(start)).then(async (all) => probe.onPaint({ rows: await rows, all }));
      });
    }
  };

  const timeLoad = () => {
    const start = performance.now();
    chosen = start;
    /** @type {Promise<number> | undefined} */
    let firstRows;
    probe.load = new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (document.querySelector("[data-commit]")) firstRows ??= painted(start);
        if (status().startsWith("Loading")) return;
        observer.disconnect();
        const loaded = performance.now() - start;
        resolve(Promise.resolve(firstRows ?? NaN).then((firstRows) => ({ firstRows, loaded })));
      });
      observer.observe(document.body, { subtree: true, childList: true, characterData: true });
    });
  };
  addEventListener("change", timeLoad, true);
}

/** Runs in the worker: times each request from its arrival to its rows being sent. */
function timeSearches() {
  let arrived = 0;
  const post = self.postMessage.bind(self);
  self.addEventListener("message", () => (arrived ||= performance.now()), true);
  Object.assign(self, {
    searchTime: () => new Promise((resolve) => {
      arrived = 0;
      self.postMessage = (/** @type {Uint8Array[]} */ message) => {
        post(message);
        if (message[0][0] === 0 && message[0][1] === 1) resolve(performance.now() - arrived);
      };
    }),
  });
}

export class Tab {
  /**
   * @param {import("playwright-core").Page} page
   * @param {import("playwright-core").Worker} worker
   */
  constructor(page, worker) {
    this.page = page;
    this.worker = worker;
    this.filter = page.locator("#filter");
  }

  /**
   * @param {import("playwright-core").Browser} browser
   * @param {string} url
   */
  static async open(browser, url) {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    page.setDefaultTimeout(300_000);
    await page.addInitScript(installProbe);
    const [worker] = await Promise.all([page.waitForEvent("worker"), page.goto(url)]);
    await page.waitForTimeout(SETTLING_MILLISECONDS);
    await worker.evaluate(timeSearches);
    await page.evaluate("probe.longestTask = 0");
    return new Tab(page, worker);
  }

  /**
   * @param {string[]} files
   * @returns {Probe["load"]}
   */
  async load(files) {
    await this.page.setInputFiles("input[type=file]", files);
    return this.page.evaluate("probe.load");
  }

  /** @param {string} query */
  async search(query) {
    await this.worker.evaluate("void (self.timed = searchTime())");
    await this.filter.fill(query);
    // Polling in the meantime would take a core from the search.
    const milliseconds = Number(await this.worker.evaluate("timed"));
    await this.page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, 30))));
    const status = await this.page.locator("[role=status]").textContent();
    return { milliseconds, matches: parseInt(String(status).replaceAll(",", "")) };
  }

  /**
   * @param {string[]} texts
   * @returns {Promise<KeyTimes[]>}
   */
  async type(texts) {
    const times = [];
    for (const text of texts) {
      await this.search("");
      for (const key of text) times.push(await this.press(key));
    }
    return times;
  }

  /**
   * @param {string} key
   * @returns {Promise<KeyTimes>}
   */
  async press(key) {
    await this.page.evaluate("void (self.painted = new Promise((resolve) => (probe.onPaint = resolve)))");
    await this.page.keyboard.press(key);
    await this.page.waitForTimeout(120);
    return this.page.evaluate("painted");
  }

  /** @param {string} item Of the Display menu. */
  async display(item) {
    await this.page.locator("[popovertarget=menu-Display]").click();
    await this.page.locator("#menu-Display").getByText(item).click();
  }

  async scrollAndExpand() {
    await this.search("");
    await this.page.mouse.move(800, 500);
    for (const label of ["Expand all", "Collapse all"]) {
      for (let turn = 0; turn < 30; turn += 1) {
        await this.page.mouse.wheel(0, turn % 10 === 9 ? 40_000 : 400);
        await this.page.waitForTimeout(30);
      }
      await this.display(label);
      await this.page.waitForTimeout(300);
    }
  }

  /** @param {number} most How many times to ask for more of the first commit that has more. */
  async showMore(most) {
    const button = this.page.locator(".body .link", { hasText: "Show more" }).first();
    for (let asked = 0; asked < most && (await button.count()) > 0; asked += 1) {
      await button.dispatchEvent("click");
      await this.page.waitForTimeout(500);
    }
  }

  /** The time from a reload, which reads the kept file again, to the final count. */
  async reopen() {
    await this.page.reload();
    return Number(await this.page.evaluate("probe.counted"));
  }

  /** 0 if no task took the 50 ms that the browser reports. */
  async longestTask() {
    return Number(await this.page.evaluate("probe.longestTask"));
  }

  /** WebAssembly memory never shrinks, so this is its peak. */
  async memory() {
    return Number(await this.worker.evaluate("wasm_bindgen().then((wasm) => wasm.memory.buffer.byteLength)"));
  }

  async close() {
    await this.page.close();
  }
}
