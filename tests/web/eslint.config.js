// Run from the repository's root, to which the patterns are relative.

import js from "@eslint/js";
import globals from "globals";

const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  js.configs.recommended,
  {
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error", "max-len": ["error", 120] },
    languageOptions: { globals: globals.browser },
  },
  {
    files: ["ui/web/**"],
    rules: {
      "no-restricted-properties": ["error", ...markup.map((property) => ({ property, message: "Text stays text." }))],
    },
  },
  { files: ["tests/web/**"], languageOptions: { globals: globals.node } },
];
