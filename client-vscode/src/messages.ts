/** What the extension says to the user: only errors pop up. */

import * as vscode from "vscode";

export const log = vscode.window.createOutputChannel("Spellbayes", { log: true });

/** Keeps VS Code from reading `$(icon)` and `[label](link)` in text that comes from users' files. */
export function plain(text: string): string {
  return text.replace(/(?<=[$\]])\(/g, "\u200b(");
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function showError(error: unknown): void {
  const message = messageOf(error);
  log.error(message);
  void vscode.window.showErrorMessage(`Spellbayes: ${plain(message)}`, "Show Log").then((chosen) => {
    if (chosen) log.show();
  });
}

/** Shows in the status bar for a moment, and stays in the log. */
export function showNote(message: string): void {
  log.info(message);
  vscode.window.setStatusBarMessage(`Spellbayes: ${plain(message)}`, 8000);
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
