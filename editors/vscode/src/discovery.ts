// Asks the server's executable whether there is anything to serve. Only it knows what an asset is.
import { dirname } from 'node:path';
import * as vscode from 'vscode';
import { ask } from './program';

export interface Executable {
  binary(): Promise<string>;
}

/** The files that may be part of an asset. They go by name, since SKILL.md is "skill" or "markdown" as a language. */
export type Selector = { scheme: string; pattern: string }[];

/** By executable. Each is asked once. */
const selectors = new Map<string, Promise<Selector>>();

export function selectorOf(binary: string): Promise<Selector> {
  const selector = selectors.get(binary) ?? askForSelector(binary);
  selectors.set(binary, selector);
  return selector;
}

async function askForSelector(binary: string): Promise<Selector> {
  // An older executable has no list, and picks its own files out of all.
  const globs = await ask<string[]>(binary, ['editor', 'patterns']).catch(() => ['*']);
  return globs.map((glob) => ({ scheme: 'file', pattern: `**/${inAnyCase(glob)}` }));
}

/** A name in the wrong case, such as SKILL.MD, is a fault that the server reports. */
function inAnyCase(glob: string): string {
  return glob.replace(/[a-z]/gi, (letter) => `[${letter.toLowerCase()}${letter.toUpperCase()}]`);
}

/** Whether an open document is a reason to start the server. No process is started for most others. */
export async function isAssetDocument(executable: Executable, document: vscode.TextDocument): Promise<boolean> {
  const selector = await executable.binary().then(selectorOf, () => []);
  return vscode.languages.match(selector, document) > 0 && isAsset(executable, document.uri);
}

export function isAsset(executable: Executable, file: vscode.Uri): Promise<boolean> {
  return unlessDenied(executable, ['serves', folderOf(file), file.fsPath]);
}

/** The ids of the hosts that are sure to read a file. It is null for a file that the server does not check. */
export async function certainHosts(executable: Executable, file: vscode.Uri): Promise<string[] | null> {
  try {
    return await ask<string[] | null>(await executable.binary(), ['editor', 'hosts', folderOf(file), file.fsPath]);
  } catch {
    return null; // starting the server tells the user what is wrong
  }
}

function folderOf(file: vscode.Uri): string {
  return vscode.workspace.getWorkspaceFolder(file)?.uri.fsPath ?? dirname(file.fsPath);
}

export async function workspaceHoldsAssets(executable: Executable): Promise<boolean> {
  // An open file answers at once, where a search of a large workspace takes a while.
  for (const document of vscode.workspace.textDocuments) {
    if (await isAssetDocument(executable, document)) {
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
