import js from "@eslint/js";
import globals from "globals";

const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe", "srcdoc"];

export default [
  { ignores: ["*/", "!services/", "!tests/", "tests/*/", "!tests/browser/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      "no-eval": "error",
      "max-lines": ["error", 300],
      "max-lines-per-function": ["error", 60],
      "no-restricted-properties": ["error", ...markup.map((property) => ({ property, message: "Text stays text: build nodes with h()." }))],
    },
  },
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
];
