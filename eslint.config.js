import js from "@eslint/js";
import globals from "globals";

export default [
  // Programs in tests, benchmarks and exercises are data, and some are wrong on purpose.
  { ignores: [".venv", ".tools", "**/built", "tests", "benchmarks", "courses/content", "courses/playground/examples"] },
  js.configs.recommended,
  { rules: { eqeqeq: ["error", "smart"], "no-var": "error", "prefer-const": "error" } },
  { files: ["courses/browser/**/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["simulator/guest/**", "grader/**", "**/build.mjs"], languageOptions: { globals: { ...globals.es2025, ...globals.node } } },
  { files: ["simulator/guest/**"], languageOptions: { globals: { InternalError: "readonly" } } }, // QuickJS has it
];
