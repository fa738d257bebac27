// Renames, by F2 and in the Explorer, judged by what reaches the disk.
import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readdirSync, readFileSync, readlinkSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { after, afterEach, before, suite, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { CodeServer } from './codeServer';
import type { Window } from './window';

const tokens = 'design-systems/quay/tokens.css';
const fixture = 'design-systems/quay/components.html';
const preview = 'design-systems/quay/preview/colors.html';
const translation = 'design-systems/quay/DESIGN-zh.md';
const notes = 'design-systems/quay/notes.txt';
const lonelyTokens = 'design-systems/slip/tokens.css';
const lonelyFixture = 'design-systems/slip/components.html';
const root = ':root {\n  --bg: #fff;\n  --tag-bg-sea: #036;\n  --tag-bg-sky: #9cf;\n}\n';

function skill(name: string): string {
  return `---\nname: ${name}\ndescription: To be renamed.\nod:\n  mode: deck\n---\n\nSteps.\n`;
}

function plainSkill(name: string): string {
  return `---\nname: ${name}\ndescription: To be renamed.\n---\n\nSteps.\n`;
}

function pluginUsing(name: string): string {
  return `{"name": "uses-${name}", "version": "1.0.0", "od": {"context": {"skills": [{"ref": "${name}"}]}}}`;
}

const files = {
  [tokens]: root,
  [fixture]: `<style>\n${root}</style>\n<section style="color: var(--tag-bg-sea)"></section>\n`,
  [preview]: '<p style="color: var(--tag-bg-sea)">--tag-bg-sea</p>\n',
  [notes]: 'Use --tag-bg-sky.\n',
  [translation]: '标签使用--tag-bg-sea的颜色。\n',
  'design-systems/quay/DESIGN.md': '# Quay\n\n> Category: Travel\n',
  [lonelyTokens]: `/* The tokens. */\n${root}`,
  [lonelyFixture]: `<style>\n${root}</style>\n`,
  'design-systems/slip/DESIGN.md': '# Slip\n\n> Category: Travel\n',
  'skills/buoy/SKILL.md': skill('buoy'),
  'plugins/uses-buoy/open-design.json': pluginUsing('buoy'),
  'skills/dock/SKILL.md': skill('dock'),
  'skills/dock copy/SKILL.md': skill('dock'),
  'plugins/uses-dock/open-design.json': pluginUsing('dock'),
  'skills/mast/SKILL.md': skill('keel'),
  'plugins/uses-keel/open-design.json': pluginUsing('keel'),
  'skills/sail/SKILL.md': skill('sail'),
  '.agents/skills/helm/SKILL.md': plainSkill('helm'),
  '.agents/skills/hull/SKILL.md': plainSkill('hull'),
  '.agents/skills/log/SKILL.md': `${plainSkill('log')}\n## Entries\n\nWrite one a day.\n`,
  'README.md': 'See [buoy](skills/buoy/SKILL.md).\n',
  'docs/sail.md': 'See [sail](../skills/sail/SKILL.md).\n',
};

suite('renaming in VS Code', () => {
  const server = new CodeServer();
  let window: Window;

  function onDisk(file: string): string {
    const path = join(window.folder, file);
    return existsSync(path) ? readFileSync(path, 'utf8') : '';
  }

  async function expectOnDisk(file: string, text: string): Promise<void> {
    const deadline = Date.now() + 60_000;
    while (!onDisk(file).includes(text)) {
      assert.ok(Date.now() < deadline, `${file} does not hold ${text}:\n${onDisk(file)}`);
      await sleep(50);
    }
  }

  async function expectLinkRemade(old: string, name: string): Promise<void> {
    await expectOnDisk(`.claude/skills/${name}/SKILL.md`, `name: ${name}\n`);
    assert.equal(readlinkSync(join(window.folder, '.claude/skills', name)), `../../.agents/skills/${name}`);
    for (const root of ['.claude/skills', '.agents/skills']) {
      assert.ok(!readdirSync(join(window.folder, root)).includes(old), `${root} still has ${old}`);
    }
  }

  async function renameTo(name: string): Promise<void> {
    await window.pressUntil(['F2'], window.page.locator('.rename-input:focus'));
    await window.press('Control+A');
    await window.type(`${name}\n`);
  }

  function button(label: RegExp) {
    return window.page.locator('.monaco-dialog-box .monaco-button', { hasText: label });
  }

  before(async () => {
    await server.start({ settings: { 'explorer.compactFolders': false } });
    const folder = server.workspace('潮汐 (1)', files);
    mkdirSync(join(folder, '.claude/skills'), { recursive: true });
    for (const name of ['helm', 'hull']) {
      symlinkSync(`../../.agents/skills/${name}`, join(folder, '.claude/skills', name));
    }
    window = await server.openWindow(folder);
    await window.showProblems();
    await window.problem('missing-tokens').first().waitFor();
  });
  afterEach(async () => {
    await window.press('Escape');
    await window.run('Notifications: Clear All Notifications');
  });
  after(() => server.stop());

  test('a name that is refused gives a message, and changes nothing', async () => {
    await window.open(tokens, '--tag-bg-se');
    await renameTo('--tag-bg-sky');
    await window.notification('already in use').waitFor();
    assert.equal(await window.line('--tag-bg-sea').count(), 1);
    assert.equal(await window.page.locator('.tab.dirty').count(), 0);
  });

  test('a token of the schema is refused before a name is asked for', async () => {
    await window.open(tokens, '--b');
    await window.press('F2');
    await window.page.locator('.monaco-editor-overlaymessage', { hasText: 'standard tokens' }).waitFor();
    assert.equal(await window.page.locator('.rename-input:focus').count(), 0);
  });

  test('a word in a comment is refused before a name is asked for', async () => {
    await window.open(lonelyTokens, '/* Th');
    await window.press('F2');
    await window.page.locator('.monaco-editor-overlaymessage', { hasText: 'in a comment' }).waitFor();
    assert.equal(await window.page.locator('.rename-input:focus').count(), 0);
  });

  test("a brand's token takes any free name, and every file follows it and its undo", async () => {
    await window.open(tokens, '--tag-bg-se');
    await renameTo('--ocean');
    await expectOnDisk(tokens, '--ocean: #036');
    await expectOnDisk(fixture, 'var(--ocean)');
    await expectOnDisk(preview, 'var(--ocean)">--ocean<');
    await expectOnDisk(translation, '使用--ocean的');
    await expectOnDisk('.od-lsp.yaml', 'quay: [--ocean]');
    await window.page.locator('.tab.dirty').first().waitFor({ state: 'detached' });

    await window.press('Control+Z');
    for (const file of [tokens, fixture, preview, translation] as const) {
      await expectOnDisk(file, files[file]);
    }
    await window.page.locator('.tab.dirty').first().waitFor({ state: 'detached' });
    assert.equal(onDisk('.od-lsp.yaml'), '');
  });

  test('a sync that changes one other file saves it', async () => {
    await window.open(lonelyTokens, '--bg: #fff');
    await window.type('eee');
    await window.pressUntil(['Control+.'], window.action('Sync'));
    await window.press('Enter');
    await expectOnDisk(lonelyFixture, '--bg: #fffeee');
    await window.revert();
  });

  test('a token that is declared twice is a finding, and so is one that a preview page has lost', async () => {
    await window.open(tokens, '#9cf;');
    await window.type(' --tag-bg-sky: #000;');
    await window.problem('repeated-token').waitFor();
    await window.revert();
    await window.open(preview, '"color: var(--');
    await window.type('x');
    await window.problem('undefined-in-preview').waitFor();
    await window.revert();
  });

  test("a tag is still renamed by VS Code's own support", async () => {
    await window.open(fixture, '<sect');
    await renameTo('aside');
    await window.line('</aside>').waitFor();
    await window.revert();
  });

  test("a skill's rename reaches the disk whole, and so does one undo", async () => {
    async function expectName(name: string, other: string): Promise<void> {
      await expectOnDisk(`skills/${name}/SKILL.md`, `name: ${name}\n`);
      await expectOnDisk(`skills/${name}/SKILL.md`, 'Steps. Unsaved.');
      await expectOnDisk('plugins/uses-buoy/open-design.json', `"ref": "${name}"`);
      await expectOnDisk('README.md', `(skills/${name}/SKILL.md)`);
      assert.equal(existsSync(join(window.folder, 'skills', other)), false);
      await window.editor(`skills/${name}/SKILL.md`).waitFor();
    }
    await window.open('skills/buoy/SKILL.md', 'Steps.');
    await window.type(' Unsaved.');
    await window.open('skills/buoy/SKILL.md', 'name: bu');
    await renameTo('beacon');
    await expectName('beacon', 'buoy');

    await window.press('Control+Z');
    await expectName('buoy', 'beacon');
    await window.page.locator('.tab.dirty').waitFor({ state: 'detached' });
  });

  test('a symbolic link to a skill follows its rename, and its undo', async () => {
    await window.open('.agents/skills/helm/SKILL.md', 'name: he');
    await renameTo('wheel');
    await expectLinkRemade('helm', 'wheel');
    await window.editor('.agents/skills/wheel/SKILL.md').waitFor();
    await window.press('Control+Z');
    await expectLinkRemade('wheel', 'helm');
  });

  test('a skill that was opened through its link says where to rename it', async () => {
    await window.open('.claude/skills/hull/SKILL.md', 'name: hu');
    await renameTo('bow');
    await window.notification('is a link to .agents/skills/hull').waitFor();
    assert.equal(onDisk('.claude/skills/hull/SKILL.md'), plainSkill('hull'));
  });

  test('a section that moves into references is saved in both files', async () => {
    await window.open('.agents/skills/log/SKILL.md', '## Ent');
    await window.pressUntil(['Control+.'], window.action('Move this section'));
    await window.press('Enter');
    await expectOnDisk('.agents/skills/log/references/entries.md', 'Write one a day.');
    await expectOnDisk('.agents/skills/log/SKILL.md', '(references/entries.md)');
  });

  test('a link follows in a page that has unsaved text', async () => {
    await window.open('docs/sail.md');
    await window.type('New. ');
    await window.open('skills/sail/SKILL.md', 'name: sa');
    await renameTo('jib');
    await expectOnDisk('docs/sail.md', 'New. See [sail](../skills/jib/SKILL.md).');
  });

  test('a rename is refused while a file that must follow has text that the server has not seen', async () => {
    await window.open(notes);
    await window.type('New. ');
    await window.open(tokens, '--tag-bg-sk');
    await renameTo('--tag-bg-air');
    await window.notification('notes.txt has changes').waitFor();
    assert.equal(await window.line('--tag-bg-sky').count(), 1);
    await window.open(notes);
    await window.revert();
  });

  test("a copy's name follows its folder in the Explorer, and the original keeps its references", async () => {
    await window.open('skills/dock/SKILL.md');
    await window.problem('dock copy').first().waitFor();
    await window.page.locator('.explorer-folders-view .monaco-list-row', { hasText: 'dock copy' }).click();
    await window.press('F2');
    await window.page.locator('.explorer-folders-view input:focus').fill('pier');
    await window.press('Enter');
    await button(/^OK$/).click();
    await expectOnDisk('skills/pier/SKILL.md', 'name: pier\n');
    await window.problem('dock').first().waitFor({ state: 'detached' });
    assert.equal(onDisk('plugins/uses-dock/open-design.json'), pluginUsing('dock'));
  });

  test('a quick fix of the name updates what refers to the skill', async () => {
    await window.open('skills/mast/SKILL.md', 'name: ke');
    await window.pressUntil(['Control+.'], window.action('Change the name'));
    await window.press('Enter');
    await expectOnDisk('skills/mast/SKILL.md', 'name: mast\n');
    await expectOnDisk('plugins/uses-keel/open-design.json', '"ref": "mast"');
  });
});
