/** Term discovery: the server's findings as a list to tick, and the ticked ones into the dictionary. */

import * as vscode from "vscode";
import type { Client } from "../client";
import { counted, plain } from "../messages";
import { addWords } from "./dictionaries";

interface Term {
  term: string;
  count: number;
  files: number;
  example: { path: string; line: number; text: string; uri: string };
  status: "offered" | "near-miss";
  fix: string | null;
}

type Row = vscode.QuickPickItem & { term?: Term };

export async function reviewTerms(client: Client): Promise<void> {
  if (!vscode.workspace.workspaceFolders?.length) throw new Error("Open a folder to discover its terms.");
  const found = await client.executeWithProgress<{ terms: Term[] }>(
    "Discovering terms",
    "spellbayes.discoverTerms",
    { offer: false, nearMisses: true },
  );
  if (!found) return;
  if (found.terms.length === 0) {
    void vscode.window.showInformationMessage("Spellbayes found no new terms in this workspace.");
    return;
  }
  const withStatus = (wanted: Term["status"]) => found.terms.filter(({ status }) => status === wanted);
  const rows = [
    ...section("Terms", withStatus("offered")),
    ...section("Likely typos", withStatus("near-miss")),
  ];
  const ticked = await vscode.window.showQuickPick(rows, {
    title: "Add Workspace Terms to the Project Dictionary",
    placeHolder: "Enter adds the ticked terms. Type to filter.",
    canPickMany: true,
    ignoreFocusOut: true,
  });
  await addTerms(client, ticked?.flatMap(({ term }) => term ?? []) ?? []);
}

function section(label: string, terms: Term[]): Row[] {
  return terms.length ? [{ label, kind: vscode.QuickPickItemKind.Separator }, ...terms.map(row)] : [];
}

function row(term: Term): Row {
  const { path, line, text } = term.example;
  const usage = `${counted(term.count, "time")} in ${counted(term.files, "file")}`;
  return {
    term,
    label: plain(term.term),
    description: plain(term.fix ? `→ ${term.fix}?  ${usage}` : usage),
    detail: plain(`${path}:${line}  ${text}`),
    picked: term.status === "offered",
  };
}

/** Each folder has its own dictionary, which the server finds from the URI of a file in it. */
async function addTerms(client: Client, terms: Term[]): Promise<void> {
  const byFolder = new Map<number | undefined, { uri: string; words: string[] }>();
  for (const { term, example } of terms) {
    const folder = vscode.workspace.getWorkspaceFolder(vscode.Uri.parse(example.uri))?.index;
    const batch = byFolder.get(folder) ?? { uri: example.uri, words: [] };
    batch.words.push(term);
    byFolder.set(folder, batch);
  }
  for (const { words, uri } of byFolder.values()) await addWords(client, words, "project", uri);
}
