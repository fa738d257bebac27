// The Assets view. The server's home folder is the test's own, so no real setting is touched.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, suite, test } from 'node:test';
import type { Locator } from 'playwright-core';
import { CodeServer } from './codeServer';
import { writeFile } from './files';
import type { Window } from './window';

const settingsFile = '.claude/settings.local.json';
const settings = '{\n\t"model": "sonnet"\n}\n';

function skill(name: string): string {
  return `---\nname: ${name}\ndescription: Lists the tides.\n---\n`;
}

suite('the Assets view in VS Code', () => {
  const server = new CodeServer();
  let window: Window;

  /** Claude Code's rows come first, before those of the hosts that borrow its folder. */
  const row = (text: string | RegExp): Locator =>
    window.page.locator('.customview-tree .monaco-list-row', { hasText: text }).first();
  const checkbox = (name: string): Locator => row(name).getByRole('checkbox');
  const savedSettings = (): string => readFileSync(join(window.folder, settingsFile), 'utf8');

  before(async () => {
    await server.start({});
    const files = { '.git/HEAD': '', '.claude/skills/tides/SKILL.md': skill('tides'), [settingsFile]: settings };
    window = await server.openWindow(server.workspace('library', files));
    await window.status('is running').waitFor();
    await window.run('od-lsp: Show Assets');
  });
  after(() => server.stop());

  test("it lists each host's assets with their state, and a click opens one", async () => {
    await row('Claude Code').waitFor();
    await row(/tides.*loads/).locator('.label-name').click();
    await window.line('name: tides').waitFor();
  });

  test('a checkbox switches a skill off and on, and leaves the settings as they were', async () => {
    await checkbox('tides').click();
    await window.notification('settings.local.json').waitFor();
    await row(/tides.*switched off/).waitFor();
    assert.match(savedSettings(), /"tides": "off"/);

    await checkbox('tides').click();
    await row(/tides.*switched off/).waitFor({ state: 'detached' });
    assert.equal(savedSettings(), settings);
  });

  test("a personal skill is listed too, and switched in the home folder's settings", async () => {
    const config = join(server.scratch, '.codex/config.toml');
    writeFile(config, '# Mine.\n');
    writeFile(join(server.scratch, '.codex/skills/knots/SKILL.md'), skill('knots'));
    // The server may not be watching the home folder, so the view is opened anew.
    await window.press('Control+B');
    await row('Claude Code').waitFor({ state: 'hidden' });
    await window.run('od-lsp: Show Assets');
    await checkbox('knots').click();
    await row(/knots.*switched off/).waitFor();
    assert.match(readFileSync(config, 'utf8'), /^# Mine\.\n.*enabled = false/s);
  });

  test('it follows the disk', async () => {
    writeFile(join(window.folder, '.claude/skills/moon/SKILL.md'), skill('moon'));
    await row(/moon.*loads/).waitFor();
  });

  test('a switch that is refused says why, and its box goes back', async () => {
    writeFile(join(window.folder, settingsFile), '{"model": ');
    await checkbox('moon').click();
    await window.notification(/^od-lsp: .*settings\.local\.json/).waitFor();
    await row('moon').getByRole('checkbox', { checked: true }).waitFor();
    assert.equal(savedSettings(), '{"model": ');
  });
});
