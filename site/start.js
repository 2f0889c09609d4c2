// Starts the page, or says why it can't. A classic script, since modules don't run from a file: URL.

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

  const { script = "", wasm = "" } = document.currentScript?.dataset ?? {};
  const sentence = obstacle();
  if (sentence) {
    apologise(sentence);
    return;
  }
  openOwnData();
  const download = fetch(wasm);
  import(new URL(script, location.href).href)
    .then((page) => page.default({ module_or_path: download }))
    .catch(() => apologise(`changeline couldn't start. Check the connection and reload. If that doesn't help: ${BROWSERS}.`));
})();
