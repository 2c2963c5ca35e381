import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

const PAGES = ["crates/studio/assets/**", "bindings/playground/page/**"];

export default [
  { ignores: ["**/target/", "**/dist/", "**/vendor/*.js"] },
  js.configs.recommended,
  ...typescript.configs.recommended.map((config) => ({ ...config, files: ["**/*.ts"] })),
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: PAGES, languageOptions: { globals: globals.browser } },
  { ignores: PAGES, languageOptions: { globals: globals.node } },
  // Browser tests hand functions to the page.
  { files: ["tests/**", "benches/page/**", "bindings/js/test/**"], languageOptions: { globals: globals.browser } },
];
