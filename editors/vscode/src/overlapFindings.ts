// Tells which of our findings VS Code reports by itself.
import * as vscode from 'vscode';

/** The languages that VS Code checks and completes without us. */
export const builtInLanguages = ['json', 'jsonc', 'css', 'html', 'skill'];

const syntaxRules: unknown[] = ['invalid-json', 'duplicate-key', 'invalid-css'];

/**
 * VS Code's findings in a skill have no code, so they are known by their words, and in another display language both
 * show. Each row has the rules that report the same fault, and a word that our message must hold too.
 */
const skillFaults: { theirs: RegExp; rules: unknown[]; about?: string }[] = [
  { theirs: /^Skill must provide a name/, rules: ['missing-field', 'missing-frontmatter'], about: 'name' },
  { theirs: /^Skill must provide a description/, rules: ['missing-field'], about: 'description' },
  { theirs: /should match the folder name/, rules: ['name-differs-from-folder'] },
  { theirs: /^Skill name may only contain/, rules: ['invalid-name'] },
  { theirs: /attribute (must|should) not be empty/, rules: ['invalid-name', 'missing-field', 'text-length'] },
  { theirs: /attribute must be /, rules: ['wrong-type', 'invalid-invocation-flag'] },
  { theirs: /is not supported in skill files/, rules: ['unknown-key', 'misplaced-key'] },
  { theirs: /^File '.*' not found/, rules: ['missing-file', 'missing-side-file'] },
  { theirs: /^(Duplicate key|Expected |Unexpected )/, rules: ['invalid-yaml'] },
];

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
  return vscode.languages.getDiagnostics(uri).filter(({ source }) => !source || builtInLanguages.includes(source));
}

function repeats(ours: vscode.Diagnostic, theirs: vscode.Diagnostic): boolean {
  const { line } = theirs.range.start;
  if (syntaxRules.includes(ours.code)) {
    // Two parsers may blame neighbouring lines for one slip, such as a missing comma or semicolon.
    return ours.range.start.line - 1 <= line && line <= ours.range.end.line + 1;
  }
  // That a host drops the skill is news beside a warning of VS Code's. The gravest severity is the lowest number.
  const isGraver = ours.severity < theirs.severity;
  const fault = skillFaults.find((row) => row.theirs.test(theirs.message));
  if (!fault || isGraver || line !== ours.range.start.line) {
    return false;
  }
  return fault.rules.includes(ours.code) && ours.message.includes(fault.about ?? '');
}
