/** The life of the server: finding it, setting it up, starting and stopping it, one step at a time. */

import { setTimeout as sleep } from "node:timers/promises";
import * as vscode from "vscode";
import { DidChangeConfigurationNotification, State } from "vscode-languageclient/node";
import { Client } from "./client";
import { log, messageOf, showError } from "./messages";
import { ClosedNotebooks } from "./notebooks";
import { EXTRA } from "./server/environment";
import { locateServer, type Server } from "./server/locate";
import { type Consent, consentToExtra, consentToSetUp, setUp } from "./server/setup";

export type Status = "starting" | "running" | "missing" | "installing" | "failed";

const PATIENCE_MS = 30_000;

export class Session {
  status: Status = "starting";
  private readonly statusChanges = new vscode.EventEmitter<void>();
  readonly onDidChangeStatus = this.statusChanges.event;
  /** Once the user has had the workspace checked, each new server checks it too, or Problems would look clean. */
  keepsWorkspaceChecked = false;
  private client: Client | undefined;
  private notebooks: ClosedNotebooks | undefined;
  private hasOfferedExtra = false;
  private steps = Promise.resolve();

  constructor(private readonly context: vscode.ExtensionContext) {}

  /** Starts the server anew, or offers to set it up. `asked` tells that this is the user's own command. */
  async restart(asked = false): Promise<void> {
    if (asked) this.hasOfferedExtra = false;
    await this.step(() => this.start());
    if (this.status !== "missing") return;
    // The question is no step: it may never be answered, and must not hold up a later restart.
    const consent = await consentToSetUp(this.context, asked).catch(showError);
    if (consent) await this.step(() => this.install(consent));
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    this.notebooks?.dispose();
    await client?.dispose().catch((error) => log.warn(messageOf(error)));
  }

  /** The client, once any start that is under way has ended. */
  async running(): Promise<Client> {
    await this.steps;
    if (this.client?.isRunning()) return this.client;
    throw new Error('The server is not running. Run "Spellbayes: Restart Server".');
  }

  /** The server answers by asking for the settings of each folder. */
  async settingsChanged(): Promise<void> {
    await this.steps;
    if (this.client?.isRunning()) {
      await this.client.sendNotification(DidChangeConfigurationNotification.type, { settings: null });
    }
  }

  private step(work: () => Promise<void>): Promise<void> {
    this.steps = this.steps.then(work).catch((error) => this.fail(error));
    return this.steps;
  }

  private async start(): Promise<void> {
    this.setStatus("starting");
    await this.stop();
    const server = await locateServer(this.context);
    if (server) await this.connect(server);
    else this.setStatus("missing");
  }

  private async install(consent: Consent): Promise<void> {
    if (this.status !== "missing") return;
    this.setStatus("installing");
    if (await setUp(this.context, consent)) await this.start();
    else this.setStatus("missing");
  }

  /** The server goes on checking the other languages meanwhile. Without the extra, its error is shown after all. */
  private async offerExtra(error: string): Promise<void> {
    if (this.hasOfferedExtra) return showError(error);
    this.hasOfferedExtra = true;
    const consent = await consentToExtra(this.context);
    if (consent && (await setUp(this.context, consent, EXTRA))) await this.restart();
    else showError(error);
  }

  private async connect(server: Server): Promise<void> {
    this.notebooks = new ClosedNotebooks();
    const client = new Client(server, this.notebooks);
    this.client = client;
    client.onNotification("spellbayes/missingExtra", ({ message }) =>
      this.offerExtra(message).catch(showError),
    );
    // After a crash the library passes through Stopped and starts again at once, the first few times.
    client.onDidChangeState(() => queueMicrotask(() => this.follow(client)));
    const started = client.start().catch(() => {}); // `follow` reports the failure.
    await Promise.race([started, sleep(PATIENCE_MS, undefined, { ref: false })]);
  }

  private follow(client: Client): void {
    if (client !== this.client) return;
    if (client.state === State.Running) {
      this.setStatus("running");
      if (this.keepsWorkspaceChecked)
        client.execute("spellbayes.checkWorkspace").catch((error) => log.warn(messageOf(error)));
    } else if (client.state === State.Starting) this.setStatus("starting");
    else {
      void this.stop();
      this.fail("The server has stopped. The log says why.");
    }
  }

  private fail(error: unknown): void {
    this.setStatus("failed");
    showError(error);
  }

  private setStatus(status: Status): void {
    this.status = status;
    this.statusChanges.fire();
  }
}
