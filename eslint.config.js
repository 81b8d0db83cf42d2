import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build/", "dist/", "**/node_modules/", "**/out/"] },
  js.configs.recommended,
  { files: ["reports/explorer/**", "tests/**"], languageOptions: { globals: globals.browser } },
  { ignores: ["reports/explorer/**"], languageOptions: { globals: globals.node } },
];
