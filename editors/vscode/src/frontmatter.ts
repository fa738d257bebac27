// VS Code suggests nothing by itself while a word is typed in Markdown. In frontmatter, this opens the list.
import * as vscode from 'vscode';
import {
  CompletionRequest,
  CompletionTriggerKind,
  type CompletionList,
  type LanguageClient,
  type Middleware,
} from 'vscode-languageclient/node';
import { suggestCommand } from './server';

/** It is middleware, and no listener of its own, so that the server has the letter before it is asked. */
export function suggestInFrontmatter(currentClient: () => LanguageClient | undefined): Middleware {
  return {
    async didChange(event, next) {
      const { document } = event;
      const { version } = document;
      await next(event);
      const client = currentClient();
      const cursor = cursorAfterLetter(event);
      if (!client || !cursor || !wantsSuggestions(document)) {
        return;
      }
      // Asked blindly, VS Code would fill the list with the document's words, in a description too.
      if ((await hasSuggestions(client, document, cursor)) && document.version === version) {
        await vscode.commands.executeCommand(suggestCommand, { auto: true });
      }
    },
  };
}

function cursorAfterLetter({ contentChanges, reason }: vscode.TextDocumentChangeEvent): vscode.Position | undefined {
  const [change] = contentChanges;
  const isTyped = reason === undefined && contentChanges.length === 1;
  return isTyped && change && /^\w$/.test(change.text) ? change.range.start.translate(0, 1) : undefined;
}

function wantsSuggestions(document: vscode.TextDocument): boolean {
  const isInUse = document === vscode.window.activeTextEditor?.document;
  if (!isInUse || document.languageId !== 'markdown' || !document.lineAt(0).text.startsWith('---')) {
    return false;
  }
  return vscode.workspace.getConfiguration('editor', document).get('suggestOnTriggerCharacters', true);
}

async function hasSuggestions(
  client: LanguageClient,
  document: vscode.TextDocument,
  at: vscode.Position,
): Promise<boolean> {
  const params = {
    ...client.code2ProtocolConverter.asTextDocumentPositionParams(document, at),
    context: { triggerKind: CompletionTriggerKind.TriggerCharacter },
  };
  // A request fails if a restart cuts it off, and the next key asks again.
  const list = (await client.sendRequest(CompletionRequest.type, params).catch(() => null)) as CompletionList | null;
  return Boolean(list?.items.length);
}
