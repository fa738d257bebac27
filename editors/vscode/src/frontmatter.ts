// Suggestions while a word is typed in frontmatter. In Markdown VS Code asks for none, so this opens the list.
// In Copilot's languages it asks as if the user had, and would get a list where the next key may be Enter.
import * as vscode from 'vscode';
import {
  CompletionRequest,
  CompletionTriggerKind,
  type CompletionList,
  type LanguageClient,
  type Middleware,
} from 'vscode-languageclient/node';
import { closingAtFence, closingWhenFinished } from './finishedValues';
import { copilotLanguages } from './language';
import { withoutRepeatedSuggestions } from './overlapSuggestions';
import { suggestCommand } from './server';

/** It is middleware, and no listener of its own, so that the server has the letter before it is asked. */
export function suggestInFrontmatter(currentClient: () => LanguageClient | undefined): Middleware {
  const suggest = withoutRepeatedSuggestions();
  /** The documents whose last change was a typed letter, about which VS Code has not asked yet. */
  const justTyped = new WeakSet<vscode.TextDocument>();
  /** How many of our commands to open the list are under way. One may arrive only after a value's last letter. */
  let opening = 0;

  return {
    async provideCompletionItem(document, position, context, token, next) {
      const isOurs = opening > 0;
      const list = await suggest(document, position, context, token, () => {
        const isUnasked = (justTyped.delete(document) && copilotLanguages.includes(document.languageId)) || isOurs;
        const triggerKind = isUnasked ? vscode.CompletionTriggerKind.TriggerCharacter : context.triggerKind;
        return next(document, position, { ...context, triggerKind }, token);
      });
      if (!(list instanceof vscode.CompletionList) || list.items.length === 0) {
        return isOurs ? nothingToShow(position) : list;
      }
      if (position.line === 0 && /^--?$/.test(document.lineAt(0).text.slice(0, position.character))) {
        return closingAtFence(list);
      }
      const isOfValues = list.isIncomplete && isInFrontmatter(document, position);
      return isOfValues ? closingWhenFinished(list, document, position) : list;
    },

    async didChange(event, next) {
      const { document } = event;
      const { version } = document;
      const cursor = cursorAfterLetter(event);
      if (cursor) {
        justTyped.add(document);
      } else {
        justTyped.delete(document);
      }
      await next(event);
      const client = currentClient();
      if (!client || !cursor || !wantsSuggestions(document)) {
        return;
      }
      // Asked blindly, VS Code would fill the list with the document's words, in a description too.
      if ((await hasSuggestions(client, document, cursor)) && document.version === version) {
        opening++;
        try {
          await vscode.commands.executeCommand(suggestCommand, { auto: true });
        } finally {
          opening--;
        }
      }
    },
  };
}

function cursorAfterLetter({ contentChanges, reason }: vscode.TextDocumentChangeEvent): vscode.Position | undefined {
  const [change] = contentChanges;
  const isTyped = reason === undefined && contentChanges.length === 1;
  return isTyped && change && /^\w$/.test(change.text) ? change.range.start.translate(0, 1) : undefined;
}

/** VS Code fills an empty list with the document's words, so this gives one item that its filter always hides. */
function nothingToShow(position: vscode.Position): vscode.CompletionItem[] {
  if (position.character === 0) {
    return []; // with no text to match, every item is shown
  }
  const item = new vscode.CompletionItem('\0');
  item.range = new vscode.Range(position.with({ character: 0 }), position);
  return [item];
}

function isInFrontmatter(document: vscode.TextDocument, position: vscode.Position): boolean {
  const before = document.getText(new vscode.Range(new vscode.Position(0, 0), position));
  return before.startsWith('---') && !before.includes('\n---');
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
