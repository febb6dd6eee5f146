/** Reads the editor's settings for the server, and changes the one that a command sets. */

import * as vscode from "vscode";

const CSPELL_LISTS = ["words", "userWords", "ignoreWords", "flagWords"];

export function serverSettings(scope?: vscode.Uri): object {
  const cSpell = vscode.workspace.getConfiguration("cSpell", scope);
  const own = vscode.workspace.getConfiguration(undefined, scope).get<object>("spellbayes", {});
  return {
    ...Object.fromEntries(Object.entries(own).filter(([, value]) => value !== null)),
    cSpell: Object.fromEntries(CSPELL_LISTS.map((key) => [key, unionOfScopes(cSpell, key)])),
  };
}

interface LanguageContribution {
  id: string;
  extensions?: string[];
  filenames?: string[];
  filenamePatterns?: string[];
}

/** The files that VS Code gives each language id to. With them, the server knows which closed ones are off. */
export function globsByLanguage(): Record<string, string[]> {
  const globs = new Map<string, string[]>();
  const add = (id: string, more: unknown[]) =>
    globs.set(id, [...(globs.get(id) ?? []), ...more.filter((glob) => typeof glob === "string")]);
  for (const { packageJSON } of vscode.extensions.all) {
    for (const language of listOf(packageJSON.contributes?.languages) as LanguageContribution[]) {
      const suffixes = listOf(language.extensions).map((suffix) => `*${suffix}`);
      add(language.id, [...suffixes, ...listOf(language.filenames), ...listOf(language.filenamePatterns)]);
    }
  }
  const associations = vscode.workspace.getConfiguration("files").get<Record<string, string>>("associations");
  for (const [glob, id] of Object.entries(associations ?? {})) add(id, [glob]);
  return Object.fromEntries(globs);
}

export function affectsServer(event: vscode.ConfigurationChangeEvent): boolean {
  return event.affectsConfiguration("spellbayes") || event.affectsConfiguration("cSpell");
}

export function isLanguageOff({ uri, languageId }: vscode.TextDocument): boolean {
  return disabledLanguages(vscode.workspace.getConfiguration("spellbayes", uri)).includes(languageId);
}

/** Writes to the narrowest scope that has a list, since that list hides the others. */
export async function toggleLanguage(document: vscode.TextDocument): Promise<void> {
  const settings = vscode.workspace.getConfiguration("spellbayes", document.uri);
  const others = disabledLanguages(settings).filter((id) => id !== document.languageId);
  const scopes = settings.inspect("disabledLanguages");
  let target = vscode.ConfigurationTarget.Global;
  if (scopes?.workspaceValue) target = vscode.ConfigurationTarget.Workspace;
  if (scopes?.workspaceFolderValue) target = vscode.ConfigurationTarget.WorkspaceFolder;
  const languages = isLanguageOff(document) ? others : [...others, document.languageId];
  await settings.update("disabledLanguages", languages, target);
}

function disabledLanguages(settings: vscode.WorkspaceConfiguration): unknown[] {
  return listOf(settings.get("disabledLanguages"));
}

/** VS Code lets a workspace's list replace the user's, but a word in either is meant to count. */
function unionOfScopes(settings: vscode.WorkspaceConfiguration, key: string): unknown[] {
  const scopes = settings.inspect(key);
  return [
    ...new Set([scopes?.globalValue, scopes?.workspaceValue, scopes?.workspaceFolderValue].flatMap(listOf)),
  ];
}

function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}
