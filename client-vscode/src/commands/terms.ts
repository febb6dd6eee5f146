/** Term discovery: the server's findings as a list to tick, and the ticked ones into the dictionary. */

import * as vscode from "vscode";
import type { Client } from "../client";
import { counted, plain } from "../messages";
import { coverage } from "./coverage";
import { addWords } from "./dictionaries";

interface Term {
  term: string;
  count: number;
  files: number;
  example: { path: string; line: number; text: string; uri: string };
  status: "offered" | "near-miss";
  fix: string | null;
  group: keyof typeof GROUPS;
  /** How many findings accepting it removes. */
  removes: number;
}

const GROUPS = { terms: "Terms", people: "People", other: "The rest" };

/** The most characters of an example that come before its term. */
const LEAD = 40;

type Row = vscode.QuickPickItem & { term?: Term };

/** With a `uri`, of the project that holds that file; otherwise of all folders. */
export async function reviewTerms(client: Client, uri?: string): Promise<void> {
  const found = await client.executeWithProgress<{ terms: Term[]; findings: number }>(
    "Discovering terms",
    "spellbayes.discoverTerms",
    { offer: false, nearMisses: true, uri },
  );
  if (!found) return;
  if (found.terms.length === 0) {
    void vscode.window.showInformationMessage("Spellbayes found no new terms in this workspace.");
    return;
  }
  const withStatus = (wanted: Term["status"]) => found.terms.filter(({ status }) => status === wanted);
  const offered = withStatus("offered");
  const summary = coverage(
    offered.map(({ removes }) => removes),
    found.findings,
  );
  const rows = [
    ...Object.entries(GROUPS).flatMap(([name, label]) =>
      section(
        label,
        offered.filter(({ group }) => group === name),
      ),
    ),
    ...section("Likely typos", withStatus("near-miss")),
  ];
  const ticked = await vscode.window.showQuickPick(rows, {
    title: "Add Workspace Terms to the Project Dictionary",
    placeHolder: `Enter adds the ticked terms. ${summary || "Type to filter."}`,
    canPickMany: true,
    ignoreFocusOut: true,
  });
  await addTerms(client, ticked?.flatMap(({ term }) => term ?? []) ?? []);
}

function section(label: string, terms: Term[]): Row[] {
  return terms.length ? [{ label, kind: vscode.QuickPickItemKind.Separator }, ...terms.map(row)] : [];
}

function row(term: Term): Row {
  const { uri, line, text } = term.example;
  const path = vscode.workspace.asRelativePath(vscode.Uri.parse(uri)); // With its folder, if there are several.
  const usage =
    term.count === 1 ? "once" : `${counted(term.count, "time")} in ${counted(term.files, "file")}`;
  const facts = `${usage} · ${path}:${line}`;
  return {
    term,
    label: plain(term.term),
    description: plain(term.fix ? `→ ${term.fix}? · ${facts}` : facts),
    detail: plain(startingNear(term.term, text)),
    picked: term.status === "offered",
  };
}

/** The list cuts a long line at its end, which could hide the term. */
function startingNear(term: string, line: string): string {
  const at = line.toLowerCase().indexOf(term.toLowerCase());
  if (at <= LEAD) return line;
  const lead = [...line.slice(0, at)].slice(-LEAD).join("");
  return `…${lead.replace(/^\w+/, "")}${line.slice(at)}`; // Half a word would look like a typo.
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
