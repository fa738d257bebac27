// When the server starts, which binary runs, and what settings change.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, suite, test } from 'node:test';
import { CodeServer } from './codeServer';
import { writeFile } from './files';

const settingsFile = '.vscode/settings.json';

/** A workspace that names its own server: a script that leaves a mark, and then runs the bundled one. */
const ownServer = {
  [settingsFile]: '{"od-lsp.server.path": "tools/server"}',
  'tools/server': '#!/bin/sh\ntouch "$0.ran"\nexec "$HOME"/extensions/od-lsp.*/server/od-lsp "$@"\n',
};

suite('a trusted workspace', () => {
  const server = new CodeServer();
  before(() => server.start({}));
  after(() => server.stop());

  test('starts no server for an application, until a skill is opened', async () => {
    const files = { 'tokens.css': ':root { --accent: teal; }', 'manifest.json': '{}' };
    const folder = server.workspace('application', files);
    const window = await server.openWindow(folder);
    await window.open('tokens.css');
    await window.showLogWith('holds no assets');
    assert.equal(await window.status().count(), 0);

    writeFile(join(folder, 'skills/late/SKILL.md'), '# Late');
    await window.open('skills/late/SKILL.md');
    await window.status('is running').waitFor();
    await window.page.close();
  });

  test('restarts the server, whose findings come back once', async () => {
    const window = await server.openWindow(server.demo('restart'));
    await window.status('is running').click();
    await window.log('Starting').waitFor();
    await window.run('od-lsp: Restart Server');
    await window.log(/Starting.*Starting/s).waitFor();
    await window.status('is running').waitFor();
    await window.showProblems();
    await window.problem('until-always-true').waitFor();
    assert.equal(await window.problem('until-always-true').count(), 1);
    await window.page.close();
  });

  test('can name another binary, and turn off the switch to Markdown', async () => {
    const folder = server.demo('settings', ownServer);
    const window = await server.openWindow(folder);
    await window.status('is running').waitFor();
    assert.ok(existsSync(join(folder, 'tools/server.ran')));
    await window.open('skills/tide-table/SKILL.md');
    await window.language('Markdown').waitFor();

    window.configure({ 'od-lsp.server.path': 'tools/missing', 'od-lsp.openSkillsAsMarkdown': false });
    await window.language('Skill').waitFor();
    await window.notification('check the setting od-lsp.server.path').waitFor();
    await window.status('is not running').waitFor();
    await window.page.close();
  });
});

suite('an untrusted workspace', () => {
  const server = new CodeServer();
  before(() => server.start({ trusted: false }));
  after(() => server.stop());

  test('gets the bundled server, whatever it names', async () => {
    const folder = server.demo('untrusted', ownServer);
    // An absolute path, so that only VS Code's restriction of the setting stands in the way.
    writeFile(join(folder, settingsFile), JSON.stringify({ 'od-lsp.server.path': join(folder, 'tools/server') }));
    const window = await server.openWindow(folder);
    await window.showProblems();
    await window.problem('until-always-true').waitFor();
    assert.ok(!existsSync(join(folder, 'tools/server.ran')));
  });
});
