// Run from the repository's root, so that the site's own scripts are in reach.
import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["crates/docgen/assets/vendor"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  {
    files: ["crates/docgen/assets/**/*.js"],
    languageOptions: {
      sourceType: "script",
      globals: { ...globals.browser, RULES: "readonly", UNCHECKED: "readonly", MiniSearch: "readonly" },
    },
  },
  {
    // Functions that a test hands to the page run in the browser.
    files: ["browser-tests/*.js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
