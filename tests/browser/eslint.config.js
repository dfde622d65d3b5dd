import js from "@eslint/js";

const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  js.configs.recommended,
  // TypeScript checks names, and knows the browser's and Node's.
  { rules: { "no-undef": "off", eqeqeq: "error", "prefer-const": "error" } },
  {
    // The page's scripts share one scope.
    files: ["src/trace/page/*.js"],
    languageOptions: { sourceType: "script" },
    rules: {
      "no-unused-vars": ["error", { vars: "local" }],
      "no-restricted-properties": ["error", ...markup.map((property) => ({ property, message: "Add text instead." }))],
    },
  },
];
