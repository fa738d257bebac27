// The features, in one window on a workspace with an awkward name.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, afterEach, before, suite, test } from 'node:test';
import { CodeServer } from './codeServer';
import { writeFile } from './files';
import type { Window } from './window';

const skill = 'skills/tide-table/SKILL.md';
const plugin = 'plugins/ferry-guide/open-design.json';
const tokens = 'design-systems/harbor/tokens.css';
const fixture = 'design-systems/harbor/components.html';
const brokenSkill = '.dsh/skills/tides/SKILL.md';
const spareSkill = 'skills/spare/SKILL.md';
const sparePlugin = 'plugins/spare-user/open-design.json';
const markedPlugin = 'plugins/marked/open-design.json';
const otherSkill = '.claude/skills/other/SKILL.md';
const sharedSkill = '.agents/skills/shared/SKILL.md';
const misnamedSkill = '.github/skills/misnamed/SKILL.md';
const scriptedSkill = 'skills/scripted/SKILL.md';
const script = 'skills/scripted/scripts/fetch.py';

/** A file with a finding, which goes when the missing text is typed after some other. */
interface Fault {
  path: string;
  files: Record<string, string>;
  rule: string;
  after: string;
  missing: string;
}

const faults = JSON.parse(readFileSync('../testdata/faults.json', 'utf8')) as Fault[];

function skillText(name: string, mode: string): string {
  return `---\nname: ${name}\ndescription: Lists the tides.\nod:\n  mode: ${mode}\n---\n`;
}

