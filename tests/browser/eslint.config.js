// ESLint sees only files under its working folder, so it runs from the top of the repository.

import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { files: ["site/start.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
  { files: ["site/*-start.js"], languageOptions: { sourceType: "script", globals: { ...globals.worker, wasm_bindgen: "readonly" } } },
  { files: ["scripts/**"], languageOptions: { globals: globals.node } },
  // These run in Node, and hand functions to the browser.
  { files: ["tests/browser/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  // Playwright reads a fixture's needs from its first parameter, even when it has none.
  { files: ["tests/browser/support/test.js", "tests/browser/**/*.spec.js"], rules: { "no-empty-pattern": "off" } },
];
