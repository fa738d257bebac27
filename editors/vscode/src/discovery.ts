// Looks for assets in the workspace and among the open documents.
import * as vscode from 'vscode';
import { candidateGlobs, isAssetFile, type Disk } from './assets';

export async function isAsset(uri: vscode.Uri): Promise<boolean> {
  return uri.scheme === 'file' && isAssetFile(uri.path, diskOf(uri));
}

export async function workspaceHoldsAssets(): Promise<boolean> {
  const open = vscode.workspace.textDocuments.map((document) => document.uri);
  if (await includesAsset(open)) {
    return true;
  }
  return includesAsset(await vscode.workspace.findFiles(`{${candidateGlobs.join(',')}}`, '**/node_modules/**'));
}

async function includesAsset(files: vscode.Uri[]): Promise<boolean> {
  for (const file of files) {
    if (await isAsset(file)) {
      return true;
    }
  }
  return false;
}

/** The disk that a URI lies on: on Windows, that may be a network share. */
function diskOf(uri: vscode.Uri): Disk {
  const { fs } = vscode.workspace;
  return {
    read: async (path) =>
      fs.readFile(uri.with({ path })).then(
        (bytes) => new TextDecoder().decode(bytes),
        () => undefined,
      ),
    isTop: async (path) => {
      const folder = uri.with({ path });
      if (vscode.workspace.getWorkspaceFolder(folder)?.uri.fsPath === folder.fsPath) {
        return true;
      }
      return fs.stat(vscode.Uri.joinPath(folder, '.git')).then(
        () => true,
        () => false,
      );
    },
  };
}
