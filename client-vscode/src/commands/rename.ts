/** Corrects a name that other code may use. Only the language's own rename knows where that is. */

import * as vscode from "vscode";
import { log, messageOf, plain } from "../messages";

export interface Name {
  uri: string;
  range: { start: { line: number; character: number } };
  oldName: string;
  newName: string;
}

export async function rename({ uri, range, oldName, newName }: Name): Promise<void> {
  const document = await vscode.workspace.openTextDocument(vscode.Uri.parse(uri));
  const start = new vscode.Position(range.start.line, range.start.character);
  const isThere = document.getText(new vscode.Range(start, start.translate(0, oldName.length))) === oldName;
  const edit = isThere ? await providersEdit(document, start, newName) : undefined;
  if (edit?.size && (await vscode.workspace.applyEdit(edit, { isRefactoring: true }))) return;
  void vscode.window.showInformationMessage(
    plain(`"${oldName}" should be "${newName}". No extension could rename it, so nothing was changed.`),
  );
}

async function providersEdit(
  { uri }: vscode.TextDocument,
  position: vscode.Position,
  newName: string,
): Promise<vscode.WorkspaceEdit | undefined> {
  try {
    return await vscode.commands.executeCommand(
      "vscode.executeDocumentRenameProvider",
      uri,
      position,
      newName,
    );
  } catch (error) {
    log.info(messageOf(error));
    return undefined;
  }
}
