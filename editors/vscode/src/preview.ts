// Shows a design system in a panel beside the editor, and keeps it up with every keystroke.
import { existsSync } from 'node:fs';
import * as vscode from 'vscode';
import { ErrorCodes, ExecuteCommandRequest, ResponseError } from 'vscode-languageclient/node';
import { pathAfter } from './moveHistory';
import type { Server } from './server';

const viewType = 'od-lsp.preview';

/** The page holds all that it shows, so it may read no file. */
const webviewOptions: vscode.WebviewOptions = { enableScripts: true, enableForms: false, localResourceRoots: [] };

/** The server's answer. */
interface Page {
  id: string;
  /** The URI of the tokens.css whose lines the page cites. */
  tokens: string;
  html: string;
}

/** What the page's own script says. */
interface PageMessage {
  /** It has loaded, and can take a newer page. */
  ready?: boolean;
  /** The token declared on this line, counted from 1, was clicked. */
  line?: number;
}

/** What the page's script has kept for a reload of the window. */
interface PageState {
  tokens?: string;
}

class Panel {
  private page: Page | undefined;
  /** Why the page may be out of date, if it may. */
  private stale: string | undefined;
  private isAsking = false;
  private hasExpired = false;

  constructor(
    readonly view: vscode.WebviewPanel,
    /** The design system's tokens.css, which changes when its folder is renamed. */
    public tokens: vscode.Uri,
    private readonly server: Server,
    private readonly onFailure: (error: unknown) => void,
  ) {
    view.webview.onDidReceiveMessage(async ({ ready, line }: PageMessage) => {
      if (ready) {
        await this.send();
      } else if (line) {
        await this.reveal(this.tokens, line - 1);
      }
    });
  }

  /** Asks one question at a time, so that a burst of keys costs two pages and not one for each. */
  async refresh(): Promise<void> {
    this.hasExpired = true;
    if (this.isAsking) {
      return;
    }
    this.isAsking = true;
    while (this.hasExpired) {
      this.hasExpired = false;
      await this.update().catch(this.onFailure);
    }
    this.isAsking = false;
  }

  private async update(): Promise<void> {
    const { tokens } = this;
    const folder = vscode.Uri.joinPath(tokens, '..');
    const page = await ask(this.server, tokens).catch((error: unknown) => {
      // The last page stays while the server restarts, or while the files are away. Only the latter is said.
      if (!(error instanceof ResponseError) || error.code !== ErrorCodes.InvalidParams) {
        throw error;
      }
    });
    // VS Code may keep a file of a folder that has gone open with no tab, and the server then draws a page from that.
    if (page && existsSync(folder.fsPath)) {
      await this.show(page);
    } else {
      const name = vscode.workspace.asRelativePath(folder);
      await this.warn(`There is no longer a design system at ${name}. If it has moved, preview it again from there.`);
    }
  }

  /** After the first, a page updates itself in place. Setting the webview's HTML again would reload it. */
  async show(page: Page): Promise<void> {
    const before = this.page;
    const wasStale = this.stale !== undefined;
    this.page = page;
    this.stale = undefined;
    this.view.title = `Preview ${page.id}`;
    if (!before) {
      this.view.webview.html = page.html;
    } else if (wasStale || page.html !== before.html || page.tokens !== before.tokens) {
      await this.send();
    }
  }

  private async warn(message: string): Promise<void> {
    this.stale = message;
    if (this.page) {
      await this.view.webview.postMessage({ stale: message });
    } else {
      this.view.dispose(); // it was restored, and has nothing to show
      void vscode.window.showWarningMessage(message);
    }
  }

  private async send(): Promise<void> {
    await this.view.webview.postMessage({ html: this.page?.html, tokens: this.tokens.toString(), stale: this.stale });
  }

  private async reveal(tokens: vscode.Uri, line: number): Promise<void> {
    const document = await vscode.workspace.openTextDocument(tokens);
    const start = document.lineAt(Math.min(line, document.lineCount - 1));
    const cursor = new vscode.Position(start.lineNumber, start.firstNonWhitespaceCharacterIndex);
    const open = vscode.window.visibleTextEditors.find((editor) => editor.document === document);
    const away = this.view.viewColumn === vscode.ViewColumn.One ? vscode.ViewColumn.Two : vscode.ViewColumn.One;
    await vscode.window.showTextDocument(document, {
      viewColumn: open?.viewColumn ?? away,
      selection: new vscode.Range(cursor, cursor),
    });
  }
}

export class Previews implements vscode.Disposable {
  private readonly panels = new Set<Panel>();
  private readonly subscriptions: vscode.Disposable[];

  constructor(private readonly server: Server) {
    this.subscriptions = [
      // The server says once of each page that it may have changed, so a closed panel costs nothing.
      server.onExpiry('$/od-lsp/previewExpired', (tokens) => void this.panelOf(tokens)?.refresh()),
      server.onDidStart(() => {
        this.panels.forEach((panel) => void panel.refresh());
      }),
      vscode.workspace.onDidRenameFiles((event) => {
        this.follow(event);
      }),
      vscode.window.registerWebviewPanelSerializer(viewType, {
        deserializeWebviewPanel: (view, state: PageState | undefined) => this.restore(view, state),
      }),
    ];
  }

  /** The panels are left open, so that VS Code can restore them after a reload. */
  dispose(): void {
    vscode.Disposable.from(...this.subscriptions).dispose();
  }

  async show(file: vscode.Uri): Promise<void> {
    const page = await ask(this.server, file);
    const tokens = vscode.Uri.parse(page.tokens);
    const open = this.panelOf(tokens);
    if (open) {
      open.view.reveal(undefined, true);
      return;
    }
    const view = vscode.window.createWebviewPanel(
      viewType,
      `Preview ${page.id}`,
      { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true },
      { ...webviewOptions, retainContextWhenHidden: true },
    );
    const panel = this.add(view, tokens);
    await panel.show(page);
    await panel.refresh();
  }

  private async restore(view: vscode.WebviewPanel, state: PageState | undefined): Promise<void> {
    if (!state?.tokens) {
      view.dispose();
      return;
    }
    view.webview.options = webviewOptions;
    await this.add(view, vscode.Uri.parse(state.tokens)).refresh();
  }

  private add(view: vscode.WebviewPanel, tokens: vscode.Uri): Panel {
    const panel = new Panel(view, tokens, this.server, (error) => {
      this.server.current?.warn(`The preview could not be updated: ${String(error)}`, undefined, false);
    });
    this.panels.add(panel);
    view.onDidDispose(() => this.panels.delete(panel));
    return panel;
  }

  private panelOf(tokens: vscode.Uri): Panel | undefined {
    return [...this.panels].find((panel) => panel.tokens.toString() === tokens.toString());
  }

  /** A panel goes with its design system's folder, or with any folder above that. */
  private follow({ files }: vscode.FileRenameEvent): void {
    const moves = files.map(({ oldUri, newUri }) => ({ from: oldUri.path, to: newUri.path }));
    for (const panel of this.panels) {
      const folder = vscode.Uri.joinPath(panel.tokens, '..');
      const path = pathAfter(folder.path, moves);
      if (path !== folder.path) {
        panel.tokens = folder.with({ path: path + panel.tokens.path.slice(folder.path.length) });
        void panel.refresh();
      }
    }
  }
}

async function ask(server: Server, file: vscode.Uri): Promise<Page> {
  const client = await server.running();
  const params = { command: 'od-lsp.preview', arguments: [client.code2ProtocolConverter.asUri(file)] };
  return (await client.sendRequest(ExecuteCommandRequest.type, params)) as Page;
}
