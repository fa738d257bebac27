// Keeps out what VS Code's own JSON, CSS and HTML support already shows.
// An extension cannot withdraw another's results, so where both have one, ours gives way.
import * as vscode from 'vscode';
import { vsdiag, type Middleware } from 'vscode-languageclient/node';

const builtInLanguages = ['json', 'jsonc', 'css', 'html'];
const syntaxRules: unknown[] = ['invalid-json', 'duplicate-key', 'invalid-css'];

/** A trigger character that nobody types. It marks our own request for the other providers' suggestions. */
const othersOnly = '\0';

export const withoutOverlap: Middleware = {
  async provideDiagnostics(document, previousResult, token, next) {
    const report = await next(document, previousResult, token);
    if (report?.kind !== vsdiag.DocumentDiagnosticReportKind.full) {
      return report;
    }
    const uri = document instanceof vscode.Uri ? document : document.uri;
    return { ...report, items: withoutRepeatedFindings(uri, report.items) };
  },

  handleDiagnostics(uri, findings, next) {
    next(uri, withoutRepeatedFindings(uri, findings));
  },

  async provideCompletionItem(document, position, context, token, next) {
    if (context.triggerCharacter === othersOnly) {
      return undefined;
    }
    const result = await next(document, position, context, token);
    const ours = Array.isArray(result) ? new vscode.CompletionList(result) : result;
    if (!ours?.items.length || !builtInLanguages.includes(document.languageId)) {
      return ours;
    }
    const theirs = await othersSuggestions(document, position);
    return new vscode.CompletionList(
      ours.items.filter((item) => !theirs.has(wordOf(item))),
      ours.isIncomplete,
    );
  },

  async provideDocumentColors(document, token, next) {
    const swatches = await next(document, token);
    if (!builtInLanguages.includes(document.languageId)) {
      return swatches;
    }
    // VS Code paints every literal, but cannot work out a variable or a mix.
    return swatches?.filter(({ range }) => /var\(|color-mix\(/i.test(document.getText(range)));
  },
};

/** Calls back when VS Code's own findings in a document move, since they may arrive after ours. */
export function onBuiltInFindingsChange(listener: (document: vscode.TextDocument) => void): vscode.Disposable {
  const lastLines = new WeakMap<vscode.TextDocument, string>();
  return vscode.languages.onDidChangeDiagnostics(() => {
    for (const document of vscode.workspace.textDocuments.filter(({ languageId }) => builtInLanguages.includes(languageId))) {
      const lines = builtInFindingLines(document.uri).join();
      if (lines !== (lastLines.get(document) ?? '')) {
        lastLines.set(document, lines);
        listener(document);
      }
    }
  });
}

function withoutRepeatedFindings(uri: vscode.Uri, findings: vscode.Diagnostic[]): vscode.Diagnostic[] {
  const theirLines = builtInFindingLines(uri);
  // Two parsers may blame neighbouring lines for one slip, such as a missing comma or semicolon.
  const isReported = ({ start, end }: vscode.Range) => theirLines.some((line) => line >= start.line - 1 && line <= end.line + 1);
  return findings.filter(({ code, range }) => !(syntaxRules.includes(code) && isReported(range)));
}

function builtInFindingLines(uri: vscode.Uri): number[] {
  return vscode.languages
    .getDiagnostics(uri)
    .filter(({ source }) => source === undefined || builtInLanguages.includes(source))
    .map(({ range }) => range.start.line);
}

async function othersSuggestions({ uri }: vscode.TextDocument, position: vscode.Position): Promise<Set<string>> {
  const { items } = await vscode.commands.executeCommand<vscode.CompletionList>('vscode.executeCompletionItemProvider', uri, position, othersOnly);
  // The document's words are offered only when nobody has anything better.
  return new Set(items.filter(({ kind }) => kind !== vscode.CompletionItemKind.Text).map(wordOf));
}

function wordOf({ label }: vscode.CompletionItem): string {
  return (typeof label === 'string' ? label : label.label).replace(/^"(.*)"$|^var\((.+)\)$/, '$1$2');
}
