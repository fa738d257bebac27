// Makes a rename whole in VS Code: every file follows or none does, and one undo restores.
import * as vscode from 'vscode';
import {
  CreateFile,
  LSPErrorCodes,
  PrepareRenameRequest,
  RenameFile,
  RenameRequest,
  ResponseError,
  TextDocumentEdit,
  WillRenameFilesRequest,
  type Middleware,
  type PrepareRenameParams,
  type RenameFilesParams,
  type WorkspaceEdit,
} from 'vscode-languageclient/node';
import { MoveHistory, pathAfter, textAfter, type Move } from './moveHistory';
import type { Saving } from './saving';

export class Renames implements vscode.Disposable {
  private readonly history = new MoveHistory();

  readonly middleware: Middleware = {
    sendRequest: async (type, params, token, next) => {
      const send = () => next(type, params, token);
      type Result = Awaited<ReturnType<typeof send>>;
      switch (typeof type === 'string' ? type : type.method) {
        case PrepareRenameRequest.method:
          return ((await send()) ?? handOver(params as PrepareRenameParams)) as Result;
        case RenameRequest.method:
          return (await this.rename(send as () => Promise<WorkspaceEdit | null>)) as Result;
        case WillRenameFilesRequest.method:
          return (await this.follow(params as RenameFilesParams, (await send()) as WorkspaceEdit | null)) as Result;
        default:
          return send();
      }
    },
  };

  constructor(private readonly saving: Saving) {}

  dispose(): void {
    this.history.dispose();
  }

  private async rename(send: () => Promise<WorkspaceEdit | null>): Promise<WorkspaceEdit | null> {
    let edit: WorkspaceEdit | null;
    try {
      edit = await send();
    } catch (error) {
      if (error instanceof ResponseError && error.code === LSPErrorCodes.RequestFailed) {
        return refuse(error.message);
      }
      throw error;
    }
    if (!edit) {
      return null;
    }
    const unseen = textEdits(edit).find(missesUnsavedText);
    if (unseen) {
      return refuse(`Cannot rename: ${nameOf(unseen)} has changes that od-lsp has not seen; save it first.`);
    }
    const renames = (edit.documentChanges ?? []).filter((change) => RenameFile.is(change));
    if (renames.length === 0) {
      await this.saveIfWide(edit);
      return edit;
    }
    const moves = renames.map(moveOf);
    await this.history.expect(moves, textEdits(edit), { inEditor: true });
    // A move empties a file's undo history, so the edits come after it. Undo then takes them back, and the move too.
    const edits = textEdits(edit).map((change) => afterMoves(change, moves));
    return { ...edit, documentChanges: [...renames, ...edits] };
  }

  /** A rename within one file is an edit like any other, and is left for the user to save. */
  private async saveIfWide(edit: WorkspaceEdit): Promise<void> {
    const edits = textEdits(edit);
    if (edits.length < 2) {
      return;
    }
    const created = (edit.documentChanges ?? []).filter((change) => CreateFile.is(change)).map(({ uri }) => uri);
    for (const change of edits.filter(({ textDocument }) => !created.includes(textDocument.uri))) {
      const document = await vscode.workspace.openTextDocument(vscode.Uri.parse(change.textDocument.uri));
      this.saving.expect(document, textAfter(document, change));
    }
  }

  private async follow({ files }: RenameFilesParams, edit: WorkspaceEdit | null): Promise<WorkspaceEdit | null> {
    if (!edit) {
      return null;
    }
    const unseen = textEdits(edit).filter(missesUnsavedText);
    if (unseen.length > 0) {
      const names = unseen.map(nameOf).join(', ');
      void vscode.window.showWarningMessage(`od-lsp left the paths in ${names} as they are, for its unsaved changes.`);
    }
    const kept = { documentChanges: textEdits(edit).filter((change) => !unseen.includes(change)) };
    await this.history.expect(files.map(moveOf), kept.documentChanges, { inEditor: false });
    return kept;
  }
}

/** Where the cursor is on no name of ours, VS Code's own rename of a tag or a selector goes ahead. */
function handOver({ textDocument }: PrepareRenameParams): { defaultBehavior: boolean } {
  return { defaultBehavior: /\.(css|html)$/.test(textDocument.uri) };
}

/** After an error VS Code would ask its next provider, which renames in one file alone. An empty edit ends it. */
function refuse(message: string): WorkspaceEdit {
  void vscode.window.showErrorMessage(message);
  return { documentChanges: [] };
}

function textEdits(edit: WorkspaceEdit): TextDocumentEdit[] {
  return (edit.documentChanges ?? []).filter((change) => TextDocumentEdit.is(change));
}

/** Whether an edit was worked out from other text than the editor holds. The server reads side files from disk. */
function missesUnsavedText({ textDocument }: TextDocumentEdit): boolean {
  const path = pathOf(textDocument.uri);
  const open = vscode.workspace.textDocuments.find(({ uri }) => uri.scheme === 'file' && uri.path === path);
  if (!open) {
    return false;
  }
  return typeof textDocument.version === 'number' ? textDocument.version !== open.version : open.isDirty;
}

function afterMoves(change: TextDocumentEdit, moves: Move[]): TextDocumentEdit {
  const uri = vscode.Uri.parse(change.textDocument.uri);
  const path = pathAfter(uri.path, moves);
  if (path === uri.path) {
    return change;
  }
  return { ...change, textDocument: { uri: uri.with({ path }).toString(), version: null } };
}

function moveOf({ oldUri, newUri }: { oldUri: string; newUri: string }): Move {
  return { from: pathOf(oldUri), to: pathOf(newUri) };
}

function pathOf(uri: string): string {
  return vscode.Uri.parse(uri).path;
}

function nameOf({ textDocument }: TextDocumentEdit): string {
  return vscode.workspace.asRelativePath(vscode.Uri.parse(textDocument.uri));
}
