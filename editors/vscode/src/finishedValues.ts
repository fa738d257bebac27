// The server closes a list of values once one is typed out, since Enter may come next. But VS Code keeps the old list
// until it has the answer, and on a busy machine that list takes the Enter. So VS Code's own filter has to close it.
import * as vscode from 'vscode';
import { labelOf } from './overlapSuggestions';

/** Gives a list that VS Code need not ask for again, and in which nothing matches a finished value. */
export function closingWhenFinished(
  list: vscode.CompletionList,
  document: vscode.TextDocument,
  position: vscode.Position,
): vscode.CompletionList {
  const range = list.items[0]?.range;
  // Someone who asks inside a finished value gets the alternatives, which are all filtered as that value.
  const hasOwnFilters = list.items.some((item) => (item.filterText ?? labelOf(item)) !== labelOf(item));
  if (!(range instanceof vscode.Range) || hasOwnFilters) {
    return list;
  }
  const typed = document.getText(new vscode.Range(range.start, position));
  const reachable = list.items.map(labelOf).filter((value) => value.startsWith(typed) && value !== typed);
  // A lone value, such as the folder's name, may be a hint for free text. Any key closes it, and the server is asked.
  const isHint = typed === '' && list.items.length === 1;
  for (const item of list.items) {
    const label = labelOf(item);
    const length = isHint ? 0 : Math.min(...reachable.map((value) => lengthWithout(value, label)), label.length);
    item.filterText = label.slice(0, length) || ' '; // an empty one would stand for the label
  }
  return new vscode.CompletionList(list.items, false);
}

/** The snippet of a whole frontmatter shows at the opening fence's first two dashes. Enter follows the third. */
export function closingAtFence(list: vscode.CompletionList): vscode.CompletionList {
  for (const item of list.items) {
    item.filterText = '--';
  }
  return list;
}

/** The length of the longest start of a label that does not hold all of a value's characters, in order. */
function lengthWithout(value: string, label: string): number {
  const letters = label.toLowerCase();
  let last = -1;
  for (const character of value.toLowerCase()) {
    last = letters.indexOf(character, last + 1);
    if (last < 0) {
      return label.length;
    }
  }
  return last;
}
