import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/", ".ci/", "src/render/page/bundle.js"] },
  js.configs.recommended,
  { files: ["web/**"], languageOptions: { globals: globals.browser } },
  { files: ["tests/**", "benches/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
