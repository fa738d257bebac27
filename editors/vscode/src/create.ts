// Asks what to create, and has `od-lsp new` write it.
import { execFile } from 'node:child_process';
import * as vscode from 'vscode';

const templates = [
  { label: 'Skill', description: 'for Open Design', args: ['skill'] },
  { label: 'Skill', description: 'for DeepSeek Harness', args: ['skill', '--host=dsh'] },
  { label: 'Skill', description: 'for Claude Code', args: ['skill', '--host=claude-code'] },
  { label: 'Skill', description: 'in the Agent Skills format', args: ['skill', '--host=agent-skills'] },
  { label: 'Plugin', description: 'for Open Design', args: ['plugin'] },
  { label: 'Design system', description: 'for Open Design', args: ['design-system'] },
];

/** What `od-lsp new --format json` prints. The file to open comes first. */
interface Created {
  files: string[];
}

export async function createAsset(binary: string): Promise<void> {
  const folder = await pickFolder();
  const template = folder && (await vscode.window.showQuickPick(templates, { title: 'Create Asset', matchOnDescription: true }));
  if (!template) {
    return;
  }
  const name = await vscode.window.showInputBox({ title: `Create ${template.label}`, prompt: 'A name in kebab case, such as tide-table' });
  if (!name) {
    return;
  }
  const output = await run(binary, ['new', '--format=json', ...template.args, '--', name], folder.uri.fsPath);
  const [firstFile] = (JSON.parse(output) as Created).files;
  if (firstFile === undefined) {
    throw new Error(`expected a list of new files, but got: ${output}`);
  }
  await vscode.window.showTextDocument(vscode.Uri.joinPath(folder.uri, firstFile));
}

async function pickFolder(): Promise<vscode.WorkspaceFolder | undefined> {
  const folders = vscode.workspace.workspaceFolders ?? [];
  if (folders.length === 0) {
    throw new Error('open a folder to create the asset in');
  }
  return folders.length === 1 ? folders[0] : vscode.window.showWorkspaceFolderPick();
}

function run(binary: string, args: string[], cwd: string): Promise<string> {
  return new Promise((resolve, reject) => {
    execFile(binary, args, { cwd }, (error, stdout, stderr) => {
      if (error) {
        reject(new Error(stderr.replace(/^od-lsp: /, '').trim() || error.message));
      } else {
        resolve(stdout);
      }
    });
  });
}
