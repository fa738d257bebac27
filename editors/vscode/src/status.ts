// The status bar item, which stays hidden until a workspace needs the server.
import * as vscode from 'vscode';

export class Status implements vscode.Disposable {
  private readonly item = vscode.window.createStatusBarItem('status', vscode.StatusBarAlignment.Right);

  constructor() {
    this.item.name = 'od-lsp';
    this.item.command = 'od-lsp.showLog';
  }

  starting(): void {
    this.show('$(loading~spin) od-lsp', 'od-lsp is starting');
  }

  running(version: string): void {
    this.show('$(check) od-lsp', `od-lsp ${version} is running`);
  }

  stopped(): void {
    this.show('$(error) od-lsp', 'od-lsp is not running', new vscode.ThemeColor('statusBarItem.errorBackground'));
  }

  dispose(): void {
    this.item.dispose();
  }

  private show(text: string, state: string, background?: vscode.ThemeColor): void {
    this.item.text = text;
    this.item.tooltip = `${state}. Click to see its log.`;
    this.item.backgroundColor = background;
    this.item.show();
  }
}
