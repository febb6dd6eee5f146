/** The extension's commands. Their ids differ from the server's, which the language client registers. */

import * as vscode from "vscode";
import type { Client } from "../client";
import { log, showError } from "../messages";
import type { Session } from "../session";
import { toggleLanguage } from "../settings";
import { addSelection, openProjectDictionary, openUserDictionary } from "./dictionaries";
import { reviewTerms } from "./terms";

export function registerCommands(session: Session): vscode.Disposable[] {
  const commands: Record<string, (uri?: string) => Promise<void>> = {
    reviewTerms: async (uri) => reviewTerms(await session.running(), uri),
    listTypos: async () => listTypos(await session.running()),
    addSelection: async () => addSelection(await session.running(), activeEditor()),
    openProjectDictionary: async () => openProjectDictionary(await session.running()),
    openUserDictionary: async () => openUserDictionary(await session.running()),
    toggleLanguage: async () => toggleLanguage(activeEditor().document),
    restart: () => session.restart(true),
    showLog: async () => log.show(),
  };
  return Object.entries(commands).map(([name, command]) =>
    vscode.commands.registerCommand(`spellbayes.${name}`, (uri) => command(uri).catch(showError)),
  );
}

async function listTypos(client: Client): Promise<void> {
  const result = await client.executeWithProgress<{ typos: number }>(
    "Checking the workspace",
    "spellbayes.checkWorkspace",
  );
  if (!result) return;
  if (result.typos) await vscode.commands.executeCommand("workbench.action.problems.focus");
  else void vscode.window.showInformationMessage("Spellbayes found no typos in this workspace.");
}

function activeEditor(): vscode.TextEditor {
  const editor = vscode.window.activeTextEditor;
  if (!editor) throw new Error("Open a text file first.");
  return editor;
}
