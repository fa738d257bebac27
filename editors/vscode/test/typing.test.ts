// A whole frontmatter for Claude Code, typed key by key without a look at the screen. No suggestion may change it.
import assert from 'node:assert/strict';
import { after, before, suite, test } from 'node:test';
import { CodeServer } from './codeServer';
import type { Window } from './window';

/** How many times the frontmatter is typed at each pace. */
const rounds = Number(process.env.TYPING_ROUNDS ?? 1);

/** The milliseconds between keys. */
const paces = [130, 250];

/** VS Code indents the line after `author`, so a person would take that indent back before the closing fence. */
const frontmatter = `---
name: tide
description: Lists tides
model: sonnet
context: fork
allowed-tools: Read
disable-model-invocation: true
metadata:
  author: me
`;

function skillOf(pace: number, round: number): string {
  return `${String(pace)}-${String(round)}/.claude/skills/tide/SKILL.md`;
}

suite('typing a frontmatter in VS Code', () => {
  const server = new CodeServer();
  const tries = paces.flatMap((pace) => Array.from({ length: rounds }, (_, round) => ({ pace, round: round + 1 })));
  const accepted = '.claude/skills/accepted/SKILL.md';
  const hurried = '.claude/skills/hurried/SKILL.md';
  const copilots = '.github/skills/tide/SKILL.md';
  let window: Window;

  async function openSkill(file: string, cursor = ''): Promise<void> {
    await window.open(file, cursor);
    await window.language('Markdown').waitFor();
    await window.lens('Claude Code').first().waitFor();
  }

  before(async () => {
    const files = Object.fromEntries(tries.map(({ pace, round }) => [skillOf(pace, round), '']));
    files[accepted] = '---\nname: accepted\ndescription: Lists tides\n---\n';
    files[hurried] = '---\ndescription: Lists tides\n---\n';
    files[copilots] = '---\ndescription: Lists tides\n---\n';
    await server.start({});
    window = await server.openWindow(server.workspace('typing', files), { width: 1000, height: 600 });
    await window.status('is running').waitFor();
  });
  after(() => server.stop());

  for (const { pace, round } of tries) {
    test(`at ${String(pace)} ms a key it comes out as typed, round ${String(round)}`, async () => {
      await openSkill(skillOf(pace, round));
      await window.type(frontmatter, pace);
      await window.press('Shift+Tab');
      await window.type('---\n', pace);
      assert.equal(await window.save(skillOf(pace, round)), `${frontmatter}---\n`);
      await window.revert();
    });
  }

  test('Enter after a finished value gives a new line, even before the server has answered', async () => {
    await openSkill(hurried, 'Lists tides');
    for (const [key, offered, typed] of [
      ['user-invocable', 'false', 'false'],
      ['name', 'hurried', 'hurr'],
    ] as const) {
      await window.type(`\n${key}:`);
      // A busy machine may drop the request that one space makes.
      await window.pressUntil(['Space'], window.suggestion(new RegExp(`^${offered}$`)));
      await window.type(`${typed}\n`, 0);
    }
    const keys = 'user-invocable: false\n\nname: hurr\n\n';
    assert.equal((await window.save(hurried)).replace(/ +/g, ' '), `---\ndescription: Lists tides\n${keys}---\n`);
    await window.revert();
  });

  test("Enter after the name of Copilot's skill gives a new line", async () => {
    await window.open(copilots, '---');
    await window.lens('Copilot').first().waitFor();
    await window.type('\nname: tide\n', 400);
    assert.equal(await window.save(copilots), '---\nname: tide\n\ndescription: Lists tides\n---\n');
    await window.revert();
  });

  test('accepted keys are listed once, keep their values, and are not flagged', async () => {
    async function accept(typed: string, label: string): Promise<void> {
      await window.type(typed);
      await window.chosenSuggestion(label).waitFor();
      assert.equal(await window.suggestion(new RegExp(`^${label}$`)).count(), 1);
      await window.press('Enter');
    }
    await openSkill(accepted, 'Lists tides');
    await accept('\ndisable-m', 'disable-model-invocation');
    await accept('', 'true');
    await accept('\nallowed-t', 'allowed-tools');
    await window.type('Read');
    await accept('\nmeta', 'metadata');
    await window.type('author: me');
    const keys = 'disable-model-invocation: true\nallowed-tools: Read\nmetadata:\n  author: me\n';
    assert.equal(await window.save(accepted), `---\nname: accepted\ndescription: Lists tides\n${keys}---\n`);
    await window.showProblems();
    assert.equal(await window.problem('is not supported').count(), 0);
  });
});
