// Takes the pictures in docs/images, of the packaged extension on the demo workspace.
import { readFileSync } from 'node:fs';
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
  await window.pressUntil(['Control+K', 'Control+I'], window.hover('comment at the end of a line'));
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

/** Saltmarsh with a dark theme, as it might be in the middle of a day's work. */
function saltmarsh(): Record<string, string> {
  const tokens = readFileSync(resolve('../../testdata/saltmarsh/tokens.css'), 'utf8')
    .replace('system-ui, sans-serif', 'Helvetica, Arial, sans-serif')
    .replace('#16a34a', '#4d7c3a')
    .replace('#eab308', '#d9a036')
    .replace('#dc2626', '#b4432a');
  const dark = '[data-theme="dark"] {\n  --bg: #121b1c;\n  --fg: #f6f3ea;\n  --muted: #a9b5b1;\n}\n';
  return {
    'design-systems/saltmarsh/tokens.css': `${tokens}\n${dark}`,
    'design-systems/saltmarsh/components.html': `<style>\n${tokens}\nbody { color: var(--fg); }\n</style>\n`,
    'design-systems/saltmarsh/DESIGN.md': '# Saltmarsh\n\n> Category: Editorial\n> Teal on sand, for tide tables.\n',
  };
}

async function showPreview(server: CodeServer): Promise<void> {
  const window = await server.openWindow(server.workspace('brands', saltmarsh()), { width: 1500, height: 1000 });
  await window.status('is running').waitFor();
  await window.run('View: Toggle Primary Side Bar Visibility');
  await window.open('design-systems/saltmarsh/tokens.css', '--accent: #0f6466;');
  await window.run('od-lsp: Preview Design System');
  await window.page.frameLocator('iframe.webview').frameLocator('#active-frame').locator('h1').waitFor();
  // The line between the two editors is dragged left, to give the page more room.
  const { mouse } = window.page;
  await mouse.move(750, 500);
  await mouse.down();
  await mouse.move(500, 500, { steps: 5 });
  await mouse.up();
  await mouse.move(250, 20);
  await window.page.waitForTimeout(1000);
  await window.swatches('--bg: #f6f3ea').first().waitFor();
  await shoot(window, 'preview');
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
    await showPreview(server);
  } finally {
    await server.stop();
  }
}

void main();
