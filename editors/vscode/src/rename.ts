// Makes a rename whole in VS Code: every file follows or none does, one undo restores, and the disk keeps in step.
import * as vscode from 'vscode';
import {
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

/** The old and the new path of a file or a folder. Paths here are those of URIs. */
interface Move {
  from: string;
  to: string;
}

/** A rename that moves something, and the files that it edits, by their paths before the move. */
interface Renaming {
  moves: Move[];
  edited: string[];
  /** Whether it began in an editor, and not in the Explorer. */
  inEditor: boolean;
}

/** How many renames are remembered for their undo. */
const remembered = 20;

/** The milliseconds after a move within which a change to one of the rename's files is taken as part of it. */
const patience = 5000;

export class Renames implements vscode.Disposable {
  private readonly recent: Renaming[] = [];
  /** The files whose share of a rename, or of its undo, is still to come, with the time until which it is awaited. */
  private readonly awaited = new Map<string, number>();
  private readonly listeners = [
    vscode.workspace.onDidRenameFiles(({ files }) => {
      for (const { oldUri, newUri } of files) {
        this.afterMove(oldUri.path, newUri.path);
      }
    }),
    vscode.workspace.onDidChangeTextDocument(({ document }) => {
      this.saveIfAwaited(document);
    }),
    vscode.workspace.onDidOpenTextDocument((document) => {
      this.saveIfAwaited(document);
    }),
  ];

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
          return this.follow(params as RenameFilesParams, (await send()) as WorkspaceEdit | null) as Result;
        default:
          return send();
      }
    },
  };

  dispose(): void {
    vscode.Disposable.from(...this.listeners).dispose();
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
      return edit;
    }
    const moves = renames.map(moveOf);
    this.remember({ moves, edited: editedPaths(edit), inEditor: true });
    // A move empties a file's undo history, so the edits come after it. Undo then takes them back, and the move too.
    const edits = textEdits(edit).map((change) => afterMoves(change, moves));
    return { ...edit, documentChanges: [...renames, ...edits] };
  }

  private follow({ files }: RenameFilesParams, edit: WorkspaceEdit | null): WorkspaceEdit | null {
    if (!edit) {
      return null;
    }
    const unseen = textEdits(edit).filter(missesUnsavedText);
    if (unseen.length > 0) {
      const names = unseen.map(nameOf).join(', ');
      void vscode.window.showWarningMessage(`od-lsp left the paths in ${names} as they are, for its unsaved changes.`);
    }
    const kept = { documentChanges: textEdits(edit).filter((change) => !unseen.includes(change)) };
    this.remember({ moves: files.map(moveOf), edited: editedPaths(kept), inEditor: false });
    return kept;
  }

  private remember(renaming: Renaming): void {
    this.recent.unshift(renaming);
    this.recent.splice(remembered);
  }

  /** A move reaches the disk at once and an edit only its buffer, so the edits that go with one are saved. */
  private afterMove(from: string, to: string): void {
    const makes = (move: Move) => move.from === from && move.to === to;
    const undoes = (move: Move) => move.from === to && move.to === from;
    const renaming = this.recent.find(({ moves }) => moves.some(makes) || moves.some(undoes));
    if (!renaming) {
      return;
    }
    const moves = renaming.moves.some(makes) ? renaming.moves : [];
    for (const path of renaming.edited) {
      this.awaited.set(pathAfter(path, moves), Date.now() + patience);
    }
    for (const document of vscode.workspace.textDocuments) {
      this.saveIfAwaited(document);
    }
    if (renaming.inEditor) {
      // The tab of a moved file is a new one, which does not take the focus.
      void vscode.commands.executeCommand('workbench.action.focusActiveEditorGroup');
    }
  }

  private saveIfAwaited(document: vscode.TextDocument): void {
    const deadline = this.awaited.get(document.uri.path) ?? 0;
    if (document.uri.scheme === 'file' && document.isDirty && Date.now() < deadline) {
      void document.save();
    }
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

function editedPaths(edit: WorkspaceEdit): string[] {
  return textEdits(edit).map(({ textDocument }) => pathOf(textDocument.uri));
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

function pathAfter(path: string, moves: Move[]): string {
  const move = moves.find(({ from }) => path === from || path.startsWith(`${from}/`));
  return move ? move.to + path.slice(move.from.length) : path;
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
