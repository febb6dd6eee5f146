/** Moves the typos of closed notebooks from their files' JSON to their cells, where a click in Problems leads. */

import * as vscode from "vscode";
import { dataOf } from "./findings";
import { log, messageOf } from "./messages";

export class ClosedNotebooks {
  private readonly collection = vscode.languages.createDiagnosticCollection("spellbayes-cells");
  private readonly cellsByFile = new Map<string, vscode.Uri[]>();
  private loading = Promise.resolve();

  /** Takes all of a file's diagnostics, and returns those that stay with the file. */
  take(file: vscode.Uri, diagnostics: vscode.Diagnostic[]): vscode.Diagnostic[] {
    const cells = this.cellsByFile.get(file.toString());
    if (!cells) {
      if (diagnostics.some((diagnostic) => dataOf(diagnostic).cell)) this.load(file);
      return diagnostics;
    }
    const cellOf = (diagnostic: vscode.Diagnostic) => cells[(dataOf(diagnostic).cell ?? 0) - 1];
    for (const cell of cells) {
      const own = diagnostics.filter((diagnostic) => cellOf(diagnostic) === cell);
      for (const diagnostic of own) diagnostic.range = new vscode.Range(0, 0, 0, 0);
      this.collection.set(cell, own);
    }
    return diagnostics.filter((diagnostic) => !cellOf(diagnostic));
  }

  dispose(): void {
    this.collection.dispose();
  }

  /**
   * Only a loaded notebook tells its cells' URIs. While it stays loaded, the server checks the cells themselves.
   * VS Code unloads it after some minutes, and then its typos are shown at the start of their cells.
   */
  private load(file: vscode.Uri): void {
    const cells: vscode.Uri[] = [];
    this.cellsByFile.set(file.toString(), cells);
    this.loading = this.loading
      .then(() => vscode.workspace.openNotebookDocument(file))
      .then((notebook) => void cells.push(...notebook.getCells().map(({ document }) => document.uri)))
      .catch((error) => log.warn(messageOf(error)));
  }
}
