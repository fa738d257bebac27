// Asks what to create, and has `od-lsp new` write it.
import * as vscode from 'vscode';
import { messageOf } from './failure';
import { ask } from './program';

/** What `od-lsp editor templates` prints for each kind of asset. */
interface Template {
  kind: string;
  title: string;
  hosts: { id: string; name: string; root: string }[];
}

/** What `od-lsp new --format json` prints. The file to open comes first. */
interface Created {
  files: [string, ...string[]];
}

interface Choice extends vscode.QuickPickItem {
  args: string[];
}

export async function createAsset(binary: string): Promise<void> {
  const folder = await pickFolder();
  const choice = folder && (await pickTemplate(binary));
  if (!choice) {
    return;
  }
  const create = (name: string, ...flags: string[]) =>
    ask<Created>(binary, ['new', '--format=json', ...choice.args, ...flags, '--', name], folder.uri.fsPath);

  async function objectionTo(name: string): Promise<string | undefined> {
    try {
      await create(name, '--dry-run');
      return undefined;
    } catch (error) {
      return messageOf(error);
    }
  }

  const name = await vscode.window.showInputBox({
    title: `Create ${choice.label}`,
    prompt: 'A name in kebab case, such as tide-table',
    validateInput: objectionTo,
  });
  if (name) {
    const { files } = await create(name);
    await vscode.window.showTextDocument(vscode.Uri.joinPath(folder.uri, files[0]));
  }
}

async function pickFolder(): Promise<vscode.WorkspaceFolder | undefined> {
  const folders = vscode.workspace.workspaceFolders ?? [];
  if (folders.length === 0) {
    throw new Error('open a folder to create the asset in');
  }
  return folders.length === 1 ? folders[0] : vscode.window.showWorkspaceFolderPick();
}

async function pickTemplate(binary: string): Promise<Choice | undefined> {
  const templates = await ask<Template[]>(binary, ['editor', 'templates']);
  return vscode.window.showQuickPick(templates.flatMap(choicesOf), { title: 'Create Asset', matchOnDescription: true });
}

function choicesOf({ kind, title, hosts }: Template): Choice[] {
  if (hosts.length === 0) {
    return [{ label: title, args: [kind] }];
  }
  return hosts.map(({ id, name, root }) => ({
    label: title,
    description: `for ${name}, in ${root}`,
    args: [kind, `--host=${id}`],
  }));
}
