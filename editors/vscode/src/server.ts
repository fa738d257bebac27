// Starts and stops the language server.
import { access, constants } from 'node:fs/promises';
import { homedir } from 'node:os';
import * as vscode from 'vscode';
import {
  DocumentDiagnosticRequest,
  LanguageClient,
  State,
  type MessageSignature,
  type Middleware,
} from 'vscode-languageclient/node';
import { chooseBinary } from './binary';
import { selectorOf, type Selector } from './discovery';
import { messageOf } from './failure';
import type { Status } from './status';

export const suggestCommand = 'editor.action.triggerSuggest';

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
    const notify = showNotification && this.isRunning();
    return super.handleFailedRequest(type, token, error, defaultValue, notify, throwOnCancel);
  }
}

export class Server {
  private client: LanguageClient | undefined;
  /** The latest start or restart. Each waits for the one before, so that two servers never run at once. */
  private launch: Promise<void> | undefined;
  private readonly expiries = new Map<string, (file: vscode.Uri) => void>();
  private readonly starts = new vscode.EventEmitter<undefined>();
  /** After a start, anything that an earlier server said may have changed. */
  readonly onDidStart = this.starts.event;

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

  /** The client, while the server answers. */
  get current(): LanguageClient | undefined {
    return this.client?.isRunning() ? this.client : undefined;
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
    if (!this.current) {
      throw new Error('the server is not running; see "od-lsp: Show Log"');
    }
    return this.current;
  }

  /** Listens for a notification that an answer about a file may have changed. Call it before the first start. */
  onExpiry(method: string, listener: (file: vscode.Uri) => void): vscode.Disposable {
    this.expiries.set(method, listener);
    return new vscode.Disposable(() => this.expiries.delete(method));
  }

  pullDiagnostics(document: vscode.TextDocument): void {
    const provider = this.client?.getFeature(DocumentDiagnosticRequest.method).getProvider(document);
    provider?.onDidChangeDiagnosticsEmitter.fire();
  }

  private async replaceClient(previousLaunch: Promise<void> | undefined): Promise<void> {
    await previousLaunch;
    await this.stop();
    this.status.starting();
    try {
      const binary = await this.binary();
      this.client = this.newClient(binary, await selectorOf(binary));
      await this.client.start();
      this.starts.fire(undefined);
    } catch (error) {
      const message = `od-lsp could not start: ${messageOf(error)}`;
      this.status.stopped();
      this.log.error(message);
      void vscode.window.showErrorMessage(message);
    }
  }

  private newClient(command: string, documentSelector: Selector): LanguageClient {
    this.log.info(`Starting ${command}`);
    const client = new Client(
      'od-lsp',
      'od-lsp',
      { command, args: ['--stdio'] },
      {
        documentSelector,
        initializationOptions: { suggestCommand },
        middleware: this.middleware,
        outputChannel: this.log,
        traceOutputChannel: this.log,
      },
    );
    for (const [method, listener] of this.expiries) {
      client.onNotification(method, ({ uri }: { uri: string }) => {
        listener(vscode.Uri.parse(uri));
      });
    }
    client.onDidChangeState(({ newState }) => {
      if (client !== this.client) {
        return;
      }
      void vscode.commands.executeCommand('setContext', 'od-lsp.running', newState === State.Running);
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
