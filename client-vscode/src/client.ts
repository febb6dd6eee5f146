/** The language client: which documents the server gets, and how its requests and messages are answered. */

import { randomUUID } from "node:crypto";
import path from "node:path";
import * as vscode from "vscode";
import {
  ErrorAction,
  type ErrorHandler,
  ExecuteCommandRequest,
  type InitializeParams,
  LanguageClient,
  MessageType,
  RevealOutputChannelOn,
  ShowMessageNotification,
  WorkDoneProgress,
} from "vscode-languageclient/node";
import { rename } from "./commands/rename";
import { log, plain, showError, showNote } from "./messages";
import type { ClosedNotebooks } from "./notebooks";
import type { Server } from "./server/locate";
import { globsByLanguage, serverSettings } from "./settings";

/** Files, new buffers, notebook cells and the source control message box. */
export const SCHEMES = ["file", "untitled", "vscode-notebook-cell", "vscode-scm"];

export class Client extends LanguageClient {
  constructor(
    private readonly server: Server,
    notebooks: ClosedNotebooks,
  ) {
    const { command, args } = server;
    // Left to itself, the library would start the server in the workspace.
    const options = { cwd: path.dirname(command) };
    super(
      "spellbayes",
      "Spellbayes",
      { command, args: [...args, "lsp", "--stdio"], options },
      {
        documentSelector: SCHEMES.map((scheme) => ({ scheme })),
        outputChannel: log,
        revealOutputChannelOn: RevealOutputChannelOn.Never,
        initializationOptions: () => serverSettings(),
        initializationFailedHandler: () => false,
        middleware: {
          workspace: {
            configuration: ({ items }) =>
              items.map(({ scopeUri }) => serverSettings(scopeUri ? vscode.Uri.parse(scopeUri) : undefined)),
          },
          handleDiagnostics: (uri, diagnostics, next) => next(uri, notebooks.take(uri, diagnostics)),
          executeCommand: (id, args, next) => {
            if (id === "spellbayes.rename") return rename(args[0]).catch(showError);
            // The server's source action would offer the terms in a pop-up; our list is the better way.
            if (id === "spellbayes.discoverTerms" && args[0]?.offer !== false) {
              return vscode.commands.executeCommand("spellbayes.reviewTerms", args[0]?.uri);
            }
            return Promise.resolve(next(id, args)).catch(showError);
          },
        },
      },
    );
    this.onNotification(ShowMessageNotification.type, ({ type, message }) => {
      const show = type === MessageType.Error ? showError : showNote;
      show(message.replace(/^spellbayes: /, ""));
    });
  }

  /** Null if the command failed; the server has then shown why. */
  execute<Result>(command: string, ...args: object[]): Promise<Result | null> {
    return this.sendRequest(ExecuteCommandRequest.type, { command, arguments: args });
  }

  /** Shows the command's progress with a Cancel button. Null too if the user cancels. */
  async executeWithProgress<Result>(
    title: string,
    command: string,
    ...args: object[]
  ): Promise<Result | null> {
    const options = { location: vscode.ProgressLocation.Notification, title, cancellable: true };
    return vscode.window.withProgress(options, async (progress, cancellation) => {
      const workDoneToken = randomUUID();
      const listener = this.onProgress(WorkDoneProgress.type, workDoneToken, ({ message = "" }) =>
        progress.report({ message: plain(message) }),
      );
      try {
        const request = { command, arguments: args, workDoneToken };
        const result = await this.sendRequest(ExecuteCommandRequest.type, request, cancellation);
        return cancellation.isCancellationRequested ? null : result;
      } catch (error) {
        if (cancellation.isCancellationRequested) return null;
        throw error;
      } finally {
        listener.dispose();
      }
    });
  }

  /** A write that fails is a crash, from which the library restarts, unless it has shut down first. */
  override createDefaultErrorHandler(): ErrorHandler {
    const standard = super.createDefaultErrorHandler();
    return { error: () => ({ action: ErrorAction.Continue }), closed: () => standard.closed() };
  }

  /** Only logs: the library would show a pop-up for each of the several errors that one crash causes. */
  override error(message: string, data?: unknown): void {
    super.error(message, data, false);
  }

  protected override fillInitializeParams(params: InitializeParams): void {
    super.fillInitializeParams(params);
    params.capabilities.experimental = {
      spellbayesRename: true,
      spellbayesLanguages: globsByLanguage(),
      spellbayesInstallsExtra: this.server.isPrivate,
    };
    // The library pulls diagnostics only for editor tabs, which the message box is not.
    delete params.capabilities.textDocument?.diagnostic;
    delete params.capabilities.workspace?.diagnostics;
  }
}
