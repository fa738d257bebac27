// Adds the editor's share to the commands that the server runs.
import * as vscode from 'vscode';
import type { Middleware } from 'vscode-languageclient/node';
import type { Inspector } from './inspect';

/** The language client registers the server's commands with VS Code, and code lenses carry this one. */
export const inspectCommand = 'od-lsp.inspect';
const removeMarkCommand = 'od-lsp.removeByteOrderMark';

export function aroundServerCommands(inspector: Inspector): Middleware {
  return {
    executeCommand: async (command, args, next) => {
      const file = vscode.Uri.parse(String(args[0]));
      if (command === removeMarkCommand) {
        // The server rewrites the file on disk, and VS Code follows that only if nothing is unsaved.
        await vscode.workspace.save(file);
      }
      const result: unknown = await next(command, args);
      if (command === inspectCommand) {
        await inspector.show(file, String(result));
      }
      return result;
    },
  };
}
