// Starts the worker. The query names the build, and goes on to each file so that none comes from an old cache.

importScripts(`worker.js${location.search}`);

// The page hears of errors, but not of rejected promises.
addEventListener("unhandledrejection", (event) => reportError(event.reason));

// The lock comes free when this worker ends, however that happens. Plain http has no locks.
const lock = `lock ${Math.random()}`;
navigator.locks
  ?.request(lock, () => {
    postMessage(lock);
    return new Promise(() => {});
  })
  .catch(() => {});

wasm_bindgen({ module_or_path: `worker_bg.wasm${location.search}` });
