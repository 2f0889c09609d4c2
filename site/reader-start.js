// Starts the reader of repositories. The query names the build, as it does for the worker.

importScripts(`reader.js${location.search}`);

// The worker hears of errors, but not of rejected promises.
addEventListener("unhandledrejection", (event) => reportError(event.reason));

wasm_bindgen({ module_or_path: `reader_bg.wasm${location.search}` });
