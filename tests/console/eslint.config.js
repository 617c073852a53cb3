import js from "@eslint/js";

export default [
  js.configs.recommended,
  {
    rules: {
      // The type checker knows which names exist.
      "no-undef": "off",
      eqeqeq: ["error", "smart"],
      "no-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
      // Labels, names and bodies are other people's text.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe", "createContextualFragment"].map(
          (property) => ({ property, message: "Build elements, so that text stays text." }),
        ),
      ],
    },
  },
];
