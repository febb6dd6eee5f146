/**
 * The private Python environment that holds the bundled wheel.
 *
 * Each install gets a new folder, named after the wheel's hash, and ends by writing a marker there. So
 * nothing half-finished is ever used, and no install touches files that another window is running. The marker
 * names the extra, if the install has one.
 */

import { createHash } from "node:crypto";
import { mkdir, mkdtemp, readdir, readFile, rm, stat, utimes, writeFile } from "node:fs/promises";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ask, type Program, run, WINDOWS } from "./programs";

/** What other languages than English and Chinese need. */
export const EXTRA = "languages";
export type Extra = typeof EXTRA | "";

const MARKER = "installed";
const KEEP_UNUSED_MS = 7 * 24 * 3600 * 1000;

export class Environment {
  private constructor(
    private readonly home: string,
    private readonly wheel: string,
    private readonly prefix: string,
  ) {}

  /** `home` is the folder of all installs, and `bundle` the one that holds the wheel. */
  static async open(home: string, bundle: string): Promise<Environment> {
    const name = (await readdir(bundle)).find((file) => file.endsWith(".whl"));
    if (!name) throw new Error(`There is no wheel in ${bundle}. Install the extension again.`);
    const wheel = path.join(bundle, name);
    const content = await readFile(wheel);
    await mkdir(home, { recursive: true });
    return new Environment(
      home,
      wheel,
      `${createHash("sha256").update(content).digest("hex").slice(0, 12)}-`,
    );
  }

  /** The server of this very wheel, if the Python beneath it still runs it. One with the extra comes first. */
  async find(): Promise<Program | undefined> {
    return (await this.findWith(EXTRA)) ?? this.findWith("");
  }

  private async findWith(extra: Extra): Promise<Program | undefined> {
    for (const name of await readdir(this.home)) {
      const folder = path.join(this.home, name);
      const marker = await readFile(path.join(folder, MARKER), "utf8").catch(() => undefined);
      if (!name.startsWith(this.prefix) || marker !== extra) continue;
      if (await ask(serverIn(folder), "--version").catch(() => "")) {
        await utimes(folder, new Date(), new Date());
        return serverIn(folder);
      }
    }
    return undefined;
  }

  async install(
    python: Program,
    signal: AbortSignal,
    report: (step: string) => void,
    extra: Extra = "",
  ): Promise<void> {
    const release = await this.lock(signal, report);
    try {
      if (!(await this.findWith(extra))) await this.create(python, signal, report, extra);
    } finally {
      await release().catch(() => {}); // It fails only if the lock was lost.
    }
  }

  /** Removes the installs that no window has started for a week. Call `find` first. */
  async prune(): Promise<void> {
    for (const name of await readdir(this.home)) {
      const folder = path.join(this.home, name);
      if (Date.now() - (await stat(folder)).mtimeMs > KEEP_UNUSED_MS) await remove(folder);
    }
  }

  private async create(
    python: Program,
    signal: AbortSignal,
    report: (step: string) => void,
    extra: Extra,
  ): Promise<void> {
    const folder = await mkdtemp(path.join(this.home, this.prefix));
    try {
      report("Making a Python environment…");
      await run(python, ["-m", "venv", folder]); // Not aborted, since its child would go on writing.
      signal.throwIfAborted();
      report("Installing the server and its libraries…");
      const quietly = ["--quiet", "--no-input", "--disable-pip-version-check"];
      const wanted = extra ? `${this.wheel}[${extra}]` : this.wheel;
      await run(pythonIn(folder), ["-m", "pip", "install", ...quietly, wanted], signal);
      await ask(serverIn(folder), "--version");
      await writeFile(path.join(folder, MARKER), extra);
    } catch (error) {
      await remove(folder).catch(() => {}); // What is left has no marker, and is pruned later.
      throw error;
    }
  }

  /** The lock only saves windows from doing the same work twice, so losing it does no harm. */
  private async lock(signal: AbortSignal, report: (step: string) => void): Promise<() => Promise<void>> {
    const { lock } = await import("proper-lockfile"); // Loading it hooks the process's exit.
    for (;;) {
      try {
        return await lock(this.home, { onCompromised: () => {} });
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== "ELOCKED") throw error;
      }
      report("Waiting for another window…");
      await sleep(500, undefined, { signal });
    }
  }
}

function pythonIn(folder: string): Program {
  return { command: path.join(folder, WINDOWS ? "Scripts\\python.exe" : "bin/python"), args: ["-I"] };
}

function serverIn(folder: string): Program {
  const { command, args } = pythonIn(folder);
  return { command, args: [...args, "-m", "spellbayes"] };
}

function remove(folder: string): Promise<void> {
  return rm(folder, { recursive: true, force: true, maxRetries: 3 });
}

/** pip's last line says that a package does not exist, even when it could not ask. The cause is further up. */
export function causeOfFailure(output: string): string {
  if (/SSLError|CERTIFICATE_VERIFY_FAILED/.test(output)) {
    return "pip does not trust the package index's certificate. Set PIP_CERT to your network's own.";
  }
  if (/connection broken|ConnectionError|ProxyError|Could not fetch URL|timed out/i.test(output)) {
    return "pip cannot reach the package index. Check your network or proxy, then try again.";
  }
  return output.split("\n").at(-1) ?? "";
}
