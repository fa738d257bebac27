// The entry point: wires the parts together, and starts the server once there is an asset to serve.
import * as vscode from 'vscode';
import { registerCommands } from './commands';
import { isAsset, isReadable, workspaceHoldsAssets } from './discovery';
import { suggestInFrontmatter } from './frontmatter';
import { Inspector } from './inspect';
import { withoutOverlap } from './overlap';
import { onBuiltInFindingsChange } from './overlapFindings';
import { Previews } from './preview';
import { Renames } from './rename';
import { Server } from './server';
import { aroundServerCommands } from './serverCommands';
import { openHostSkillsAsMarkdown } from './skillLanguage';
import { Status } from './status';

let activeServer: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel('od-lsp', { log: true });
  const status = new Status();
  const serverCommands = aroundServerCommands((file) => inspector.show(file));
  const renames = new Renames();
  const suggestions = suggestInFrontmatter(() => server.current);
  const middleware = { ...withoutOverlap, ...serverCommands, ...renames.middleware, ...suggestions };
  const server: Server = new Server(context.extensionPath, middleware, status, log);
  const inspector: Inspector = new Inspector(server);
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
    inspector,
    previews,
    renames,
    ...registerCommands(server, inspector, previews, log),
    ...openHostSkillsAsMarkdown(),
    onBuiltInFindingsChange((document) => {
      server.pullDiagnostics(document);
    }),
    vscode.workspace.onDidChangeWorkspaceFolders(searchWorkspace),
    vscode.workspace.onDidOpenTextDocument(async (document) => {
      if (!server.wanted && isReadable(document) && (await isAsset(server, document.uri))) {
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
