/** Scratch folders, and waiting for things to come true. */

import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const root = realpathSync(mkdtempSync(path.join(tmpdir(), "spellbayes-")));
process.on("exit", () => rmSync(root, { recursive: true, force: true, maxRetries: 5 }));

export type Files = Record<string, string | object>;

export function folderWith(files: Files = {}): string {
  const folder = mkdtempSync(path.join(root, "folder-"));
  write(folder, files);
  return folder;
}

/** An object is written as JSON, and a text that starts with #! is made executable. */
export function write(folder: string, files: Files): void {
  for (const [name, content] of Object.entries(files)) {
    const file = path.join(folder, name);
    const text = typeof content === "string" ? content : JSON.stringify(content);
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, text, { mode: text.startsWith("#!") ? 0o755 : 0o644 });
  }
}

/** Repeats the attempt until it stops throwing. */
export async function eventually<Result>(
  attempt: () => Result | Promise<Result>,
  seconds = 30,
): Promise<Result> {
  const deadline = Date.now() + seconds * 1000;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(100);
    }
  }
}
