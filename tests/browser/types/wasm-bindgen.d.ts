/** Defined by the worker.js that wasm-bindgen writes. */
declare function wasm_bindgen(options: { module_or_path: string }): Promise<unknown>;