suite('editing in VS Code', () => {
  const server = new CodeServer();
  let window: Window;

  before(async () => {
    await server.start({});
    window = await server.openWindow(
      server.demo('潮汐 [draft] (1)', {
        [brokenSkill]: '---\nname: tides\ndescription: Use when: 潮汐 is asked for.\n---\n',
        [spareSkill]: '---\nname: spare\ndescription: To be renamed.\nod:\n  mode: deck\n---\n',
        [sparePlugin]: '{"name": "spare-user", "version": "1.0.0", "od": {"context": {"skills": [{"ref": "spare"}]}}}',
        [markedPlugin]: '\uFEFF{\n"name": "marked", "version": "1.0.0"}',
        [otherSkill]: '---\nname: other\ndescription: Not for Open Design.\ntriggers: [other]\n---\n',
        [sharedSkill]: '---\nname: shared\ndescription: For any host.\nallowed-tools: Read\n---\n',
        [misnamedSkill]: '---\nname: misspelt\ndescription: [a list]\n---\nSee [the notes](gone.md).\n',
        [scriptedSkill]: skillText('scripted', 'deck'),
        [script]: 'print()\n',
        ...Object.fromEntries(faults.flatMap(({ files }) => Object.entries(files))),
        '.codex/skills/taken/notes.txt': '',
        'app/page.html': '<style>\n:root { --ink: teal; }\np { color: var(--ink); }\n</style>\n',
      }),
    );
    await window.showProblems();
    await window.status('is running').waitFor();
  });
  afterEach(async () => {
    await window.press('Escape');
    await window.revert();
  });
  after(() => server.stop());

  test('files that are not open have findings', async () => {
    await window.problem('until-always-true').waitFor();
  });

  test('a diagnostic appears while typing', async () => {
    await window.open(skill, 'color');
    await window.type(', motion');
    await window.problem('craft/motion.md').waitFor();
    assert.equal(await window.problem('typograhpy').count(), 1);
  });

  for (const { path, rule, after: cursor, missing } of faults) {
    test(`${path} has a finding that follows the buffer`, async () => {
      await window.open(path, cursor);
      await window.squiggle().first().waitFor();
      // F8 alone would go on to other files, if it came before this one's finding.
      await window.pressUntil(['Alt+F8'], window.shownProblem(rule));
      await window.open(path, cursor);
      await window.page.keyboard.insertText(missing);
      await window.squiggle().first().waitFor({ state: 'detached' });
    });
  }

  test("hover explains a token's layer", async () => {
    await window.open(tokens, '--acc');
    await window.pressUntil(['Control+K', 'Control+I'], window.hover('A1-identity'));
  });

  test('a quick fix repairs broken frontmatter', async () => {
    await window.open(brokenSkill, 'when:');
    await window.problem('invalid-yaml').waitFor();
    await window.pressUntil(['Control+.'], window.action('Quote'));
    await window.press('Enter');
    await window.line('description: "Use when: 潮汐 is asked for."').waitFor();
    await window.problem('invalid-yaml').waitFor({ state: 'detached' });
  });

  test('a quick fix removes a byte order mark, keeps unsaved text, and leaves the encoding at UTF-8', async () => {
    await window.open(markedPlugin, '1.0.0');
    await window.type('-a');
    await window.press('Control+Home');
    await window.problem('byte order mark').waitFor();
    await window.pressUntil(['Control+.'], window.action('Remove the byte order mark'));
    await window.press('Enter');
    await window.problem('byte order mark').waitFor({ state: 'detached' });
    await window.encoding(/^\s*UTF-8\s*$/).waitFor();
    assert.equal(readFileSync(join(window.folder, markedPlugin), 'utf8'), '{\n"name": "marked", "version": "1.0.0-a"}');
  });

  test("a file that is not certainly Copilot's opens as Markdown, where VS Code does not check it", async () => {
    for (const file of [skill, otherSkill, sharedSkill, '.claude/agents/pilot.md']) {
      await window.open(file);
      await window.language('Markdown').waitFor();
      await window.press('Control+K', 'Enter'); // keeps the tab open
    }
    await window.problem('is not supported').first().waitFor({ state: 'detached' });
  });

  test("Copilot's skill stays a Skill, and has our findings beside VS Code's", async () => {
    await window.open(misnamedSkill);
    await window.problem("File 'gone.md' not found").waitFor();
    await window.problem('"gone.md"').waitFor();
    await window.language('Skill').waitFor();
  });

  const version = '"0.1.0",';
  for (const { file, cursor, slip, theirs, rule } of [
    { file: plugin, cursor: version, slip: ',', theirs: 'Property expected', rule: 'invalid-json' },
    { file: plugin, cursor: version, slip: ' "version": "0.1.0",', theirs: 'Duplicate object', rule: 'duplicate-key' },
    { file: tokens, cursor: '#f7fafc;', slip: ' --od-x 1px;', theirs: 'colon expected', rule: 'invalid-css' },
  ]) {
    test(`${rule} shows only while VS Code does not report the same`, async () => {
      window.configure({ 'json.validate.enable': false, 'css.validate': false });
      await window.open(file, cursor);
      await window.page.keyboard.insertText(slip);
      await window.problem(rule).first().waitFor();

      window.configure({});
      await window.problem(theirs).first().waitFor();
      await window.problem(rule).first().waitFor({ state: 'detached' });
    });
  }

  for (const file of [tokens, fixture]) {
    test(`${file} has one swatch for a colour`, async () => {
      await window.open(file, '--fg-2: var(--f');
      await window.swatches('--fg-2:').waitFor();
      await window.swatches('--bg:').first().waitFor();
      assert.equal(await window.swatches('--bg:').count(), 1);
    });
  }

  test('renaming a skill moves its folder, and its report and a plugin that names it follow', async () => {
    await window.open(spareSkill, 'name: sp');
    await window.run('od-lsp: Inspect Current Asset');
    await window.line(spareSkill).waitFor();
    await window.pressUntil(['F2'], window.page.locator('.rename-input:focus'));
    await window.type('moved');
    await window.press('Enter');
    await window.page.locator('.monaco-editor[data-uri$="skills/moved/SKILL.md"]').waitFor();
    await window.line('skills/moved/SKILL.md').waitFor();
    await window.tab('Inspect spare').waitFor({ state: 'detached' });
    await window.run('View: Close Editors in Other Groups');
    await window.open(sparePlugin);
    await window.line('"ref": "moved"').waitFor();
  });

  test('Fix All applies safe fixes and no guesses', async () => {
    await window.open(skill);
    await window.run('od-lsp: Fix All in File');
    // A file's findings also vanish for a moment when it opens, so that alone does not show that the fix is in.
    await window.line(/^\s*#\sor\sdeck\s*$/).waitFor();
    await window.problem('comment-read-as-value').waitFor({ state: 'detached' });
    assert.equal(await window.line('mode: prototype # or deck').count(), 0);
    assert.equal(await window.line('typograhpy').count(), 1);
  });

  test('Inspect reports on unsaved text, and follows each edit', async () => {
    await window.open(skill, 'personal');
    await window.type('-plans');
    await window.run('od-lsp: Inspect Current Asset');
    await window.line(/od\.scenario\s+personal-plans/).waitFor();
    await window.type('-b');
    await window.line(/od\.scenario\s+personal-plans-b/).waitFor();
    await window.run('View: Close Editors in Other Groups');
  });

  test("Inspect works from a skill's script, and follows the disk", async () => {
    await window.open(script);
    await window.run('od-lsp: Inspect Current Asset');
    await window.line(/od\.mode\s+deck/).waitFor();
    writeFile(join(window.folder, scriptedSkill), skillText('scripted', 'video'));
    await window.line(/od\.mode\s+video/).waitFor();
    await window.run('View: Close Editors in Other Groups');
  });

  test('a report wraps, so that the end of a long reason is on screen', async () => {
    await window.open(brokenSkill);
    await window.run('od-lsp: Inspect Current Asset');
    await window.line('DeepSeek Harness').first().waitFor();
    const report = window.page.locator('.monaco-editor[data-uri^="od-lsp-inspect"]');
    await report.locator('.margin-view-overlays > div:not(:has(.line-numbers))').first().waitFor({ state: 'attached' });
    await window.run('View: Close Editors in Other Groups');
  });

  test('a code lens shows the report', async () => {
    await window.open(skill);
    await window.lens('Open Design').click();
    await window.reportLine('od.scenario').waitFor();
    await window.run('View: Close Editors in Other Groups');
  });

  test('the lens that counts tokens opens the prompt beside the file, and that follows unsaved edits', async () => {
    await window.open(skill, 'harbour and the week');
    await window.lens('tokens always').click();
    await window.reportLine('Ask for the harbour and the week.').waitFor();
    await window.open(skill, 'harbour and the week');
    await window.type('end');
    await window.reportLine('Ask for the harbour and the weekend.').waitFor();
    await window.run('View: Close Editors in Other Groups');
  });

  test('F12 on a token in a fixture goes to tokens.css, and elsewhere works as ever', async () => {
    await window.open(fixture, '.caption { color: var(--mu');
    await window.swatches('.caption').first().waitFor();
    await window.press('F12');
    await window.editor(tokens).waitFor();
    await window.cursor('Ln 7, Col 3').waitFor();

    await window.open('app/page.html', 'var(--in');
    await window.press('F12');
    await window.cursor('Ln 2, Col 9').waitFor();
  });

  test('Create Asset objects to a name while its box is open, and then opens the new file', async () => {
    await window.run('od-lsp: Create Asset');
    await window.answer('Create Asset', 'Codex', 'for Codex');
    await window.question('Create Skill').waitFor();
    await window.type('Other\n');
    await window.objection('try other').waitFor();
    await window.press('Control+A');
    await window.type('taken');
    await window.objection('taken already exists').waitFor();
    await window.type('-not\n');
    await window.line('name: taken-not').waitFor();
  });

  test('Create Asset offers a skill first, and every other kind', async () => {
    await window.run('od-lsp: Create Asset');
    await window.question('Create Asset').waitFor();
    assert.match(await window.choice('').first().innerText(), /^Skill/);
    for (const kind of ['Command', 'DeepSeek Harness plugin']) {
      await window.filter(kind);
      await window.choice(kind).first().waitFor();
    }
    await window.answer('Create Asset', 'Subagent', 'for Gemini CLI');
    await window.answer('Create Subagent', 'lookout');
    await window.editor('.gemini/agents/lookout.md').waitFor();
  });
});
