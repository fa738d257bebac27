// One VS Code window, driven by keys as a user would.
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Locator, Page } from 'playwright-core';
import { writeFile } from './files';

type Text = string | RegExp;

const quickInput = '.quick-input-box input';
const quickRow = '.quick-input-list .monaco-list-row';
const suggestionRow = '.suggest-widget.visible .monaco-list-row';

/** The milliseconds between a person's keys. A list that should stay shut gets this long to open. */
const typingPause = 150;

async function retry(attempt: (timeout: number) => Promise<void>): Promise<void> {
  for (let triesLeft = 15; ; triesLeft--) {
    try {
      await attempt(4000);
      return;
    } catch (error) {
      if (triesLeft === 0) {
        throw error;
      }
    }
  }
}

export class Window {
  constructor(
    readonly page: Page,
    readonly folder: string,
  ) {}

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) {
      await this.page.keyboard.press(key);
    }
  }

  /** Types at a person's pace, so that the editor reacts to each key. A line feed is the Enter key. */
  async type(text: string, pause = typingPause): Promise<void> {
    await this.page.keyboard.type(text, { delay: pause });
  }

  /** Opens a file. The cursor goes to the end of the first `after` in the file as it is on disk. */
  async open(file: string, after = ''): Promise<void> {
    const path = join(this.folder, file);
    const text = readFileSync(path, 'utf8');
    if (!text.includes(after)) {
      throw new Error(`${file} does not hold ${after}`);
    }
    const lines = text.slice(0, text.indexOf(after) + after.length).split('\n');
    const column = (lines.at(-1)?.length ?? 0) + 1;
    await this.pickFromPalette([path, lines.length, column].join(':'), basename(file));
    await this.editor(file).waitFor();
  }

  async run(command: string): Promise<void> {
    await this.pickFromPalette(`>${command}`, command);
  }

  /** Answers a question in the quick input, with the row that holds `row` if it lists any. */
  async answer(title: string, text: string, row?: string): Promise<void> {
    await this.question(title).waitFor();
    await this.filter(text);
    await (row ? this.choice(row).first().click() : this.press('Enter'));
  }

  /** Replaces the text in the quick input. */
  async filter(text: string): Promise<void> {
    await this.page.locator(quickInput).fill(text);
  }

  configure(settings: Record<string, unknown>): void {
    writeFile(join(this.folder, '.vscode/settings.json'), JSON.stringify(settings));
  }

  async showProblems(): Promise<void> {
    await this.run('Problems: Focus on Problems View');
  }

  /** VS Code may not know a log's channel yet in the moment after the extension has made it. */
  async showLogWith(text: Text): Promise<void> {
    await retry(async (timeout) => {
      await this.run('od-lsp: Show Log');
      await this.log(text).waitFor({ timeout });
    });
  }

  /** Saves the current file, and gives what the disk then holds. */
  async save(file: string): Promise<string> {
    await this.page.locator('.tab.active.dirty').waitFor();
    await this.press('Control+S');
    await this.page.locator('.tab.active.dirty').waitFor({ state: 'detached' });
    return readFileSync(join(this.folder, file), 'utf8');
  }

  async revert(): Promise<void> {
    await this.run('View: Revert and Close Editor');
  }

  /** A key that asks for something does nothing before its provider has registered, so it is pressed until it works. */
  async pressUntil(keys: string[], result: Locator): Promise<void> {
    await retry(async (timeout) => {
      await this.press('Escape', ...keys);
      await result.first().waitFor({ timeout });
    });
  }

  question(title: string): Locator {
    return this.find('.quick-input-title', title);
  }

  choice(text: Text): Locator {
    return this.find(quickRow, text);
  }

  /** The editor of a file, while it has the focus. */
  editor(file: string): Locator {
    return this.page.locator(`.monaco-editor.focused[data-uri$="${file}"]`);
  }

  /** What the quick input says against an answer. */
  objection(text: Text): Locator {
    return this.find('.quick-input-message:visible', text);
  }

  tab(title: Text): Locator {
    return this.find('.tab', title);
  }

  cursor(place: string): Locator {
    return this.find('[id="status.editor.selection"]', place);
  }

  problem(text: Text): Locator {
    return this.find('.markers-panel .monaco-list-row', text);
  }

  squiggle(): Locator {
    return this.page.locator('.editor-instance').locator('.squiggly-error, .squiggly-warning');
  }

  /** The finding that F8 has gone to. */
  shownProblem(text: Text): Locator {
    return this.find('.marker-widget', text);
  }

  suggestion(text: Text): Locator {
    return this.find(`${suggestionRow} .label-name`, text);
  }

  /** The labels of the suggestions on screen, from the top. */
  async suggestions(): Promise<string[]> {
    const rows = await this.page.locator(suggestionRow).evaluateAll((elements) =>
      elements.map((row) => ({
        index: Number(row.getAttribute('data-index')),
        label: row.querySelector('.label-name')?.textContent ?? '',
      })),
    );
    return rows.sort((a, b) => a.index - b.index).map(({ label }) => label);
  }

  /** The suggestion that Enter would take, with the detail beside it. */
  chosenSuggestion(text: Text): Locator {
    return this.find(`${suggestionRow}.focused`, text);
  }

  action(text: Text): Locator {
    return this.find('.action-widget .monaco-list-row', text);
  }

  hover(text: Text): Locator {
    return this.find('.monaco-hover:visible', text);
  }

  /** A line on screen. The editor draws spaces as no-break spaces, which a string matches too. */
  line(text: Text): Locator {
    return this.find('.editor-instance .view-line', text);
  }

  reportLine(text: Text): Locator {
    return this.find('.monaco-editor[data-uri^="od-lsp-"] .view-line', text);
  }

  lens(text: Text): Locator {
    return this.find('.codelens-decoration a', text);
  }

  swatches(line: string): Locator {
    return this.line(line).locator('.colorpicker-color-decoration');
  }

  language(name: string): Locator {
    return this.find('[id="status.editor.mode"]', name);
  }

  encoding(name: Text): Locator {
    return this.find('[id="status.editor.encoding"]', name);
  }

  notification(text: Text): Locator {
    return this.find('.notification-list-item-message', text);
  }

  status(state = 'od-lsp'): Locator {
    return this.page.locator(`.statusbar-item[id="od-lsp.od-lsp.status"][aria-label*="${state}"]`);
  }

  log(text: Text): Locator {
    return this.find('.panel .view-lines', text);
  }

  /** The palette closes if an earlier step moves the focus late, and is then opened again. */
  private async pickFromPalette(text: string, row: string): Promise<void> {
    await retry(async (timeout) => {
      await this.press('F1');
      await this.page.locator(quickInput).fill(text, { timeout });
      await this.find(quickRow, row).first().click({ timeout });
    });
  }

  private find(selector: string, hasText: Text): Locator {
    return this.page.locator(selector, { hasText });
  }
}
