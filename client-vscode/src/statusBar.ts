/** The status bar item: the server's state or, while it runs, the number of sure typos in the active file. */

import * as vscode from "vscode";
import { SCHEMES } from "./client";
import { dataOf } from "./findings";
import { counted } from "./messages";
import type { Session, Status } from "./session";
import { isLanguageOff } from "./settings";

type Look = Pick<vscode.StatusBarItem, "text" | "tooltip" | "command">;

const SHOW_COMMANDS = {
  title: "Show Commands",
  command: "workbench.action.quickOpen",
  arguments: [">Spellbayes: "],
};

const WHILE_NOT_RUNNING: Record<Exclude<Status, "running">, Look> = {
  starting: {
    text: "$(loading~spin) Spellbayes",
    tooltip: "Starting the server",
    command: "spellbayes.showLog",
  },
  installing: {
    text: "$(loading~spin) Spellbayes",
    tooltip: "Setting up the server",
    command: "spellbayes.showLog",
  },
  missing: {
    text: "$(warning) Spellbayes: set up",
    tooltip: "Click to set up the server",
    command: "spellbayes.restart",
  },
  failed: {
    text: "$(error) Spellbayes: stopped",
    tooltip: "Click to restart the server",
    command: "spellbayes.restart",
  },
};

export function createStatusBar(session: Session): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("status", vscode.StatusBarAlignment.Right);
  item.name = "Spellbayes";
  const update = () => {
    Object.assign(item, session.status === "running" ? whileRunning() : WHILE_NOT_RUNNING[session.status]);
    item.show();
  };
  return vscode.Disposable.from(
    item,
    session.onDidChangeStatus(update),
    vscode.window.onDidChangeActiveTextEditor(update),
    vscode.languages.onDidChangeDiagnostics(update),
    vscode.workspace.onDidChangeConfiguration(update),
    vscode.workspace.onDidOpenTextDocument(update), // A change of language reopens the document.
  );
}

function whileRunning(): Look {
  const look = (text: string, state: string) => ({
    text: `$(whole-word) ${text}`,
    tooltip: `Spellbayes: ${state}. Click for commands.`,
    command: SHOW_COMMANDS,
  });
  const document = vscode.window.activeTextEditor?.document;
  if (!document || !SCHEMES.includes(document.uri.scheme)) return look("Spellbayes", "running");
  if (isLanguageOff(document)) return look("Spelling off", `off for ${document.languageId}`);
  const typos = vscode.languages.getDiagnostics(document.uri).filter((found) => dataOf(found).fails);
  return look(counted(typos.length, "typo"), `${counted(typos.length, "typo")} in this file`);
}
