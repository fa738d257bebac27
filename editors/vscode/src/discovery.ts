// Asks the server's executable whether there is anything to serve. Only it knows what an asset is.
import { dirname } from 'node:path';
import * as vscode from 'vscode';
import { ask } from './program';

interface Executable {
  binary(): Promise<string>;
}

/** The types of file that the server can read. By name, since SKILL.md is "skill" or "markdown" as a language. */
export const documentSelector = ['[Mm][Dd]', 'json', 'css', 'html', 'yaml'].map((extension) => ({
  scheme: 'file',
  pattern: `**/*.${extension}`,
}));

export function isReadable(document: vscode.TextDocument): boolean {
  return vscode.languages.match(documentSelector, document) > 0;
}

export function isAsset(executable: Executable, file: vscode.Uri): Promise<boolean> {
  const folder = vscode.workspace.getWorkspaceFolder(file)?.uri.fsPath ?? dirname(file.fsPath);
  return unlessDenied(executable, ['serves', folder, file.fsPath]);
}

export async function workspaceHoldsAssets(executable: Executable): Promise<boolean> {
  // An open file answers at once, where a search of a large workspace takes a while.
  for (const { uri } of vscode.workspace.textDocuments.filter(isReadable)) {
    if (await isAsset(executable, uri)) {
      return true;
    }
  }
  const folders = (vscode.workspace.workspaceFolders ?? []).filter(({ uri }) => uri.scheme === 'file');
  return folders.length > 0 && unlessDenied(executable, ['holds', ...folders.map(({ uri }) => uri.fsPath)]);
}

/** An executable that cannot say is started all the same: it then works, or the user learns what is wrong. */
async function unlessDenied(executable: Executable, question: string[]): Promise<boolean> {
  try {
    return await ask<boolean>(await executable.binary(), ['editor', ...question]);
  } catch {
    return true;
  }
}
