import js from "@eslint/js";

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: ["error", "smart"],
      "no-var": "error",
      "prefer-const": "error",
      // The scripts of one folder share their top-level names, which tsc checks as a whole.
      "no-undef": "off",
      "no-unused-vars": ["error", { vars: "local" }],
    },
    languageOptions: { sourceType: "script" },
  },
  { files: ["**/*.mjs"], languageOptions: { sourceType: "module" } },
];
