/** Finds and runs programs, with no shell and with no regard for the working directory. */

import { execFile } from "node:child_process";
import { accessSync, constants, lstatSync } from "node:fs";
import path from "node:path";

export interface Program {
  command: string;
  args: string[];
}

export const WINDOWS = process.platform === "win32";

/** Every executable of this name in the folders, in their order. */
export function findPrograms(name: string, folders: string[]): string[] {
  return folders.map((folder) => path.join(folder, WINDOWS ? `${name}.exe` : name)).filter(isExecutable);
}

/** The folders of PATH, but for relative ones and those inside an `avoided` folder. */
export function searchPath(avoided: string[], variable = process.env.PATH ?? ""): string[] {
  const folders = variable.split(path.delimiter).filter((folder) => path.isAbsolute(folder));
  return [...new Set(folders)].filter((folder) => !avoided.some((parent) => isInside(folder, parent)));
}

/** Resolves to the program's output; rejects with what it wrote to standard error. */
export function run(program: Program, args: string[], signal?: AbortSignal): Promise<string> {
  // Version managers choose a Python by files in the working directory, so it is never the workspace.
  const options = { cwd: path.dirname(program.command), signal, windowsHide: true };
  return new Promise((resolve, reject) => {
    execFile(program.command, [...program.args, ...args], options, (error, stdout, stderr) => {
      if (error) reject(new Error(stderr.trim() || stdout.trim() || error.message));
      else resolve(stdout.trim());
    }).stdin?.end();
  });
}

/** Runs a program that ought to answer at once. */
export function ask(program: Program, ...args: string[]): Promise<string> {
  return run(program, args, AbortSignal.timeout(30_000));
}

function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    // Not stat, which fails on the aliases that the Microsoft Store's Python installs.
    return !lstatSync(file).isDirectory();
  } catch {
    return false;
  }
}

function isInside(file: string, folder: string): boolean {
  const relative = path.relative(folder, file);
  return relative.split(path.sep)[0] !== ".." && !path.isAbsolute(relative);
}
