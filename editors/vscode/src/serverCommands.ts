// Adds the editor's share to the commands that the server runs.
import * as vscode from 'vscode';
import type { Middleware } from 'vscode-languageclient/node';
import { reportKinds, type ReportKind } from './reports';

const removeMarkCommand = 'od-lsp.removeByteOrderMark';

export function aroundServerCommands(showReport: (kind: ReportKind, file: vscode.Uri) => Promise<void>): Middleware {
  return {
    executeCommand: async (command, args, next) => {
      const kind = reportKinds.find((each) => each.command === command);
      if (kind) {
        await showReport(kind, vscode.Uri.parse(String(args[0])));
      }
      if (command === removeMarkCommand) {
        // The server rewrites the file on disk, and VS Code follows that only if nothing is unsaved.
        await vscode.workspace.save(vscode.Uri.parse(String(args[0])));
      }
      return (await next(command, args)) as unknown;
    },
  };
}
