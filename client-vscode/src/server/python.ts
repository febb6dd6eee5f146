/** Finds a Python that can make an environment for the server. */

import { ask, findPrograms, type Program, WINDOWS } from "./programs";

const NAMES = ["python3", "python", "python3.14", "python3.13", "python3.12", "python3.11"];

// Debian ships the venv module with Python, but keeps ensurepip, which it needs, in another package.
const PROBE = `
import sys
if sys.version_info >= (3, 11):
    from importlib.util import find_spec
    print("ready" if find_spec("venv") and find_spec("ensurepip") else "no venv")
`;

const AFTERWARDS = 'then run "Spellbayes: Restart Server".';

/** Rejects with a message that tells the user what to install. */
export async function findPython(folders: string[]): Promise<Program> {
  let withoutVenv: Program | undefined;
  for (const python of candidates(folders)) {
    const answer = await ask(python, "-c", PROBE).catch(() => "");
    if (answer === "ready") return python;
    if (answer === "no venv") withoutVenv ??= python;
  }
  throw new Error(
    withoutVenv
      ? `${withoutVenv.command} cannot make virtual environments. Install its venv module ` +
          `(on Debian and Ubuntu, the package python3-venv), ${AFTERWARDS}`
      : `The server needs Python 3.11 or later, and there is none on PATH. Install it, ${AFTERWARDS}`,
  );
}

/** With -I, Python imports nothing from the working directory or from PYTHONPATH. */
function candidates(folders: string[]): Program[] {
  const named = (name: string, ...args: string[]) =>
    findPrograms(name, folders).map((command) => ({ command, args: [...args, "-I"] }));
  return [...(WINDOWS ? named("py", "-3") : []), ...NAMES.flatMap((name) => named(name))];
}
