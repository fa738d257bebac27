// Shows what each host makes of an asset, in a read-only editor beside it that follows every change.
import { posix } from 'node:path';
import * as vscode from 'vscode';
import { ExecuteCommandRequest } from 'vscode-languageclient/node';
import type { Server } from './server';

/** The language client registers the server's commands with VS Code, and code lenses carry this one. */
export const inspectCommand = 'od-lsp.inspect';

const scheme = 'od-lsp-inspect';

export class Inspector implements vscode.TextDocumentContentProvider, vscode.Disposable {
  private readonly changes = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changes.event;
  private readonly listeners: vscode.Disposable[];

  constructor(private readonly server: Server) {
    this.listeners = [
      vscode.workspace.registerTextDocumentContentProvider(scheme, this),
      server.onInspectionExpired((file) => {
        this.refresh(file);
      }),
    ];
  }

  async provideTextDocumentContent(report: vscode.Uri): Promise<string> {
    const client = await this.server.running();
    const file = client.code2ProtocolConverter.asUri(subjectOf(report));
    const params = { command: inspectCommand, arguments: [file] };
    return String(await client.sendRequest(ExecuteCommandRequest.type, params));
  }

  dispose(): void {
    vscode.Disposable.from(this.changes, ...this.listeners).dispose();
  }

  async show(file: vscode.Uri): Promise<void> {
    await this.server.running();
    await vscode.window.showTextDocument(reportOn(file), { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true });
  }

  /** Has VS Code ask again for the open report on a file, or for every open report. */
  private refresh(file: vscode.Uri | undefined): void {
    for (const { uri } of vscode.workspace.textDocuments) {
      if (uri.scheme === scheme && (!file || subjectOf(uri).fsPath === file.fsPath)) {
        this.changes.fire(uri);
      }
    }
  }
}

/** The last part of the path is the tab's title. */
function reportOn(file: vscode.Uri): vscode.Uri {
  const folder = posix.basename(posix.dirname(file.path));
  return file.with({ scheme, path: `${file.path}/Inspect ${folder}.txt` });
}

function subjectOf(report: vscode.Uri): vscode.Uri {
  return report.with({ scheme: 'file', path: posix.dirname(report.path) });
}
