// VS Code gives skills, subagents and prompts languages of their own, in which it checks and completes Copilot's keys.
// That misleads the author of a file for another host. No setting stops it, but VS Code leaves Markdown alone.
import * as vscode from 'vscode';
import { certainHosts, type Executable } from './discovery';

/** The languages in which VS Code speaks for Copilot. */
export const copilotLanguages = ['skill', 'chatagent', 'prompt'];

const copilot = 'copilot-cli';
const setting = 'od-lsp.openSkillsAsMarkdown';

export function openOtherHostsFilesAsMarkdown(executable: Executable): vscode.Disposable[] {
  // The language that each switched document had. It is switched once, so a user who switches it back is not overruled.
  const switched = new WeakMap<vscode.TextDocument, string>();

  async function belongsInMarkdown({ uri }: vscode.TextDocument): Promise<boolean> {
    if (!vscode.workspace.getConfiguration(undefined, uri).get<boolean>(setting)) {
      return false;
    }
    const hosts = await certainHosts(executable, uri);
    return hosts !== null && !hosts.includes(copilot);
  }

  async function update(document: vscode.TextDocument): Promise<void> {
    if (document.uri.scheme !== 'file' || !(copilotLanguages.includes(document.languageId) || switched.has(document))) {
      return;
    }
    const wantsMarkdown = await belongsInMarkdown(document);
    const original = switched.get(document);
    if (document.isClosed) {
      return;
    }
    if (wantsMarkdown && !original) {
      switched.set(document, document.languageId);
      await vscode.languages.setTextDocumentLanguage(document, 'markdown');
    } else if (!wantsMarkdown && original) {
      switched.delete(document);
      await vscode.languages.setTextDocumentLanguage(document, original);
    }
  }

  const updateAll = () => Promise.all(vscode.workspace.textDocuments.map(update));
  void updateAll();
  return [
    vscode.workspace.onDidOpenTextDocument(update),
    // Not while typing: a switch closes and reopens the document, and the client lets that overtake an edit.
    vscode.workspace.onDidSaveTextDocument(update),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration(setting)) {
        await updateAll();
      }
    }),
  ];
}
