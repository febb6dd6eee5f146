import assert from "node:assert/strict";
import { test } from "node:test";
import { coverage } from "../src/commands/coverage";

void test("what the terms remove is told as a share of all findings", () => {
  assert.equal(coverage([6, 3], 10), "They remove 90% of the findings.");
  assert.equal(
    coverage(Array(60).fill(10), 700),
    "They remove 86% of the findings; the first 50 remove 71%.",
  );
  assert.equal(coverage([0], 0), "");
});
