// Suggestions, as they come to someone who only types. Ctrl+Space is pressed only where that is the point.
import assert from 'node:assert/strict';
import { after, afterEach, before, suite, test } from 'node:test';
import { CodeServer } from './codeServer';
import type { Window } from './window';

const skill = 'skills/tide-table/SKILL.md';
const bareSkill = 'skills/bare/SKILL.md';
const copilotSkill = '.github/skills/plain/SKILL.md';
const flatSkill = 'team/prompts/flat.md';
const plugin = 'plugins/ferry-guide/open-design.json';
const barePlugin = 'plugins/bare/open-design.json';
const stagedPlugin = 'plugins/staged/open-design.json';
const tokens = 'design-systems/harbor/tokens.css';
const fixture = 'design-systems/harbor/components.html';

const files = {
  [bareSkill]: '---\nname: bare\ndescription: Lists the tides.\nod:\n  mode: deck\n---\n',
  [copilotSkill]: '---\nname: plain\ndescription: Lists the tides.\n---\n',
  [flatSkill]: '---\nname: flat\ndescription: Lists the tides.\n---\n',
  [barePlugin]: JSON.stringify({ name: 'bare', version: '1.0.0', od: { mode: 'prototype', kind: 'skill' } }, null, 2),
  [stagedPlugin]: `{"name": "staged", "version": "1.0.0",
"od": {"pipeline": {"stages": [{
"id": "draft",
"repeat": true}]}}}`,
  '.od-lsp.yaml': 'roots:\n  dsh-custom: [team/prompts]\n',
  'app/site.css': ':root {\n  --ink: teal;\n}\np { margin: 0; }\n',
};

