import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/", ".ci/"] },
  js.configs.recommended,
  { files: ["src/**"], languageOptions: { globals: globals.browser } },
  { files: ["tests/**", "benches/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
