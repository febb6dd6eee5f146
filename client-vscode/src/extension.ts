/** The entry point. All knowledge of language is in the server; the extension starts it and shows its work. */

import * as vscode from "vscode";
import { registerCommands } from "./commands";
import { log } from "./messages";
import { Session } from "./session";
import { affectsServer } from "./settings";
import { createStatusBar } from "./statusBar";

let current: Session | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const session = new Session(context);
  current = session;
  context.subscriptions.push(
    createStatusBar(session),
    ...registerCommands(session),
    vscode.workspace.onDidChangeConfiguration(async (event) => {
      if (event.affectsConfiguration("spellbayes.path")) await session.restart();
      else if (affectsServer(event)) await session.settingsChanged();
    }),
    // A folder of PATH that lies in the workspace counts from now on.
    vscode.workspace.onDidGrantWorkspaceTrust(() => session.restart()),
  );
  void session.restart();
}

export async function deactivate(): Promise<void> {
  await current?.stop();
  log.dispose();
}
