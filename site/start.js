// Starts the page, or says why it can't. This is a classic script, since modules don't run from a file: URL.

(() => {
  // A module with one function, which returns a 128-bit vector: (func (result v128) (i8x16.splat (i32.const 0))).
  const SIMD_PROBE = [
    0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11,
  ];
  const BROWSERS = "Use a current Chrome, Edge, Firefox or Safari";

  /** @returns {string | undefined} */
  function obstacle() {
    if (location.protocol === "file:") {
      return "changeline can't run from a file: address. Serve its folder, say with “python3 -m http.server”, and open the address that gives.";
    }
    if (typeof WebAssembly !== "object") {
      return `changeline needs WebAssembly, which this browser lacks or has turned off. ${BROWSERS}, with any lockdown mode off for this site.`;
    }
    if (!WebAssembly.validate(new Uint8Array(SIMD_PROBE))) {
      return `changeline needs WebAssembly SIMD, which this browser lacks. ${BROWSERS}.`;
    }
    if (!("popover" in HTMLElement.prototype)) {
      return `changeline needs popovers for its menus, which this browser lacks. ${BROWSERS}.`;
    }
    return undefined;
  }

  /** @param {string} sentence */
  function apologise(sentence) {
    const paragraph = Object.assign(document.createElement("p"), { className: "apology", textContent: sentence });
    document.getElementById("app")?.replaceChildren(paragraph);
  }

  /** `changeline site` leaves a link to its data in the page. Any other keys in the URL, such as `q`, are added to it. */
  function openOwnData() {
    const link = document.querySelector("meta[name=changeline-link]")?.getAttribute("content");
    if (!link || !link.includes("&src=") || /[#&](v|src|data|f)=/.test(location.hash)) return;
    history.replaceState(history.state, "", `#${link}${location.hash.replace("#", "&")}`);
  }

  /** The top of the empty page, as `components/welcome.rs` draws it. */
  const WELCOME = `
    <header class="header is-bare"><h1 class="brand">changeline</h1></header>
    <div class="welcome">
      <h2>Read what changed. Find what broke.</h2>
      <p class="lead">It all happens in your browser, and nothing is uploaded.</p>
      <div class="drop-target">
        <p aria-live="polite"><b>Drop or paste here</b>a Changes page, a git log, a repository's folder, or a failed build's log</p>
        <div>
          <button type="button" class="button primary">Choose files</button>
          <button type="button" class="button">Choose a repository</button>
        </div>
      </div>
    </div>`;
  /** A page that starts sooner than this is shown without the flicker of a stand-in. */
  const PATIENCE_MILLISECONDS = 200;

  /**
   * Shows a working first screen while the WebAssembly is on its way, and passes on what the user does there.
   * @param {HTMLElement} app The page empties it when it starts.
   * @param {Promise<unknown>} started
   */
  function welcomeEarly(app, started) {
    app.innerHTML = WELCOME;
    const [choose, chooseFolder] = app.querySelectorAll("button");
    const [hint] = app.querySelectorAll("[aria-live]");
    const later = (/** @type {() => void} */ action) => {
      hint.textContent = "Loading…";
      // If the page can't start, the apology says so.
      started.then(action, () => {});
    };
    // The browser empties an event's own data once the event is over, so the page is sent a copy.
    const replay = (/** @type {string} */ type, /** @type {object} */ copy) =>
      later(() => document.body.dispatchEvent(Object.assign(new Event(type, { bubbles: true }), copy)));
    const dropLater = (/** @type {File[]} */ files, /** @type {(FileSystemEntry | null)[]} */ entries = []) =>
      replay("drop", { dataTransfer: { types: ["Files"], files, items: entries.map((entry) => ({ webkitGetAsEntry: () => entry })) } });

    const ask = (/** @type {object} */ options, /** @type {(input: HTMLInputElement) => void} */ take) => {
      // It stays outside the page, which may start while the user is choosing.
      const input = Object.assign(document.createElement("input"), { type: "file", hidden: true }, options);
      input.oncancel = input.onchange = () => {
        if (input.files?.length) take(input);
        input.remove();
      };
      document.body.appendChild(input).click();
    };
    choose.onclick = () => ask({ multiple: true }, ({ files }) => dropLater([...(files ?? [])]));
    chooseFolder.onclick = () =>
      ask({ webkitdirectory: true }, ({ files }) =>
        later(() => Object.assign(app.querySelector("[webkitdirectory]") ?? app, { files }).dispatchEvent(new Event("change", { bubbles: true }))),
      );
    // If the page starts in the middle of a click, the browser drops that click.
    for (const button of [choose, chooseFolder]) {
      button.onpointerdown = () => addEventListener("pointerup", () => button.isConnected || button.click(), { once: true });
    }
    addEventListener("dragover", (event) => hint.isConnected && event.preventDefault());
    addEventListener("drop", (event) => {
      if (!hint.isConnected || !event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      dropLater([...event.dataTransfer.files], [...event.dataTransfer.items].map((item) => item.webkitGetAsEntry()));
    });
    addEventListener("paste", ({ clipboardData: data }) => {
      if (!hint.isConnected || !data) return;
      const texts = new Map(data.types.map((type) => [type, data.getData(type)]));
      replay("paste", { clipboardData: { types: [...data.types], files: [...data.files], getData: (/** @type {string} */ type) => texts.get(type) ?? "" } });
    });
  }

  const { script = "", wasm = "" } = document.currentScript?.dataset ?? {};
  const sentence = obstacle();
  if (sentence) {
    apologise(sentence);
    return;
  }
  openOwnData();
  const download = fetch(wasm);
  const started = import(new URL(script, location.href).href)
    .then((page) => page.default({ module_or_path: download }))
    // The page has drawn itself by the next task.
    .then(() => new Promise((drawn) => setTimeout(drawn)));
  started.catch(() => apologise(`changeline couldn't start. Check the connection and reload. If that doesn't help: ${BROWSERS}.`));
  setTimeout(() => {
    const app = document.getElementById("app");
    // A link leads to its commits, and not to the empty page.
    if (app?.querySelector("noscript") && !location.hash) welcomeEarly(app, started);
  }, PATIENCE_MILLISECONDS);
})();
