// The commands of the Command Palette.
import * as vscode from 'vscode';
import { createAsset } from './create';
import { isAsset } from './discovery';
import type { Server } from './server';
import { inspectCommand } from './serverCommands';

export function registerCommands(server: Server, log: vscode.LogOutputChannel): vscode.Disposable[] {
  return [
    register('od-lsp.inspectAsset', async () => {
      const { uri } = await currentAssetFile();
      const client = await server.running();
      await vscode.commands.executeCommand(inspectCommand, client.code2ProtocolConverter.asUri(uri));
    }),
    register('od-lsp.fixAll', async () => {
      const document = await currentAssetFile();
      await server.running();
      await fixAll(document);
    }),
    register('od-lsp.createAsset', async () => createAsset(await server.binary())),
    register('od-lsp.restart', () => server.restart()),
    register('od-lsp.showLog', () => {
      log.show();
    }),
  ];
}

function register(id: string, command: () => Promise<void> | void): vscode.Disposable {
  return vscode.commands.registerCommand(id, async () => {
    try {
      await command();
    } catch (error) {
      void vscode.window.showErrorMessage(`od-lsp: ${error instanceof Error ? error.message : String(error)}`);
    }
  });
}

async function currentAssetFile(): Promise<vscode.TextDocument> {
  const document = vscode.window.activeTextEditor?.document;
  if (!document || !(await isAsset(document.uri))) {
    throw new Error('the current file is not part of a skill, plugin or design system');
  }
  return document;
}

async function fixAll({ uri, lineCount }: vscode.TextDocument): Promise<void> {
  const [action] = await vscode.commands.executeCommand<vscode.CodeAction[]>(
    'vscode.executeCodeActionProvider',
    uri,
    new vscode.Range(0, 0, lineCount, 0),
    'source.fixAll.od-lsp',
  );
  if (!action?.edit) {
    void vscode.window.showInformationMessage('od-lsp has no safe fix for this file.');
  } else if (!(await vscode.workspace.applyEdit(action.edit))) {
    throw new Error('the fixes could not be applied');
  }
}
