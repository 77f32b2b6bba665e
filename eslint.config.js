import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import globals from "globals";

const NO_SLEEP = "Wait for a condition, not for a time: use a locator, waitForFunction or eventually.";

export default [
  // Only the project's folders, and not what following the manual leaves in a checkout.
  { ignores: ["*", "!docs", "!e2e", "!examples", "!internal", "!scripts", "!eslint.config.js"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-alert": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": ["error", { property: "innerHTML" }, { property: "outerHTML" }, { property: "insertAdjacentHTML" }],
    },
  },
  { files: ["internal/web/page/web/**", "internal/class/site/static/**"], languageOptions: { globals: globals.browser } },
  { files: ["internal/web/export/web/**"], languageOptions: { sourceType: "script", globals: { ...globals.worker, ...globals.serviceworker } } },
  // The oldest browsers are the "browserslist" of package.json. They have ES2022, except for static
  // blocks and lookbehind, which compat finds. tsconfig.json holds the built-ins to that year too.
  {
    files: ["internal/web/page/web/**", "internal/web/export/web/**", "internal/class/site/static/**"],
    plugins: { compat },
    languageOptions: { ecmaVersion: 2022 },
    rules: { "compat/compat": "error", "no-restricted-syntax": ["error", "StaticBlock"] },
  },
  { files: ["examples/**"], languageOptions: { globals: globals.node } },
  // The tests run in Node, and pass functions to the browser.
  { files: ["e2e/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ["e2e/**"],
    ignores: ["e2e/*bench.js"], // it measures over fixed times
    rules: {
      "no-restricted-imports": ["error", { patterns: [{ regex: "^(node:)?timers", message: NO_SLEEP }] }],
      "no-restricted-syntax": ["error", {
        selector: "Identifier[name=/^(waitForTimeout|setTimeout|setInterval|sleep)$/]:not(ImportSpecifier > *)",
        message: NO_SLEEP,
      }],
    },
  },
];
