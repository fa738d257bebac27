// The live preview of a design system.
import assert from 'node:assert/strict';
import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, suite, test } from 'node:test';
import type { FrameLocator, Locator } from 'playwright-core';
import { CodeServer } from './codeServer';
import type { Window } from './window';

const tokens = 'design-systems/harbor/tokens.css';
const fixture = 'design-systems/harbor/components.html';

/** Waits until an element's fill is a colour. */
async function expectFill(element: Locator, color: string): Promise<void> {
  await element.evaluate(async (node, wanted) => {
    const deadline = Date.now() + 60_000;
    while (getComputedStyle(node).backgroundColor !== wanted) {
      if (Date.now() > deadline) {
        throw new Error(`the fill is ${getComputedStyle(node).backgroundColor}, and not ${wanted}`);
      }
      await new Promise((resume) => setTimeout(resume, 10));
    }
  }, color);
}

suite('the preview in VS Code', () => {
  const server = new CodeServer();
  let folder: string;
  let window: Window;
  let page: FrameLocator;

  const tile = (name: string): Locator => page.locator(`.palette .token:has([data-token="${name}"]):visible`);
  const components = (): FrameLocator => page.frameLocator('iframe:visible');
  const scrolled = (): Promise<number> => page.locator('html').evaluate((root) => root.scrollTop);

  /** Opens a file beside the panel, and not over it. */
  async function edit(file: string, after = ''): Promise<void> {
    await window.run('View: Focus First Editor Group');
    await window.open(file, after);
  }

  before(async () => {
    await server.start({ settings: { 'editor.quickSuggestions': false, 'explorer.compactFolders': false } });
    folder = server.demo('demo');
    window = await server.openWindow(folder, { width: 1600, height: 900 });
    await window.status('is running').waitFor();
    await window.open(tokens);
    await window.run('od-lsp: Preview Design System');
    page = window.page.frameLocator('iframe.webview').frameLocator('#active-frame');
    await page.locator('h1', { hasText: 'Harbor' }).waitFor();
  });
  after(() => server.stop());

  test('a click on a token goes to its declaration', async () => {
    await tile('--accent').locator('.sample').click();
    await window.page.locator('[id="status.editor.selection"]', { hasText: 'Ln 11, Col 3' }).waitFor();
  });

  test('an unsaved --accent shows in the palette and the components, and the page stays where it is', async () => {
    await page.locator('nav a:visible', { hasText: 'Components' }).click();
    const position = await scrolled();
    assert.ok(position > 1000);
    await edit(tokens, '--accent: #');
    await window.press(...Array<string>(6).fill('Delete'));
    await tile('--accent').locator('.fault').waitFor({ state: 'attached' });
    await window.type('c2410c');
    await expectFill(tile('--accent').locator('.sample'), 'rgb(194, 65, 12)');
    await expectFill(components().locator('.btn').first(), 'rgb(194, 65, 12)');
    const heading = await page.locator('h2:visible', { hasText: 'Components' }).boundingBox();
    assert.ok(heading && heading.y > 0 && heading.y < 400, `the heading is at ${String(heading?.y)}`);
  });

  test('one action at the edit brings the fixture along', async () => {
    await window.pressUntil(['Control+.'], window.action('Sync the design system with tokens.css'));
    await window.press('Enter');
    await edit(fixture, '--accent: #');
    await window.line('--accent: #c2410c;').first().waitFor();
  });

  test('an edit of the fixture shows, and its script does not run', async () => {
    await edit(fixture, '<body>');
    await window.page.keyboard.insertText('<p id="new">Typed</p><script>document.body.remove()</script>');
    await components().locator('#new', { hasText: 'Typed' }).waitFor({ state: 'attached' });
    assert.equal(await components().locator('script').count(), 0);
  });

  test('a new theme gets a switch, and the choice outlasts an edit and a restart', async () => {
    await edit(tokens);
    await window.page.keyboard.insertText('.dark { --bg: #101820; --fg: #eeeeee; }');
    await page.locator('.switch label', { hasText: 'Dark' }).click();
    await expectFill(page.locator('body'), 'rgb(16, 24, 32)');
    await window.run('od-lsp: Restart Server');
    await edit(tokens);
    await window.press(...Array<string>('.dark { --bg: #10182'.length).fill('ArrowRight'), 'Delete');
    await window.type('f');
    await expectFill(page.locator('body'), 'rgb(16, 24, 47)');
  });

  test('the chosen theme comes back after a comment above it is closed, in the components too', async () => {
    await edit(tokens);
    await window.page.keyboard.insertText('/* ');
    await page.locator('.switch label', { hasText: 'Dark' }).waitFor({ state: 'detached' });
    await window.page.keyboard.insertText('*/');
    await expectFill(page.locator('body'), 'rgb(16, 24, 47)');
    await expectFill(components().locator('body'), 'rgb(16, 24, 47)');
  });

  test('the panel and its theme outlast a reload of the window', async () => {
    await window.run('File: Save All');
    await window.page.locator('.tab.dirty').first().waitFor({ state: 'detached' });
    await Promise.all([window.page.waitForEvent('load'), window.run('Developer: Reload Window')]);
    await page.locator('h1', { hasText: 'Harbor' }).waitFor();
    await expectFill(page.locator('body'), 'rgb(16, 24, 47)');
  });

  test('the panel follows its folder when that is renamed in the Explorer', async () => {
    await edit(tokens);
    await window.page.locator('.explorer-folders-view .monaco-list-row[aria-label="harbor"]').click();
    await window.press('F2');
    await window.page.locator('.explorer-folders-view input:focus').fill('haven');
    await window.press('Enter');
    await window.page.getByRole('button', { name: /^OK$/ }).click();
    await window.tab('Preview haven').waitFor();
    await edit(tokens.replace('harbor', 'haven'), '--bg: #10182');
    await window.press('Delete');
    await window.type('a');
    await expectFill(page.locator('body'), 'rgb(16, 24, 42)');
  });

  test('the panel says so when its folder is moved behind the back of the editor', async () => {
    await window.run('File: Save All');
    await window.page.locator('.tab.dirty').first().waitFor({ state: 'detached' });
    await window.run('View: Close All Editors in Group');
    renameSync(join(folder, 'design-systems/haven'), join(folder, 'design-systems/port'));
    await page.locator('#stale', { hasText: 'no longer a design system at design-systems/haven' }).waitFor();
  });
});
