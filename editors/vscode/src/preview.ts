// Shows a design system in a panel beside the editor, and keeps it up with every keystroke.
import * as vscode from 'vscode';
import { ExecuteCommandRequest, type LanguageClient } from 'vscode-languageclient/node';
import type { Server } from './server';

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

class Panel {
  readonly view: vscode.WebviewPanel;
  private shown: string;

  constructor(page: Page) {
    this.view = vscode.window.createWebviewPanel(
      'od-lsp.preview',
      `Preview ${page.id}`,
      { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true },
      // The page holds all that it shows, so it may read no file. It is kept while hidden for its scroll position.
      { enableScripts: true, enableForms: false, localResourceRoots: [], retainContextWhenHidden: true },
    );
    this.shown = page.html;
    this.view.webview.html = page.html;
    this.view.webview.onDidReceiveMessage(async ({ ready, line }: PageMessage) => {
      if (ready) {
        await this.view.webview.postMessage({ html: this.shown });
      } else if (line) {
        await this.reveal(vscode.Uri.parse(page.tokens), line - 1);
      }
    });
  }

  /** The page updates itself in place. Setting the webview's HTML would reload it. */
  async show(html: string): Promise<void> {
    if (html !== this.shown) {
      this.shown = html;
      await this.view.webview.postMessage({ html });
    }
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
  /** One panel for each design system, by the URI of its tokens.css. */
  private readonly panels = new Map<string, Panel>();
  /** The panels whose page has been asked for, and whether it expired again meanwhile. */
  private readonly asking = new Map<string, { again: boolean }>();
  private client: LanguageClient | undefined;
  private readonly restarts: vscode.Disposable;

  constructor(private readonly server: Server) {
    this.restarts = server.onInspectionExpired((file) => {
      if (!file) {
        this.refreshAll();
      }
    });
  }

  dispose(): void {
    this.restarts.dispose();
    for (const panel of this.panels.values()) {
      panel.view.dispose();
    }
  }

  async show(file: vscode.Uri): Promise<void> {
    const client = await this.connected();
    const page = await ask(client, client.code2ProtocolConverter.asUri(file));
    const open = this.panels.get(page.tokens);
    if (open) {
      open.view.reveal(undefined, true);
      return;
    }
    const panel = new Panel(page);
    this.panels.set(page.tokens, panel);
    panel.view.onDidDispose(() => this.panels.delete(page.tokens));
    await this.refresh(page.tokens);
  }

  /** The server says once of each page that it may have changed, so a closed panel costs nothing. */
  private async connected(): Promise<LanguageClient> {
    const client = await this.server.running();
    if (client !== this.client) {
      this.client = client;
      client.onNotification('$/od-lsp/previewExpired', ({ uri }: { uri: string }) => this.refresh(uri));
    }
    return client;
  }

  private refreshAll(): void {
    for (const tokens of this.panels.keys()) {
      void this.refresh(tokens);
    }
  }

  /** Asks one question at a time, so that a burst of keys costs two pages and not one for each. */
  private async refresh(tokens: string): Promise<void> {
    const pending = this.asking.get(tokens);
    if (pending) {
      pending.again = true;
      return;
    }
    const request = { again: true };
    this.asking.set(tokens, request);
    while (request.again && this.panels.has(tokens)) {
      request.again = false;
      try {
        const page = await ask(await this.connected(), tokens);
        await this.panels.get(tokens)?.show(page.html);
      } catch (error) {
        // The last page stays while the server restarts or the files are away.
        this.client?.warn(`The preview could not be updated: ${String(error)}`, undefined, false);
      }
    }
    this.asking.delete(tokens);
  }
}

async function ask(client: LanguageClient, file: string): Promise<Page> {
  const params = { command: 'od-lsp.preview', arguments: [file] };
  return (await client.sendRequest(ExecuteCommandRequest.type, params)) as Page;
}
