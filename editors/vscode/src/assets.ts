// The Assets view: what each host finds, with a checkbox for each skill that can be switched on and off.
import * as vscode from 'vscode';
import { ExecuteCommandRequest } from 'vscode-languageclient/node';
import { messageOf, showFailure } from './failure';
import type { Server } from './server';

export const assetsView = 'od-lsp.assetsView';

/** The milliseconds for which changes are gathered, since each listing reads the disk. */
const refreshDelay = 700;

/** What the server lists for a folder. */
interface Listing {
  hosts: { id: string; name: string; assets: Asset[] }[];
}

interface Asset {
  kind: string;
  name: string;
  uri: string;
  state: string;
  /** The state in words. */
  description: string;
  /** Only a skill that can be switched has this. */
  enabled?: boolean;
}

/** The skill that a checkbox switches. */
interface Skill {
  folder: string;
  host: string;
  name: string;
}

class Row extends vscode.TreeItem {
  children: Row[] = [];
  skill?: Skill;
}

/** The states in which a host has not taken an asset as its author meant. */
const faultyStates = ['dropped', 'invalid', 'unreadable', 'shadowed'];

export class AssetsView implements vscode.TreeDataProvider<Row>, vscode.Disposable {
  private readonly changes = new vscode.EventEmitter<undefined>();
  readonly onDidChangeTreeData = this.changes.event;
  private readonly view = vscode.window.createTreeView(assetsView, {
    treeDataProvider: this,
    showCollapseAll: true,
    manageCheckboxStateManually: true,
  });
  private readonly listeners: vscode.Disposable[];
  private refreshTimer: NodeJS.Timeout | undefined;
  /** The latest refresh. Each waits for the one before, so that an older listing never replaces a newer. */
  private refreshing = Promise.resolve();
  private rows: Row[] = [];

  constructor(private readonly server: Server) {
    const refreshSoon = () => {
      this.refreshSoon();
    };
    this.listeners = [
      server.onExpiry('$/od-lsp/assetsExpired', refreshSoon),
      server.onDidStart(refreshSoon),
      vscode.workspace.onDidChangeWorkspaceFolders(refreshSoon),
      // The server may not be watching the home folder, which the user changes from other windows.
      vscode.window.onDidChangeWindowState(refreshSoon),
      this.view.onDidChangeVisibility(() => {
        this.refresh();
      }),
      this.view.onDidChangeCheckboxState(async ({ items }) => {
        for (const [{ skill }, state] of items) {
          if (skill) {
            await this.switchSkill(skill, state === vscode.TreeItemCheckboxState.Checked).catch(showFailure);
          }
        }
        // After a refusal, new rows put the box back.
        this.refresh({ always: true });
      }),
    ];
    this.refresh();
  }

  dispose(): void {
    clearTimeout(this.refreshTimer);
    vscode.Disposable.from(this.view, this.changes, ...this.listeners).dispose();
  }

  getTreeItem(row: Row): Row {
    return row;
  }

  getChildren(parent?: Row): Row[] {
    return parent?.children ?? this.rows;
  }

  /**
   * VS Code drops a click that comes while it waits for new rows. So it is told only once they are at hand, and only if
   * they differ. A hidden view asks for nothing.
   */
  private refresh({ always = false } = {}): void {
    this.refreshing = this.refreshing.then(async () => {
      if (!this.view.visible) {
        return;
      }
      let rows: Row[] = [];
      try {
        rows = await this.topRows();
        this.view.message = rows.length === 0 ? 'No host finds an asset here.' : '';
      } catch (error) {
        this.view.message = `The assets could not be listed: ${messageOf(error)}`;
      }
      if (always || JSON.stringify(rows) !== JSON.stringify(this.rows)) {
        this.rows = rows;
        this.changes.fire(undefined);
      }
    });
  }

  /** The hosts, or in a workspace of several folders the folders, since a host starts in one of them. */
  private async topRows(): Promise<Row[]> {
    const folders = (vscode.workspace.workspaceFolders ?? []).filter(({ uri }) => uri.scheme === 'file');
    const rows: Row[] = [];
    for (const { uri, name } of folders) {
      const folder = uri.toString();
      const { hosts } = await this.execute<Listing>('od-lsp.assets', folder);
      const hostRows = hosts.map((host) => {
        const assetRows = host.assets.map((asset) => assetRow(asset, folder, host.id));
        return groupRow(`${folder} ${host.id}`, host.name, assetRows);
      });
      rows.push(...(folders.length === 1 ? hostRows : [groupRow(folder, name, hostRows)]));
    }
    return rows;
  }

  private async switchSkill(skill: Skill, enabled: boolean): Promise<void> {
    const { message } = await this.execute<{ message: string }>('od-lsp.switchSkill', { ...skill, enabled });
    void vscode.window.showInformationMessage(message);
  }

  private async execute<Result>(command: string, argument: unknown): Promise<Result> {
    const client = await this.server.running();
    return (await client.sendRequest(ExecuteCommandRequest.type, { command, arguments: [argument] })) as Result;
  }

  private refreshSoon(): void {
    clearTimeout(this.refreshTimer);
    this.refreshTimer = setTimeout(() => {
      this.refresh();
    }, refreshDelay);
  }
}

/** Its id keeps it folded or open through a refresh. */
function groupRow(id: string, label: string, children: Row[]): Row {
  const row = new Row(label, vscode.TreeItemCollapsibleState.Expanded);
  row.id = id;
  row.children = children;
  return row;
}

function assetRow({ kind, name, uri, state, description, enabled }: Asset, folder: string, host: string): Row {
  const file = vscode.Uri.parse(uri);
  const row = new Row(name);
  row.description = `${kind.replaceAll('-', ' ')} · ${description}`;
  row.tooltip = `${vscode.workspace.asRelativePath(file)}\n${description}`;
  row.command = { title: 'Open', command: 'vscode.open', arguments: [file] };
  if (faultyStates.includes(state)) {
    row.iconPath = new vscode.ThemeIcon('warning', new vscode.ThemeColor('list.warningForeground'));
  }
  if (enabled !== undefined) {
    row.skill = { folder, host, name };
    row.checkboxState = enabled ? vscode.TreeItemCheckboxState.Checked : vscode.TreeItemCheckboxState.Unchecked;
  }
  return row;
}
