// Prints harper's lints of each line of standard input, read as Markdown. Run it beside node_modules.
import { readFileSync } from "node:fs";
import { LocalLinter } from "harper.js";
import { binary } from "harper.js/binary";

const linter = new LocalLinter({ binary });
for (const [index, text] of readFileSync(0, "utf8").split("\n").entries()) {
  // Otherwise a complaint about a long sentence would hide the mistakes in it.
  for (const lint of await linter.lint(text, { language: "markdown", dedup: false })) {
    const [first] = lint.suggestions();
    const fixed = first ? await linter.applySuggestion(text, lint, first) : text;
    console.log(JSON.stringify({ line: index + 1, kind: lint.lint_kind(), word: lint.get_problem_text(), fixed }));
  }
}
