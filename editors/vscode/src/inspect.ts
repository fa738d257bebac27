// Shows what each host makes of an asset, in a read-only editor beside it.
import { posix } from 'node:path';
import * as vscode from 'vscode';

const scheme = 'od-lsp-inspect';

export class Inspector implements vscode.TextDocumentContentProvider, vscode.Disposable {
  private readonly reports = new Map<string, string>();
  private readonly changes = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changes.event;
  private readonly registration = vscode.workspace.registerTextDocumentContentProvider(scheme, this);

  provideTextDocumentContent(uri: vscode.Uri): string | undefined {
    return this.reports.get(uri.toString());
  }

  dispose(): void {
    this.registration.dispose();
    this.changes.dispose();
  }

  async show(file: vscode.Uri, report: string): Promise<void> {
    // The last part of the path is the tab's title.
    const uri = file.with({ scheme, path: `${file.path}/Inspect ${posix.basename(posix.dirname(file.path))}.txt` });
    this.reports.set(uri.toString(), report);
    this.changes.fire(uri);
    await vscode.window.showTextDocument(uri, { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true });
  }
}
