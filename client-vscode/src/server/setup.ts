/** The first run: asks for the user's consent once, and installs the bundled server with progress. */

import { readFile, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import * as vscode from "vscode";
import { log, messageOf } from "../messages";
import { privateEnvironment, trustedPath } from "./locate";
import { findPython } from "./python";

/** "standing" is consent from before, which covers the servers that updates bring. */
export type Consent = "given" | "standing";

/** Someone who has declined is asked again only when they `insist`. */
export async function consentToSetUp(
  context: vscode.ExtensionContext,
  insist: boolean,
): Promise<Consent | undefined> {
  const earlier = await readFile(answerFile(context), "utf8").catch(() => "");
  if (earlier === "yes") return insist ? "given" : "standing";
  if (earlier === "no" && !insist) return undefined;
  await findPython(trustedPath()); // Without one, there is nothing to offer.
  const answer = await vscode.window.showWarningMessage(
    "Spellbayes needs to set up its server in a private Python environment. " +
      "This downloads the server's libraries with pip; after that it works offline.",
    "Set Up",
    "No Thanks",
  );
  if (answer) await writeFile(answerFile(context), answer === "Set Up" ? "yes" : "no");
  return answer === "Set Up" ? "given" : undefined;
}

/** False if the user cancels, which also takes the consent back. */
export async function setUp(context: vscode.ExtensionContext, consent: Consent): Promise<boolean> {
  const python = await findPython(trustedPath());
  const environment = await privateEnvironment(context);
  log.info(`Setting up the private environment with ${python.command}`);
  const location =
    consent === "given" ? vscode.ProgressLocation.Notification : vscode.ProgressLocation.Window;
  const options = { location, title: "Spellbayes", cancellable: true };
  return vscode.window.withProgress(options, async (progress, cancellation) => {
    const abort = new AbortController();
    cancellation.onCancellationRequested(() => abort.abort());
    try {
      await environment.install(python, abort.signal, (message) => progress.report({ message }));
      return true;
    } catch (error) {
      if (abort.signal.aborted) {
        await rm(answerFile(context), { force: true });
        return false;
      }
      log.error(messageOf(error));
      throw new Error(`The server could not be set up. ${messageOf(error).split("\n").at(-1)}`);
    }
  });
}

/** Not in globalState, where consent for one machine would count for every remote one too. */
function answerFile(context: vscode.ExtensionContext): string {
  return path.join(context.globalStorageUri.fsPath, "consent");
}
