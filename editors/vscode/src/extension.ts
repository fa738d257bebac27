// The entry point: wires the parts together, and starts the server once there is an asset to serve.
import * as vscode from 'vscode';
import { AssetsView } from './assets';
import { registerCommands } from './commands';
import { isAssetDocument, workspaceHoldsAssets } from './discovery';
import { suggestInFrontmatter } from './frontmatter';
import { openOtherHostsFilesAsMarkdown } from './language';
import { withoutOverlap } from './overlap';
import { onBuiltInFindingsChange } from './overlapFindings';
import { Previews } from './preview';
import { Renames } from './rename';
import { Reports } from './reports';
import { Saving } from './saving';
import { Server } from './server';
import { aroundServerCommands } from './serverCommands';
import { Status } from './status';

let activeServer: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel('od-lsp', { log: true });
  const status = new Status();
  const serverCommands = aroundServerCommands((kind, file) => reports.show(kind, file));
  const saving = new Saving();
  const renames = new Renames(saving);
  const suggestions = suggestInFrontmatter(() => server.current);
  const middleware = {
    ...withoutOverlap,
    ...serverCommands,
    ...renames.middleware,
    ...saving.middleware,
    ...suggestions,
  };
  const server: Server = new Server(context.extensionPath, middleware, status, log);
  const reports: Reports = new Reports(server);
  const previews = new Previews(server);
  activeServer = server;

  async function searchWorkspace(): Promise<void> {
    if (server.wanted || (await workspaceHoldsAssets(server))) {
      await server.start();
    } else {
      log.info('This workspace holds no assets. The server will start when one is opened.');
    }
  }

  context.subscriptions.push(
    log,
    status,
    reports,
    previews,
    renames,
    saving,
    new AssetsView(server),
    ...registerCommands(server, reports, previews, log),
    ...openOtherHostsFilesAsMarkdown(server),
    onBuiltInFindingsChange((document) => {
      server.pullDiagnostics(document);
    }),
    vscode.workspace.onDidChangeWorkspaceFolders(searchWorkspace),
    vscode.workspace.onDidOpenTextDocument(async (document) => {
      if (!server.wanted && (await isAssetDocument(server, document))) {
        await server.start();
      }
    }),
    // Granting trust reveals the workspace's own setting, and so arrives here too.
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (server.wanted && change.affectsConfiguration('od-lsp.server.path')) {
        await server.restart();
      }
    }),
  );
  void searchWorkspace();
}

export async function deactivate(): Promise<void> {
  await activeServer?.stop();
}
