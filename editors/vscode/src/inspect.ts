// Shows what each host makes of an asset, in a read-only editor beside it.
import { posix } from 'node:path';
import * as vscode from 'vscode';
import type { Middleware } from 'vscode-languageclient/node';

/** The server's command. The language client registers it with VS Code, and code lenses carry it. */
export const inspectCommand = 'od-lsp.inspect';

const scheme = 'od-lsp-inspect';

export class Inspector implements vscode.TextDocumentContentProvider, vscode.Disposable {
  private readonly reports = new Map<string, string>();
  private readonly changes = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changes.event;
  private readonly registration = vscode.workspace.registerTextDocumentContentProvider(scheme, this);

  readonly middleware: Middleware = {
    executeCommand: async (command, args, next) => {
      const result: unknown = await next(command, args);
      if (command === inspectCommand) {
        await this.show(vscode.Uri.parse(String(args[0])), String(result));
      }
      return result;
    },
  };

  provideTextDocumentContent(uri: vscode.Uri): string | undefined {
    return this.reports.get(uri.toString());
  }

  dispose(): void {
    this.registration.dispose();
    this.changes.dispose();
  }

  private async show(file: vscode.Uri, report: string): Promise<void> {
    // The last part of the path is the tab's title.
    const uri = file.with({ scheme, path: `${file.path}/Inspect ${posix.basename(posix.dirname(file.path))}.txt` });
    this.reports.set(uri.toString(), report);
    this.changes.fire(uri);
    await vscode.window.showTextDocument(uri, { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true });
  }
}
