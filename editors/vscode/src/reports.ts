// Shows a text that the server writes about an asset, in a read-only editor beside it that follows every change.
import { posix } from 'node:path';
import * as vscode from 'vscode';
import { ExecuteCommandRequest } from 'vscode-languageclient/node';
import { pathAfter, type Move } from './moveHistory';
import type { Server } from './server';

export interface ReportKind {
  /** The server's command that gives the text. Code lenses carry it too. */
  command: string;
  /** The notification that comes once after each answer, when the text may have changed. */
  expiry: string;
  scheme: string;
  title: string;
}

/** What each host makes of an asset. */
export const inspection: ReportKind = {
  command: 'od-lsp.inspect',
  expiry: '$/od-lsp/inspectionExpired',
  scheme: 'od-lsp-inspect',
  title: 'Inspect',
};

/** The text of an asset that reaches the model. */
export const prompt: ReportKind = {
  command: 'od-lsp.prompt',
  expiry: '$/od-lsp/promptExpired',
  scheme: 'od-lsp-prompt',
  title: 'Prompt',
};

export const reportKinds = [inspection, prompt];

/** Plain text that wraps. package.json declares it. */
const reportLanguage = 'od-lsp-report';

export class Reports implements vscode.TextDocumentContentProvider, vscode.Disposable {
  private readonly changes = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changes.event;
  private readonly listeners: vscode.Disposable[];

  constructor(private readonly server: Server) {
    this.listeners = [
      ...reportKinds.flatMap((kind) => [
        vscode.workspace.registerTextDocumentContentProvider(kind.scheme, this),
        server.onExpiry(kind.expiry, (file) => {
          this.refresh((report) => report.scheme === kind.scheme && subjectOf(report).fsPath === file.fsPath);
        }),
      ]),
      server.onDidStart(() => {
        this.refresh((report) => kindOf(report) !== undefined);
      }),
      vscode.workspace.onDidOpenTextDocument(async (document) => {
        if (kindOf(document.uri) && document.languageId === 'plaintext') {
          await vscode.languages.setTextDocumentLanguage(document, reportLanguage);
        }
      }),
      vscode.workspace.onDidRenameFiles(({ files }) =>
        this.follow(files.map(({ oldUri, newUri }) => ({ from: oldUri.path, to: newUri.path }))),
      ),
    ];
  }

  async provideTextDocumentContent(report: vscode.Uri): Promise<string> {
    const client = await this.server.running();
    const file = client.code2ProtocolConverter.asUri(subjectOf(report));
    const params = { command: kindOf(report)?.command ?? '', arguments: [file] };
    return String(await client.sendRequest(ExecuteCommandRequest.type, params));
  }

  dispose(): void {
    vscode.Disposable.from(this.changes, ...this.listeners).dispose();
  }

  async show(kind: ReportKind, file: vscode.Uri, viewColumn = vscode.ViewColumn.Beside): Promise<void> {
    await this.server.running();
    await vscode.window.showTextDocument(reportOn(kind, file), { viewColumn, preserveFocus: true });
  }

  /** Replaces each report on a file that has moved. A report's URI holds the file's path, and cannot change. */
  async follow(moves: Move[]): Promise<void> {
    for (const tab of vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs)) {
      if (!(tab.input instanceof vscode.TabInputText)) {
        continue;
      }
      const report = tab.input.uri;
      const kind = kindOf(report);
      const file = subjectOf(report);
      const path = pathAfter(file.path, moves);
      if (kind && path !== file.path) {
        await this.show(kind, file.with({ path }), tab.group.viewColumn);
        await vscode.window.tabGroups.close(tabsOf(report), true);
      }
    }
  }

  /** Has VS Code ask again for some of the open reports. */
  private refresh(isStale: (report: vscode.Uri) => boolean): void {
    for (const { uri } of vscode.workspace.textDocuments) {
      if (isStale(uri)) {
        this.changes.fire(uri);
      }
    }
  }
}

function kindOf(report: vscode.Uri): ReportKind | undefined {
  return reportKinds.find(({ scheme }) => scheme === report.scheme);
}

/** The last part of the path is the tab's title. */
function reportOn({ scheme, title }: ReportKind, file: vscode.Uri): vscode.Uri {
  const folder = posix.basename(posix.dirname(file.path));
  return file.with({ scheme, path: `${file.path}/${title} ${folder}.txt` });
}

function subjectOf(report: vscode.Uri): vscode.Uri {
  return report.with({ scheme: 'file', path: posix.dirname(report.path) });
}

function tabsOf(uri: vscode.Uri): vscode.Tab[] {
  const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs);
  return tabs.filter(({ input }) => input instanceof vscode.TabInputText && input.uri.toString() === uri.toString());
}