suite('suggestions in VS Code', () => {
  const server = new CodeServer();
  let window: Window;

  /** Opens a skill or a manifest, and waits until the server has seen it. */
  async function openAsset(file: string, cursor: string): Promise<void> {
    await window.open(file, cursor);
    await window.lens(/:/).first().waitFor();
  }

  /** A busy machine may not answer between two keys, and VS Code then drops the request. So this waits at the "(". */
  async function finishVar(rest: string, token: RegExp): Promise<void> {
    await window.type(rest);
    await window.suggestion(token).waitFor();
    await window.type('--');
  }

  async function expectList(...labels: string[]): Promise<void> {
    await window.chosenSuggestion(labels[0] ?? '').waitFor();
    assert.deepEqual((await window.suggestions()).slice(0, labels.length), labels);
  }

  before(async () => {
    await server.start({});
    window = await server.openWindow(server.demo('typing', files));
    await window.status('is running').waitFor();
  });
  afterEach(async () => {
    await window.press('Escape');
    await window.revert();
  });
  after(() => server.stop());

  test('var(-- in tokens.css lists the fitting tokens with value and layer, before any semicolon', async () => {
    await window.open(tokens, '--accent-on: #ffffff;');
    await window.swatches('--bg:').first().waitFor();
    await finishVar('\n--accent-soft: var(', /^--accent-hover$/);
    await expectList('--accent', '--accent-on', '--accent-hover', '--accent-active', '--bg');
    await window.chosenSuggestion('#0b6477 · A1-identity').waitFor();
    await window.type('accent-');
    await window.suggestion(/^--bg$/).waitFor({ state: 'detached' });
    assert.deepEqual((await window.suggestions()).sort(), ['--accent-active', '--accent-hover', '--accent-on']);
    await window.type('h\n');
    await window.line('--accent-soft: var(--accent-hover)').waitFor();
  });

  test('var(-- in components.html lists the fitting tokens, once each', async () => {
    await window.open(fixture, 'font-size: var(--text-sm);');
    await window.swatches('.caption').first().waitFor();
    // VS Code's HTML support has only just started, and has to catch up first.
    await window.type(' mar');
    await window.pressUntil(['Control+Space'], window.suggestion(/^margin$/));
    await window.type('gin:');
    await window.suggestion(/^0cm$/).waitFor();
    await window.type(' v');
    await window.suggestion('var()').waitFor();
    await finishVar('ar(', /^--space-1$/);
    await expectList('--space-1', '--space-2', '--space-3');
    await window.chosenSuggestion('4px · A2').waitFor();
    await window.type('space-1');
    await window.suggestion(/^--space-2$/).waitFor({ state: 'detached' });
    assert.deepEqual(await window.suggestions(), ['--space-1', '--space-12']);
  });

  for (const file of [tokens, fixture]) {
    test(`retyping a token's name in ${file} puts our tokens first, with their values`, async () => {
      await window.open(file, '--fg-2: var(--fg');
      await window.swatches('--fg-2:').waitFor();
      await window.press('Backspace', 'Backspace');
      await window.type('ac');
      await window.chosenSuggestion('#0b6477 · A1-identity').waitFor();
      await expectList('--accent', '--accent-on', '--accent-hover', '--accent-active');
      await window.press('ArrowDown', 'Enter');
      await window.line('--fg-2: var(--accent-on);').waitFor();
    });
  }

  test("an application's style sheet keeps VS Code's own list", async () => {
    await window.open('app/site.css', 'margin: 0;');
    await window.swatches('--ink').waitFor();
    await window.type(' color: var(--');
    await window.pressUntil(['Backspace', '-'], window.suggestion('--ink'));
    assert.deepEqual(await window.suggestions(), ['--ink']);
  });

  test('Enter gives a new line after a bracket, a brace and a comma', async () => {
    await openAsset(barePlugin, '"mode": "prototype",');
    await window.type('\n"capabilities": [\n"fs:w');
    await window.chosenSuggestion('fs:write').waitFor();
    await window.type('\n');
    await window.press('End');
    await window.type(', \n"bash"');
    await window.press('ArrowDown', 'End');
    await window.type(',\n"preview": {\n');
    const saved = (await window.save(barePlugin)).replace(/^ +| +$/gm, '');
    assert.ok(saved.includes('"capabilities": [\n"fs:write",\n"bash"\n],\n"preview": {\n\n}'), saved);
  });

  test('a finished string offers every value on request', async () => {
    await openAsset(plugin, '"type": "string');
    await window.press('Control+Space');
    await expectList('string', 'text');
    await window.press('ArrowDown', 'Enter');
    await window.line('"type": "text"').waitFor();
  });

  test('an atom is suggested once', async () => {
    await openAsset(plugin, '"critique-theater"');
    await window.type(', "file-wr');
    await window.chosenSuggestion('file-write').waitFor();
    assert.equal(await window.suggestion('file-write').count(), 1);
    await window.type('\n');
    await window.line('["critique-theater", "file-write"]').waitFor();
  });

  test('accepting atoms or until opens its values', async () => {
    await openAsset(stagedPlugin, '"id": "draft",');
    await window.type(' "ato');
    await window.chosenSuggestion('atoms').waitFor();
    await window.type('\n');
    await window.suggestion('todo-write').waitFor();
    await window.press('Enter', 'Escape');
    await window.open(stagedPlugin, '"stages": [{');
    await window.type(' "unt');
    await window.chosenSuggestion('until').waitFor();
    await window.type('\n');
    await window.chosenSuggestion('iterations').waitFor();
  });

  test('frontmatter that is typed out in full comes out as typed', async () => {
    const typed = '\nplatform: mobile\ncraft:\n  requires:\n  - color\n- typography\n';
    await openAsset(bareSkill, 'mode: deck');
    await window.type(typed);
    const saved = await window.save(bareSkill);
    assert.ok(saved.replace(/ /g, '').includes(typed.replace(/ /g, '')), saved);
  });

  test('a key is suggested as it is typed, and leads on to its values', async () => {
    await openAsset(skill, 'platform: desktop');
    await window.type('\nf');
    await window.suggestion(/^fidelity$/).waitFor();
    await window.type('id');
    await expectList('fidelity');
    await window.type('\n');
    await expectList('wireframe', 'high-fidelity');
    await window.type('\n');
    await window.line('fidelity: wireframe').waitFor();
  });

  test('a flow map gets keys and values', async () => {
    await openAsset(skill, 'platform: desktop');
    await window.type('\ncritique: {po');
    await expectList('policy');
    await window.type('\n');
    await expectList('required', 'opt-in', 'opt-out');
  });

  test('prose gets no list', async () => {
    await openAsset(skill, 'is wanted.');
    await window.type(' Any harb\n');
    await window.line(/Any\sharb$/).waitFor();
  });

  test('a file that stays a Skill has each key once', async () => {
    await openAsset(copilotSkill, 'the tides.');
    await window.language('Skill').waitFor();
    await window.type('\narg');
    await window.suggestion('argument-hint').first().waitFor();
    assert.equal(await window.suggestion('argument-hint').count(), 1);
  });

  test('a flat skill in a configured root is served', async () => {
    await openAsset(flatSkill, 'the tides.');
    await window.type('\nwhen');
    await expectList('whenToUse');
  });
});
