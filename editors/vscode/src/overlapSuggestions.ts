// Leaves out the suggestions of ours that VS Code's own put in the same list.
import * as vscode from 'vscode';
import type { Middleware } from 'vscode-languageclient/node';
import { copilotLanguages } from './language';

/** A trigger character that nobody types. It marks our own request for the other providers' suggestions. */
const othersOnly = '\0';

/** The characters after which VS Code asks its own providers. After any other, the list is ours alone. */
const theirTriggers: Record<string, string> = {
  json: '":',
  jsonc: '":',
  css: '/-:',
  html: '.:<"=/',
  ...Object.fromEntries(copilotLanguages.map((language) => [language, ':'])),
};

export function withoutRepeatedSuggestions(): NonNullable<Middleware['provideCompletionItem']> {
  /** What the others put in the list that is open. While the user types on, only we are asked again. */
  let theirs = new Set<string>();

  return async (document, position, context, token, next) => {
    if (context.triggerCharacter === othersOnly) {
      return undefined;
    }
    const result = await next(document, position, context, token);
    const ours = Array.isArray(result) ? new vscode.CompletionList(result) : result;
    if (!ours?.items.length || !(document.languageId in theirTriggers)) {
      return ours;
    }
    const call = varCallBefore(document, position);
    if (call) {
      for (const item of ours.items) {
        rankFirst(item, call, document);
      }
      return ours;
    }
    if (context.triggerKind !== vscode.CompletionTriggerKind.TriggerForIncompleteCompletions) {
      theirs = othersAreAsked(document, context) ? await othersSuggestions(document, position) : new Set();
    }
    const kept = ours.items.filter((item) => !theirs.has(wordOf(item)));
    return new vscode.CompletionList(kept, ours.isIncomplete);
  };
}

/** The "var(" before the token's name in which the cursor is. */
function varCallBefore(document: vscode.TextDocument, position: vscode.Position): vscode.Range | undefined {
  const before = document.lineAt(position).text.slice(0, position.character);
  const match = /(var\( *)[^\s(),;]*$/i.exec(before);
  if (!match?.[1]) {
    return undefined;
  }
  return new vscode.Range(position.line, match.index, position.line, match.index + match[1].length);
}

/**
 * Our tokens have values and layers, so here ours do not give way. VS Code ranks first the item that matches the most
 * typed text, so each of ours takes the "var(" in too.
 */
function rankFirst(item: vscode.CompletionItem, call: vscode.Range, document: vscode.TextDocument): void {
  if (item.range instanceof vscode.Range && item.range.start.isEqual(call.end) && typeof item.insertText === 'string') {
    const typed = document.getText(call);
    item.range = item.range.with(call.start);
    item.insertText = typed + item.insertText;
    item.filterText = typed + (item.filterText ?? labelOf(item));
  }
}

function othersAreAsked({ languageId }: vscode.TextDocument, { triggerCharacter }: vscode.CompletionContext): boolean {
  return !triggerCharacter || (theirTriggers[languageId] ?? '').includes(triggerCharacter);
}

async function othersSuggestions(document: vscode.TextDocument, position: vscode.Position): Promise<Set<string>> {
  const { items } = await vscode.commands.executeCommand<vscode.CompletionList>(
    'vscode.executeCompletionItemProvider',
    document.uri,
    position,
    othersOnly,
  );
  // The document's words are offered only when nobody has anything better.
  const shown = items.filter((item) => item.kind !== vscode.CompletionItemKind.Text && fits(item, document, position));
  return new Set(shown.map(wordOf));
}

/** VS Code shows an item only if it has, in order, the characters that it would replace before the cursor. */
function fits(item: vscode.CompletionItem, document: vscode.TextDocument, position: vscode.Position): boolean {
  const range = item.range instanceof vscode.Range ? item.range : item.range?.inserting;
  let unmatched = document.getText(new vscode.Range(range?.start ?? position, position)).toLowerCase();
  for (const character of (item.filterText ?? labelOf(item)).toLowerCase()) {
    if (unmatched.startsWith(character)) {
      unmatched = unmatched.slice(character.length);
    }
  }
  return unmatched === '';
}

export function labelOf({ label }: vscode.CompletionItem): string {
  return typeof label === 'string' ? label : label.label;
}

function wordOf(item: vscode.CompletionItem): string {
  return labelOf(item).replace(/^"(.*)"$|^var\((.+)\)$/, '$1$2');
}
