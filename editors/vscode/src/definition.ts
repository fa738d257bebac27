// F12 in HTML. A fixture repeats its brand's tokens, so VS Code finds a second definition, and would open a peek.
import * as vscode from 'vscode';
import { DefinitionRequest, type Location } from 'vscode-languageclient/node';
import type { Server } from './server';

export async function revealDefinition(server: Server): Promise<void> {
  const ours = await ourDefinition(server);
  if (ours) {
    const { start } = ours.range;
    await vscode.window.showTextDocument(ours.uri, { selection: new vscode.Range(start, start) });
  } else {
    await vscode.commands.executeCommand('editor.action.revealDefinition');
  }
}

async function ourDefinition({ current: client }: Server): Promise<vscode.Location | undefined> {
  const editor = vscode.window.activeTextEditor;
  if (!client || !editor) {
    return undefined;
  }
  const params = client.code2ProtocolConverter.asTextDocumentPositionParams(editor.document, editor.selection.active);
  const locations = (await client.sendRequest(DefinitionRequest.type, params)) as Location[] | null;
  return locations?.[0] && client.protocol2CodeConverter.asLocation(locations[0]);
}
