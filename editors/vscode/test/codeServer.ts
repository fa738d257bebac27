// A real VS Code with the packaged extension installed: code-server on loopback, shown in headless Chromium.
import { execFileSync, spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { chromium, type Browser } from 'playwright-core';
import { writeFile } from './files';
import { Window } from './window';

const offlineSettings = {
  'telemetry.telemetryLevel': 'off',
  'update.mode': 'none',
  'workbench.enableExperiments': false,
  'extensions.autoCheckUpdates': false,
  'extensions.autoUpdate': false,
  'json.schemaDownload.enable': false,
  'npm.fetchOnlinePackageInfo': false,
  'typescript.disableAutomaticTypeAcquisition': true,
  'remote.autoForwardPorts': false,
};

const offlineFlags = ['--disable-telemetry', '--disable-update-check', '--disable-proxy'];

const quietSettings = {
  'chat.disableAIFeatures': true,
  'workbench.startupEditor': 'none',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'security.workspace.trust.startupPrompt': 'never',
  'files.autoSave': 'off',
  'editor.minimap.enabled': false,
};

function requiredFile(variable: string): string {
  const file = process.env[variable];
  if (!file || !existsSync(file)) {
    throw new Error(`${variable} must name an existing file; \`make test-vscode\` installs the tools and sets it`);
  }
  return file;
}

export class CodeServer {
  /** It is the editor's home folder too. */
  readonly scratch = realpathSync(mkdtempSync(join(tmpdir(), 'od-lsp-')));
  private process: ChildProcess | undefined;
  private browser: Browser | undefined;
  private host = '';

  async start({ trusted = true, settings = {} }): Promise<void> {
    const launcher = requiredFile('CODE_SERVER');
    const data = join(this.scratch, 'data');
    writeFile(join(data, 'User/settings.json'), JSON.stringify({ ...offlineSettings, ...quietSettings, ...settings }));
    const folders = ['--user-data-dir', data, '--extensions-dir', join(this.scratch, 'extensions')];
    // The launcher runs the first node on PATH, which has to be its own.
    const PATH = dirname(launcher) + delimiter + (process.env.PATH ?? '');
    const env = { PATH, HOME: this.scratch, EXTENSIONS_GALLERY: '{}' };
    execFileSync(launcher, [...folders, '--install-extension', requiredFile('VSIX')], { env, stdio: 'pipe' });

    const flags = ['--bind-addr=127.0.0.1:0', '--auth=none', ...offlineFlags];
    // It gets a process group of its own, because ending only the launcher would leave its children.
    const server = spawn(launcher, [...folders, ...flags, ...(trusted ? ['--disable-workspace-trust'] : [])], {
      env,
      detached: true,
      stdio: ['ignore', 'pipe', 'ignore'],
    });
    this.process = server;
    // With no password it gives a shell to any local user, so it must not outlive an interrupted run.
    process.once('exit', this.kill);
    process.once('SIGTERM', () => process.exit(1));
    this.host = await listeningAddress(server.stdout);
    this.browser = await chromium.launch({
      executablePath: requiredFile('CHROMIUM'),
      args: ['--disable-gpu', '--disable-quic', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
    });
  }

  async stop(): Promise<void> {
    await this.browser?.close();
    if (this.process?.exitCode === null) {
      const exited = once(this.process, 'exit');
      this.kill();
      await exited;
    }
    rmSync(this.scratch, { recursive: true, force: true, maxRetries: 5 });
  }

  /** Makes a workspace of the given files. */
  workspace(name: string, files: Record<string, string>): string {
    const folder = join(this.scratch, name);
    for (const [file, text] of Object.entries(files)) {
      writeFile(join(folder, file), text);
    }
    return folder;
  }

  /** Makes a copy of the demo workspace, with more files if any are given. */
  demo(name: string, files: Record<string, string> = {}): string {
    cpSync(resolve('../../testdata/demo'), join(this.scratch, name), { recursive: true });
    return this.workspace(name, files);
  }

  /** The window is tall because the Problems list draws only the rows that fit. */
  async openWindow(folder: string, viewport = { width: 1400, height: 1800 }): Promise<Window> {
    if (!this.browser) {
      throw new Error('code-server has not started');
    }
    const page = await this.browser.newPage({ viewport });
    page.setDefaultTimeout(60_000);
    await page.goto(`http://${this.host}/?folder=${encodeURIComponent(folder)}`);
    await page.locator('.explorer-folders-view .monaco-list-row').first().waitFor();
    return new Window(page, folder);
  }

  private readonly kill = (): void => {
    if (this.process?.pid !== undefined) {
      process.kill(-this.process.pid, 'SIGKILL');
      this.process = undefined;
    }
  };
}

function listeningAddress(log: NodeJS.ReadableStream): Promise<string> {
  return new Promise((found, fail) => {
    createInterface(log)
      .on('line', (line) => {
        const address = /listening on http:\/\/([\d.:]+)/.exec(line)?.[1];
        if (address) {
          found(address);
        }
      })
      .on('close', () => {
        fail(new Error('code-server ended before it listened'));
      });
  });
}
