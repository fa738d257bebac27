// Tells which of our syntax errors VS Code reports by itself.
import * as vscode from 'vscode';

/** The languages that VS Code checks and completes without us. */
export const builtInLanguages = ['json', 'jsonc', 'css', 'html'];

const syntaxRules: unknown[] = ['invalid-json', 'duplicate-key', 'invalid-css'];

export function withoutRepeatedFindings(uri: vscode.Uri, findings: vscode.Diagnostic[]): vscode.Diagnostic[] {
  const builtIn = builtInFindings(uri);
  return findings.filter((ours) => !builtIn.some((theirs) => repeats(ours, theirs)));
}

/** Calls back when VS Code's own findings in a document change, since they may come and go after ours. */
export function onBuiltInFindingsChange(listener: (document: vscode.TextDocument) => void): vscode.Disposable {
  const lastSeen = new WeakMap<vscode.TextDocument, string>();
  return vscode.languages.onDidChangeDiagnostics(() => {
    for (const document of vscode.workspace.textDocuments) {
      if (!builtInLanguages.includes(document.languageId)) {
        continue;
      }
      const seen = builtInFindings(document.uri)
        .map(({ range, message }) => `${String(range.start.line)} ${message}`)
        .join();
      if (seen !== (lastSeen.get(document) ?? '')) {
        lastSeen.set(document, seen);
        listener(document);
      }
    }
  });
}

function builtInFindings(uri: vscode.Uri): vscode.Diagnostic[] {
  return vscode.languages.getDiagnostics(uri).filter(({ source }) => builtInLanguages.includes(source ?? ''));
}

function repeats(ours: vscode.Diagnostic, theirs: vscode.Diagnostic): boolean {
  const { line } = theirs.range.start;
  // Two parsers may blame neighbouring lines for one slip, such as a missing comma or semicolon.
  const isNear = ours.range.start.line - 1 <= line && line <= ours.range.end.line + 1;
  return syntaxRules.includes(ours.code) && isNear;
}
