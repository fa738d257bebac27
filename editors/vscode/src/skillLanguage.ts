// VS Code validates the language "skill" against its own list of keys, and underlines whole
// `od:` and `triggers:` blocks. No setting stops that, but it leaves Markdown alone.
import * as vscode from 'vscode';
import { isHostSkill } from './hostSkill';

export function openHostSkillsAsMarkdown(): vscode.Disposable[] {
  // Each document is switched once, so that a user who switches it back is not overruled.
  const switched = new WeakSet<vscode.TextDocument>();

  function update(document: vscode.TextDocument): void {
    if (document.languageId !== 'skill' && !switched.has(document)) {
      return;
    }
    const enabled = vscode.workspace.getConfiguration('od-lsp', document.uri).get<boolean>('openSkillsAsMarkdown');
    if (enabled && !switched.has(document) && isHostSkill(document.uri.path, document.getText())) {
      switched.add(document);
      void vscode.languages.setTextDocumentLanguage(document, 'markdown');
    } else if (!enabled && switched.delete(document)) {
      void vscode.languages.setTextDocumentLanguage(document, 'skill');
    }
  }

  vscode.workspace.textDocuments.forEach(update);
  return [
    vscode.workspace.onDidOpenTextDocument(update),
    // Not while typing: a switch closes and reopens the document, and the client lets that overtake an edit.
    vscode.workspace.onDidSaveTextDocument(update),
    vscode.workspace.onDidChangeConfiguration(() => {
      vscode.workspace.textDocuments.forEach(update);
    }),
  ];
}
