// Takes the pictures in docs/images, of the packaged extension on the demo workspace.
import { resolve } from 'node:path';
import { CodeServer } from './codeServer';
import type { Window } from './window';

const settings = {
  'workbench.colorTheme': 'Default Dark Modern',
  'workbench.activityBar.location': 'hidden',
  'breadcrumbs.enabled': false,
  'editor.stickyScroll.enabled': false,
  'editor.fontSize': 15,
  'editor.hover.above': false,
  'problems.autoReveal': false,
};

async function shoot(window: Window, name: string): Promise<void> {
  await window.page.screenshot({ path: resolve('../../docs/images', `${name}.png`), animations: 'disabled' });
  await window.press('Escape');
}

async function showSkillFindings(window: Window): Promise<void> {
  await window.showProblems();
  await window.open('skills/tide-table/SKILL.md', 'prototype # or');
  await window.language('Markdown').waitFor();
  await window.lens('Open Design').waitFor();
  await window.pressUntil(['Control+K', 'Control+I'], window.hover('trailing comment'));
  await window.hover(/Quick Fix|Fix \(/).waitFor();
  await shoot(window, 'skill-findings');
  await window.run('View: Toggle Panel Visibility');
}

async function showAtomCompletion(window: Window): Promise<void> {
  await window.open('plugins/ferry-guide/open-design.json', '"file-write"');
  await window.lens('Runs:').waitFor();
  await window.type(', "');
  await window.suggestion('todo-write').waitFor();
  await window.press('Control+Space'); // shows the documentation
  await window.page.locator('.suggest-details').waitFor();
  await shoot(window, 'atom-completion');
  await window.revert();
}

async function showTokenHover(window: Window): Promise<void> {
  await window.open('design-systems/harbor/tokens.css', '--accent-o');
  await window.swatches('--bg:').waitFor();
  await window.swatches('--fg-2:').waitFor();
  await window.pressUntil(['Control+K', 'Control+I'], window.hover('A2'));
  await shoot(window, 'token-hover');
}

async function main(): Promise<void> {
  const server = new CodeServer();
  try {
    await server.start({ settings });
    const window = await server.openWindow(server.demo('demo'), { width: 1200, height: 760 });
    await window.status('is running').waitFor();
    await window.run('View: Toggle Primary Side Bar Visibility');
    await showSkillFindings(window);
    await showAtomCompletion(window);
    await showTokenHover(window);
  } finally {
    await server.stop();
  }
}

void main();
