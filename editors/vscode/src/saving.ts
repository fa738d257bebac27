// Saves an edit that reaches beyond the current file, and then its undo and its redo.
// VS Code saves an edit of several files by itself, but neither an edit of one other file nor any undo.
import * as vscode from 'vscode';
import type { Middleware } from 'vscode-languageclient/node';

const saveCommand = 'od-lsp.saveEditedFiles';

/** A file of a recent edit. */
interface Edited {
  /** Its text after the edit. */
  text: string;
  /** Whether the edit is still to come, is the last that was made, or has been undone or typed over. */
  state: 'expected' | 'current' | 'past';
}

export class Saving implements vscode.Disposable {
  /** The last such edit of each file, by URI. */
  private readonly edited = new Map<string, Edited>();
  private readonly listeners = vscode.Disposable.from(
    vscode.workspace.onDidChangeTextDocument(({ document, reason, contentChanges }) => {
      if (contentChanges.length > 0) {
        this.afterChange(document, reason);
      }
    }),
    vscode.commands.registerCommand(saveCommand, (...files: vscode.Uri[]) => {
      for (const file of files) {
        // A file that the action also moved is gone from here, and MoveHistory saves it.
        const document = vscode.workspace.textDocuments.find(({ uri }) => uri.toString() === file.toString());
        if (document) {
          this.expect(document, document.getText());
          this.afterChange(document);
        }
      }
    }),
  );

  readonly middleware: Middleware = {
    provideCodeActions: async (document, range, context, token, next) => {
      const actions = await next(document, range, context, token);
      for (const action of actions ?? []) {
        if (action instanceof vscode.CodeAction && action.edit && !action.command) {
          saveAfter(action, action.edit, document.uri);
        }
      }
      return actions;
    },
  };

  dispose(): void {
    this.listeners.dispose();
  }

  /** Notes the text that an edit is about to give a document. */
  expect(document: vscode.TextDocument, text: string): void {
    if (vscode.workspace.getConfiguration('files', document).get<boolean>('refactoring.autoSave')) {
      this.edited.set(document.uri.toString(), { text, state: 'expected' });
    }
  }

  private afterChange(document: vscode.TextDocument, reason?: vscode.TextDocumentChangeReason): void {
    const edited = this.edited.get(document.uri.toString());
    if (!edited) {
      return;
    }
    const { state } = edited;
    edited.state = document.getText() === edited.text ? 'current' : 'past';
    const isMade = state === 'expected' && edited.state === 'current';
    const isUndone = state === 'current' && reason === vscode.TextDocumentChangeReason.Undo;
    const isRedone = edited.state === 'current' && reason === vscode.TextDocumentChangeReason.Redo;
    if (isMade || isUndone || isRedone) {
      // It is not awaited, since an action may run as part of a save.
      void document.save();
    }
  }
}

/** VS Code runs an action's command once it has made the action's edit. */
function saveAfter(action: vscode.CodeAction, edit: vscode.WorkspaceEdit, current: vscode.Uri): void {
  const files = edit.entries().map(([file]) => file);
  if (files.some((file) => file.toString() !== current.toString())) {
    action.command = { title: 'Save', command: saveCommand, arguments: files };
  }
}
