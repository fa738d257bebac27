// Keeps the disk in step through a rename that moves something, and through its undo and redo.
// A move reaches the disk at once, but an edit only its buffer, which after a quick undo may even pass for saved.
import * as vscode from 'vscode';
import type { Position, TextDocumentEdit } from 'vscode-languageclient/node';

/** The old and the new path of a file or a folder. Paths here are those of URIs. */
export interface Move {
  from: string;
  to: string;
}

/** A file on one side of a rename. */
interface Version {
  uri: vscode.Uri;
  text: string;
}

interface Renaming {
  moves: Move[];
  files: { before: Version; after: Version }[];
  /** Whether it began in an editor, and not in the Explorer. */
  inEditor: boolean;
  /** Whether its moves have been made once, so that any more are an undo or a redo. */
  made: boolean;
}

/** How many renames are remembered for their undo. */
const remembered = 10;

/** The milliseconds that VS Code gets for its own undo, before the files that it left behind are brought along. */
const headStart = 1000;

/** The milliseconds after a move for which its edits are awaited. */
const patience = 30_000;

export class MoveHistory implements vscode.Disposable {
  private readonly recent: Renaming[] = [];
  /** By path, the text that the last move calls for. A buffer that comes to hold exactly that is saved. */
  private readonly awaited = new Map<string, string>();
  private awaitedUntil = 0;
  private readonly listeners = vscode.Disposable.from(
    vscode.workspace.onDidRenameFiles(async ({ files: [first] }) => {
      if (first) {
        await this.afterMove({ from: first.oldUri.path, to: first.newUri.path });
      }
    }),
    vscode.workspace.onDidChangeTextDocument(({ document }) => this.saveIfAwaited(document)),
    vscode.workspace.onDidOpenTextDocument((document) => this.saveIfAwaited(document)),
  );

  dispose(): void {
    this.listeners.dispose();
  }

  /** Notes a rename that is about to be made. */
  async expect(moves: Move[], edits: TextDocumentEdit[], { inEditor }: { inEditor: boolean }): Promise<void> {
    const files = await Promise.all(
      edits.map(async (edit) => {
        const document = await vscode.workspace.openTextDocument(vscode.Uri.parse(edit.textDocument.uri));
        const { uri } = document;
        return {
          before: { uri, text: document.getText() },
          after: { uri: uri.with({ path: pathAfter(uri.path, moves) }), text: textAfter(document, edit) },
        };
      }),
    );
    this.recent.unshift({ moves, files, inEditor, made: false });
    this.recent.splice(remembered);
  }

  private async afterMove({ from, to }: Move): Promise<void> {
    const makes = (move: Move) => move.from === from && move.to === to;
    const undoes = (move: Move) => move.from === to && move.to === from;
    const renaming = this.recent.find(({ moves, made }) => moves.some(makes) || (made && moves.some(undoes)));
    if (!renaming) {
      return;
    }
    const isForward = renaming.moves.some(makes);
    const steps = renaming.files.map(({ before, after }) => {
      return isForward ? { left: before, wanted: after } : { left: after, wanted: before };
    });
    const isFirst = !renaming.made;
    renaming.made = true;

    this.awaited.clear();
    this.awaitedUntil = Date.now() + patience;
    for (const { wanted } of steps) {
      this.awaited.set(wanted.uri.path, wanted.text);
    }
    if (renaming.inEditor) {
      // The tab of a moved file is a new one, which does not take the focus.
      await vscode.commands.executeCommand('workbench.action.focusActiveEditorGroup');
    }
    await Promise.all(vscode.workspace.textDocuments.map((document) => this.saveIfAwaited(document)));
    if (isFirst) {
      return;
    }
    await new Promise((resume) => setTimeout(resume, headStart));
    await Promise.allSettled(steps.map(({ left, wanted }) => this.bringAlong(left.text, wanted)));
  }

  /** Rewrites a saved file that still holds exactly the text of the other side. Any other is left alone. */
  private async bringAlong(left: string, wanted: Version): Promise<void> {
    const saved = Buffer.from(await vscode.workspace.fs.readFile(wanted.uri)).toString();
    const mark = saved.startsWith('\uFEFF') ? '\uFEFF' : '';
    const open = vscode.workspace.textDocuments.find(({ uri }) => uri.toString() === wanted.uri.toString());
    const isStillWanted = this.awaited.get(wanted.uri.path) === wanted.text;
    if (isStillWanted && !open?.isDirty && saved === mark + left) {
      await vscode.workspace.fs.writeFile(wanted.uri, Buffer.from(mark + wanted.text));
    }
  }

  private async saveIfAwaited(document: vscode.TextDocument): Promise<void> {
    if (Date.now() > this.awaitedUntil || document.uri.scheme !== 'file' || !document.isDirty) {
      return;
    }
    if (this.awaited.get(document.uri.path) === document.getText()) {
      await document.save();
    }
  }
}

/** Where a path lies once some moves are made. */
export function pathAfter(path: string, moves: Move[]): string {
  const move = moves.find(({ from }) => path === from || path.startsWith(`${from}/`));
  return move ? move.to + path.slice(move.from.length) : path;
}

/** The text that a document would hold after some edits. */
export function textAfter(document: vscode.TextDocument, { edits }: TextDocumentEdit): string {
  const offsetOf = ({ line, character }: Position) => document.offsetAt(new vscode.Position(line, character));
  const lastFirst = [...edits].sort((a, b) => offsetOf(b.range.start) - offsetOf(a.range.start));
  let text = document.getText();
  for (const edit of lastFirst) {
    if ('newText' in edit) {
      text = text.slice(0, offsetOf(edit.range.start)) + edit.newText + text.slice(offsetOf(edit.range.end));
    }
  }
  return text;
}
