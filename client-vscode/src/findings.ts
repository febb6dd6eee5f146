/** What the server says of a finding besides its message. */

import type * as vscode from "vscode";

interface Data {
  fails?: boolean;
  /** In a closed notebook, counted from 1. */
  cell?: number;
}

export function dataOf(diagnostic: vscode.Diagnostic): Data {
  return (diagnostic.source === "spellbayes" && (diagnostic as { data?: Data }).data) || {};
}
