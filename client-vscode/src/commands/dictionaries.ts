/** Opening the dictionaries and adding to them. The server knows where they are, and does the writing. */

import * as vscode from "vscode";
import type { Client } from "../client";
import { counted, plain, showNote } from "../messages";

type Scope = "project" | "user";

/** `uri` tells the server which project is meant. */
export async function addWords(client: Client, words: string[], scope: Scope, uri: string): Promise<void> {
  const result = await client.execute<{ added: string[] }>("spellbayes.addWords", { words, scope, uri });
  if (result) showNote(`added ${counted(result.added.length, "word")} to the ${scope} dictionary`);
}

/** Adds each selection as one word or phrase; an empty one stands for the word at its cursor. */
export async function addSelection(
  client: Client,
  { document, selections }: vscode.TextEditor,
): Promise<void> {
  const ranges = selections.map((selection) =>
    selection.isEmpty ? (document.getWordRangeAtPosition(selection.active) ?? selection) : selection,
  );
  const words = [...new Set(ranges.map((range) => document.getText(range).trim()))].filter(Boolean);
  if (words.length === 0) throw new Error("Select a word or a phrase first.");

  const choices: (vscode.QuickPickItem & { scope: Scope })[] = [
    { scope: "user", label: "User dictionary", description: "yours, in every project" },
  ];
  if (await dictionaryUri(client, "project", document.uri)) {
    choices.unshift({ scope: "project", label: "Project dictionary", description: "shared with the team" });
  }
  const what = words.length === 1 ? `"${words[0]}"` : counted(words.length, "word");
  const choice = await vscode.window.showQuickPick(choices, { title: plain(`Add ${what} to`) });
  if (choice) await addWords(client, words, choice.scope, document.uri.toString());
}

export async function openProjectDictionary(client: Client): Promise<void> {
  const active = vscode.window.activeTextEditor?.document.uri;
  let dictionary = active && (await dictionaryUri(client, "project", active));
  if (!dictionary) {
    const folders = vscode.workspace.workspaceFolders ?? [];
    const folder = folders.length > 1 ? await vscode.window.showWorkspaceFolderPick() : folders[0];
    if (!folder && folders.length > 1) return;
    dictionary = await dictionaryUri(client, "project", folder?.uri);
  }
  await open(dictionary, "project");
}

export async function openUserDictionary(client: Client): Promise<void> {
  await open(await dictionaryUri(client, "user"), "user");
}

async function dictionaryUri(
  client: Client,
  scope: Scope,
  near?: vscode.Uri,
): Promise<vscode.Uri | undefined> {
  const found = await client.execute<string>("spellbayes.dictionaryUri", { scope, uri: near?.toString() });
  return found ? vscode.Uri.parse(found) : undefined;
}

/** A dictionary that does not exist yet opens as a new buffer, which saves to the right place. */
async function open(dictionary: vscode.Uri | undefined, scope: Scope): Promise<void> {
  if (!dictionary) throw new Error(`There is no ${scope} dictionary here. Open a folder first.`);
  const exists = await vscode.workspace.fs.stat(dictionary).then(Boolean, () => false);
  await vscode.window.showTextDocument(exists ? dictionary : dictionary.with({ scheme: "untitled" }));
}
