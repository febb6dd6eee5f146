/** The first run: asks for the user's consent once, and installs the bundled server with progress. */

import * as vscode from "vscode";
import { log, messageOf } from "../messages";
import { privateEnvironment, trustedPath } from "./locate";
import { findPython } from "./python";

const CONSENT = "setUpConsent";

/** Whether to go ahead. Someone who has declined is asked again only when they `insist`. */
export async function consentToSetUp(context: vscode.ExtensionContext, insist: boolean): Promise<boolean> {
  const earlier = context.globalState.get<boolean>(CONSENT);
  if (earlier === true || (earlier === false && !insist)) return earlier;
  await findPython(trustedPath()); // Without one, there is nothing to offer.
  const answer = await vscode.window.showWarningMessage(
    "Spellbayes needs to set up its server in a private Python environment. " +
      "This downloads the server's libraries with pip; after that it works offline.",
    "Set Up",
    "No Thanks",
  );
  if (answer) await context.globalState.update(CONSENT, answer === "Set Up");
  return answer === "Set Up";
}

/** False if the user cancels. */
export async function setUp(context: vscode.ExtensionContext): Promise<boolean> {
  const python = await findPython(trustedPath());
  const environment = await privateEnvironment(context);
  log.info(`Setting up the private environment with ${python.command}`);
  const options = { location: vscode.ProgressLocation.Notification, title: "Spellbayes", cancellable: true };
  return vscode.window.withProgress(options, async (progress, cancellation) => {
    const abort = new AbortController();
    cancellation.onCancellationRequested(() => abort.abort());
    try {
      await environment.install(python, abort.signal, (message) => progress.report({ message }));
      return true;
    } catch (error) {
      if (abort.signal.aborted) return false;
      log.error(messageOf(error));
      throw new Error(`The server could not be set up. ${messageOf(error).split("\n").at(-1)}`);
    }
  });
}
