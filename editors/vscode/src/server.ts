// Starts and stops the language server.
import { access, constants } from 'node:fs/promises';
import { homedir } from 'node:os';
import * as vscode from 'vscode';
import { DocumentDiagnosticRequest, LanguageClient, State, type MessageSignature, type Middleware } from 'vscode-languageclient/node';
import { candidateGlobs } from './assets';
import { chooseBinary } from './binary';
import type { Status } from './status';

/** A restart cuts off the requests in flight. They are only logged, as their pop-ups would bury any that matters. */
class Client extends LanguageClient {
  override handleFailedRequest<T>(
    type: MessageSignature,
    token: vscode.CancellationToken | undefined,
    error: unknown,
    defaultValue: T,
    showNotification = true,
    throwOnCancel?: boolean,
  ): T {
    return super.handleFailedRequest(type, token, error, defaultValue, showNotification && this.isRunning(), throwOnCancel);
  }
}

export class Server {
  private client: LanguageClient | undefined;
  /** The latest start or restart. Each waits for the one before, so that two servers never run at once. */
  private launch: Promise<void> | undefined;

  constructor(
    private readonly extensionFolder: string,
    private readonly middleware: Middleware,
    private readonly status: Status,
    private readonly log: vscode.LogOutputChannel,
  ) {}

  /** Whether a start has been asked for, whatever came of it. */
  get wanted(): boolean {
    return this.launch !== undefined;
  }

  async binary(): Promise<string> {
    const binary = chooseBinary(vscode.workspace.getConfiguration('od-lsp').get('server.path', ''), {
      platform: process.platform,
      home: homedir(),
      extensionFolder: this.extensionFolder,
      trustedFolder: vscode.workspace.isTrusted ? vscode.workspace.workspaceFolders?.[0]?.uri.fsPath : undefined,
    });
    await access(binary, constants.X_OK).catch(() => {
      throw new Error(`there is no program at ${binary}; check the setting od-lsp.server.path`);
    });
    return binary;
  }

  async start(): Promise<void> {
    await (this.launch ?? this.restart());
  }

  async restart(): Promise<void> {
    this.launch = this.replaceClient(this.launch);
    await this.launch;
  }

  async stop(): Promise<void> {
    const { client } = this;
    this.client = undefined;
    await client?.dispose().catch((error: unknown) => {
      this.log.warn(`The server did not stop cleanly: ${String(error)}`);
    });
  }

  /** Starts the server if need be, and fails if it is not running. */
  async running(): Promise<LanguageClient> {
    await this.start();
    if (!this.client?.isRunning()) {
      throw new Error('the server is not running; see "od-lsp: Show Log"');
    }
    return this.client;
  }

  pullDiagnostics(document: vscode.TextDocument): void {
    this.client?.getFeature(DocumentDiagnosticRequest.method).getProvider(document)?.onDidChangeDiagnosticsEmitter.fire();
  }

  private async replaceClient(previousLaunch: Promise<void> | undefined): Promise<void> {
    await previousLaunch;
    await this.stop();
    this.status.starting();
    try {
      this.client = this.newClient(await this.binary());
      await this.client.start();
    } catch (error) {
      const message = `od-lsp could not start: ${error instanceof Error ? error.message : String(error)}`;
      this.status.stopped();
      this.log.error(message);
      void vscode.window.showErrorMessage(message);
    }
  }

  private newClient(command: string): LanguageClient {
    this.log.info(`Starting ${command}`);
    // By pattern and not by language, because SKILL.md is "skill" or "markdown" depending on the version and on us.
    const documentSelector = candidateGlobs.map((pattern) => ({ scheme: 'file', pattern }));
    const client = new Client(
      'od-lsp',
      'od-lsp',
      { command, args: ['--stdio'] },
      { documentSelector, middleware: this.middleware, outputChannel: this.log, traceOutputChannel: this.log },
    );
    client.onDidChangeState(({ newState }) => {
      if (client !== this.client) {
        return;
      }
      if (newState === State.Running) {
        this.status.running(client.initializeResult?.serverInfo?.version ?? '');
      } else if (newState === State.Starting) {
        this.status.starting();
      } else {
        this.status.stopped();
      }
    });
    return client;
  }
}
