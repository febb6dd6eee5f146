/** A real VS Code with the .vsix installed: code-server, shown in a headless Chromium. */

import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync } from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { type Browser, chromium } from "playwright-core";
import { findPrograms, searchPath } from "../src/server/programs";
import { folderWith, write } from "./files";
import { Window } from "./window";

const CODE_SERVER =
  process.env.SPELLBAYES_CODE_SERVER ?? findPrograms("code-server", searchPath([]))[0] ?? "";
const CHROMIUM = process.env.SPELLBAYES_CHROMIUM ?? findPrograms("chromium", searchPath([]))[0] ?? "";

/** False, or the reason to skip the tests that need the editor. */
export const skip = !(existsSync(CODE_SERVER) && existsSync(CHROMIUM)) && "needs code-server and chromium";
if (skip && process.env.CI) throw new Error(`In CI, this test ${skip}`);

/** code-server's own Node comes first; under another, extensions fail without a word. */
export const EDITOR_PATH = [path.dirname(CODE_SERVER), ...searchPath([])];

const CALM_SETTINGS = {
  "workbench.startupEditor": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.reduceMotion": "on",
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "editor.quickSuggestions": { other: "off" },
  "files.autoSave": "off",
  "files.hotExit": "off",
  "security.workspace.trust.startupPrompt": "never",
};

interface Options {
  path?: string[];
  settings?: object;
  untrusted?: boolean;
}

export class Editor {
  private constructor(
    /** Holds all that the editor and the server keep for their user. */
    readonly home: string,
    private readonly url: URL,
    private readonly server: ChildProcess,
    private readonly browser: Browser,
  ) {}

  static async start(options: Options = {}): Promise<Editor> {
    const home = folderWith();
    write(home, { "data/User/settings.json": { ...CALM_SETTINGS, ...options.settings } });
    const env = {
      ...process.env,
      PATH: (options.path ?? EDITOR_PATH).join(path.delimiter),
      VSCODE_CLI: "1", // Or VS Code takes PATH from a login shell.
      EXTENSIONS_GALLERY: "{}",
      XDG_CONFIG_HOME: path.join(home, "config"),
      XDG_CACHE_HOME: path.join(home, "cache"),
      XDG_DATA_HOME: path.join(home, "share"),
    };
    const folders = ["--user-data-dir", `${home}/data`, "--extensions-dir", `${home}/extensions`];
    execFileSync(CODE_SERVER, [...folders, "--install-extension", path.resolve("spellbayes.vsix")], { env });

    const browser = await chromium.launch({
      executablePath: CHROMIUM,
      args: ["--disable-gpu", "--disable-quic"],
    });
    const flags =
      "--bind-addr 127.0.0.1:0 --auth none --disable-telemetry --disable-update-check --disable-proxy";
    const trust = options.untrusted ? [] : ["--disable-workspace-trust"];
    const server = spawn(CODE_SERVER, [...folders, ...flags.split(" "), ...trust], {
      env,
      detached: true, // Its own process group, so that `stop` ends the extension hosts too.
      stdio: ["ignore", "pipe", "ignore"],
    });
    for await (const line of createInterface(server.stdout)) {
      const address = line.match(/listening on (http:\S+)/)?.[1];
      if (address) {
        server.stdout.resume();
        return new Editor(home, new URL(address), server, browser);
      }
    }
    await browser.close();
    throw new Error("code-server did not start");
  }

  /** Opens a folder or a .code-workspace file, and a file in it. */
  async open(workspace: string, file: string): Promise<Window> {
    const page = await this.browser.newPage({ viewport: { width: 1100, height: 700 } });
    const url = new URL(this.url);
    url.searchParams.set(workspace.endsWith(".code-workspace") ? "workspace" : "folder", workspace);
    url.searchParams.set("payload", JSON.stringify([["openFile", `vscode-remote://${url.host}${file}`]]));
    await page.goto(url.href);
    await page.locator(".editor-instance .view-line").first().waitFor({ timeout: 60_000 });
    return new Window(page);
  }

  async stop(): Promise<void> {
    await this.browser.close();
    const exit = once(this.server, "exit");
    if (this.server.pid) process.kill(-this.server.pid, "SIGKILL");
    await exit;
    cpSync(`${this.home}/data/logs`, "test-results/logs", { recursive: true });
  }
}
