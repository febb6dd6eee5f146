/** The first run: asks for the user's consent once, and installs the bundled server with progress. */

import { readFile, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import * as vscode from "vscode";
import { log, messageOf } from "../messages";
import { causeOfFailure, EXTRA, type Extra } from "./environment";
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

/** For the extra that a setting needs. A "no" is not kept, since the setting stays unmet until it changes. */
export async function consentToExtra(context: vscode.ExtensionContext): Promise<Consent | undefined> {
  if (await readFile(answerFile(context, EXTRA), "utf8").catch(() => "")) return "standing";
  const answer = await vscode.window.showWarningMessage(
    "Spellbayes needs more libraries for the languages in your settings. " +
      "Download them with pip into its private environment?",
    "Install",
    "Not Now",
  );
  if (answer !== "Install") return undefined;
  await writeFile(answerFile(context, EXTRA), "yes");
  return "given";
}

/** False if the user cancels, which also takes the consent back. */
export async function setUp(
  context: vscode.ExtensionContext,
  consent: Consent,
  extra: Extra = "",
): Promise<boolean> {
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
      await environment.install(python, abort.signal, (message) => progress.report({ message }), extra);
      return true;
    } catch (error) {
      if (abort.signal.aborted) {
        await rm(answerFile(context, extra), { force: true });
        return false;
      }
      log.error(messageOf(error));
      throw new Error(`The server could not be set up. ${causeOfFailure(messageOf(error))}`);
    }
  });
}

/** Not in globalState, where consent for one machine would count for every remote one too. */
function answerFile(context: vscode.ExtensionContext, extra: Extra = ""): string {
  return path.join(context.globalStorageUri.fsPath, extra ? `consent-${extra}` : "consent");
}
