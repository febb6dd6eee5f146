/** Chooses the server: the `spellbayes.path` setting, then PATH, then the private environment. */

import { existsSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import * as vscode from "vscode";
import { log, messageOf } from "../messages";
import { Environment } from "./environment";
import { ask, findPrograms, type Program, searchPath } from "./programs";

export interface Server extends Program {
  /** Whether it is in the private environment, the only one that we install into. */
  isPrivate: boolean;
}

/** Undefined if there is none yet. A setting that leads nowhere is an error, and nothing stands in for it. */
export async function locateServer(context: vscode.ExtensionContext): Promise<Server | undefined> {
  // The manifest makes VS Code withhold an untrusted workspace's value.
  const setting = vscode.workspace.getConfiguration("spellbayes").get("path", "").trim();
  if (setting) return chosen(fromSetting(setting), "the spellbayes.path setting");

  const [onPath] = findPrograms("spellbayes", trustedPath());
  if (onPath) return chosen(onPath, "PATH");

  const environment = await privateEnvironment(context);
  const server = await environment.find();
  log.info(server ? `Using ${server.command}, from the private environment` : "No server is installed");
  if (server) environment.prune().catch((error) => log.warn(messageOf(error)));
  return server && { ...server, isPrivate: true };
}

export function privateEnvironment(context: vscode.ExtensionContext): Promise<Environment> {
  return Environment.open(path.join(context.globalStorageUri.fsPath, "envs"), context.asAbsolutePath("dist"));
}

/** The folders of PATH that an untrusted workspace has no say in. */
export function trustedPath(): string[] {
  const { isTrusted, workspaceFolders = [] } = vscode.workspace;
  return searchPath(isTrusted ? [] : workspaceFolders.map((folder) => folder.uri.fsPath));
}

function fromSetting(setting: string): string {
  const file = setting.replace(/^~(?=[\\/])/, () => homedir());
  if (!path.isAbsolute(file)) throw new Error(`spellbayes.path must be an absolute path, not "${setting}".`);
  if (!existsSync(file)) throw new Error(`spellbayes.path names ${file}, which does not exist.`);
  return file;
}

async function chosen(command: string, source: string): Promise<Server> {
  const server = { command, args: [], isPrivate: false };
  try {
    log.info(`Using ${command}, from ${source}: ${await ask(server, "--version")}`);
  } catch (error) {
    throw new Error(`${command}, from ${source}, does not run: ${messageOf(error)}`);
  }
  return server;
}
