// Keeps out what VS Code's own support for JSON, CSS and HTML already shows.
// An extension cannot withdraw another's results, so where both have one, ours gives way.
import * as vscode from 'vscode';
import { vsdiag, type Middleware } from 'vscode-languageclient/node';
import { builtInLanguages, withoutRepeatedFindings } from './overlapFindings';

export const withoutOverlap: Middleware = {
  async provideDiagnostics(document, previousResult, token, next) {
    // What is kept depends on VS Code's findings too, so the server's word that nothing has changed is not enough.
    const hasRival = document instanceof vscode.Uri || builtInLanguages.includes(document.languageId);
    const report = await next(document, hasRival ? undefined : previousResult, token);
    if (report?.kind !== vsdiag.DocumentDiagnosticReportKind.full) {
      return report;
    }
    const uri = document instanceof vscode.Uri ? document : document.uri;
    return { ...report, items: withoutRepeatedFindings(uri, report.items) };
  },

  handleDiagnostics(uri, findings, next) {
    next(uri, withoutRepeatedFindings(uri, findings));
  },

  async provideDocumentColors(document, token, next) {
    const swatches = await next(document, token);
    if (!swatches?.length) {
      return undefined; // even an empty list would stop VS Code from finding colours by itself
    }
    if (!builtInLanguages.includes(document.languageId)) {
      return swatches;
    }
    // VS Code paints every literal, but cannot work out a variable or a mix.
    return swatches.filter(({ range }) => /var\(|color-mix\(/i.test(document.getText(range)));
  },
};
