import js from "@eslint/js";
import globals from "globals";

// Paths are relative to the repository, where `npm run check` starts eslint.
export default [
  js.configs.recommended,
  {
    files: ["assets/*.js", "generator/**/*.js"],
    // Pages open from disk, where browsers refuse modules.
    languageOptions: { sourceType: "script", globals: { ...globals.browser, echarts: "readonly", benchbookSave: "readonly" } },
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-new-func": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property, message: "Users' text must stay text." })),
      ],
    },
  },
];
