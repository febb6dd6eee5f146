/** The extension's commands. Their ids differ from the server's, which the language client registers. */

import * as vscode from "vscode";
import { counted, log, showError } from "../messages";
import type { Session } from "../session";
import { toggleLanguage } from "../settings";
import { addSelection, openProjectDictionary, openUserDictionary } from "./dictionaries";
import { reviewTerms } from "./terms";

export function registerCommands(session: Session): vscode.Disposable[] {
  const commands: Record<string, (uri?: string) => Promise<void>> = {
    reviewTerms: async (uri) => reviewTerms(await session.running(), uri),
    listTypos: async () => listTypos(session),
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

async function listTypos(session: Session): Promise<void> {
  const client = await session.running();
  const result = await client.executeWithProgress<{ typos: number; doubtful?: number }>(
    "Checking the workspace",
    "spellbayes.checkWorkspace",
  );
  if (!result) return;
  session.keepsWorkspaceChecked = true;
  const found = result.doubtful
    ? `no sure typos in this workspace, and ${counted(result.doubtful, "doubtful one")}, shown as hints`
    : "no typos in this workspace";
  if (result.typos) await vscode.commands.executeCommand("workbench.action.problems.focus");
  else void vscode.window.showInformationMessage(`Spellbayes found ${found}.`);
}

function activeEditor(): vscode.TextEditor {
  const editor = vscode.window.activeTextEditor;
  if (!editor) throw new Error("Open a text file first.");
  return editor;
}
