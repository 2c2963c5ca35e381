import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  { ignores: ["**/target/", "**/dist/"] },
  js.configs.recommended,
  ...typescript.configs.recommended.map((config) => ({ ...config, files: ["**/*.ts"] })),
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["crates/studio/assets/**"], languageOptions: { globals: globals.browser } },
  { ignores: ["crates/studio/assets/**"], languageOptions: { globals: globals.node } },
  // Browser tests hand functions to the page.
  { files: ["tests/**", "bindings/js/test/**"], languageOptions: { globals: globals.browser } },
];
