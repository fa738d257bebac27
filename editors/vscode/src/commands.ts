// The commands of the Command Palette.
import * as vscode from 'vscode';
import { assetsView } from './assets';
import { createAsset } from './create';
import { revealDefinition } from './definition';
import { isAsset } from './discovery';
import { showFailure } from './failure';
import type { Previews } from './preview';
import { inspection, prompt, type Reports } from './reports';
import type { Server } from './server';

const notAnAsset = 'the current file is not part of an asset that od-lsp checks';

export function registerCommands(
  server: Server,
  reports: Reports,
  previews: Previews,
  log: vscode.LogOutputChannel,
): vscode.Disposable[] {
  return [
    register('od-lsp.inspectAsset', () => reports.show(inspection, currentFile().uri)),
    register('od-lsp.showPrompt', () => reports.show(prompt, currentFile().uri)),
    register('od-lsp.previewDesignSystem', () => previews.show(currentFile().uri)),
    register('od-lsp.showAssets', async () => {
      // A project with no assets of its own has no server yet, and the user's own skills still count there.
      await server.running();
      await vscode.commands.executeCommand(`${assetsView}.focus`);
    }),
    register('od-lsp.fixAll', async () => {
      const document = currentFile();
      if (!(await isAsset(server, document.uri))) {
        throw new Error(notAnAsset);
      }
      await server.running();
      await fixAll(document);
    }),
    register('od-lsp.revealDefinition', () => revealDefinition(server)),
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
      showFailure(error);
    }
  });
}

function currentFile(): vscode.TextDocument {
  const document = vscode.window.activeTextEditor?.document;
  if (document?.uri.scheme !== 'file') {
    throw new Error(notAnAsset);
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
