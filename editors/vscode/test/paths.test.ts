// The decisions that depend on paths, for Windows as well. These need no editor.
import assert from 'node:assert/strict';
import { suite, test } from 'node:test';
import files from '../../testdata/files.json';
import { isAssetFile, isHostSkill, type Disk } from '../src/assets';
import { chooseBinary, type Surroundings } from '../src/binary';

suite('asset files', () => {
  for (const top of ['/home/li/潮汐 [draft] (1)', '/c:/Users/li/潮汐 [draft] (1)']) {
    test(`are told from others under ${top}`, async () => {
      const texts = new Map(files.map(({ path, text = '' }) => [`${top}/${path}`, text]));
      const disk: Disk = {
        read: (file) => Promise.resolve(texts.get(file)),
        isTop: (folder) => Promise.resolve(texts.has(`${folder}/.git/HEAD`)),
      };
      for (const { path, asset } of files) {
        assert.equal(await isAssetFile(`${top}/${path}`, disk), asset, path);
      }
    });
  }
});

test('only the skills of Open Design and DeepSeek Harness are opened as Markdown', () => {
  for (const [folder, text, expected] of [
    ['skills', '---\r\nname: a\r\nod:\r\n  mode: deck\r\n---\r\n', true],
    ['skills', '---\ntriggers: [a]\n', true],
    ['.claude/skills', '---\nod:\n---\n', true],
    ['.agents/skills', '---\nwhenToUse: Always.\n---\n', true],
    ['.dsh/skills', '', true],
    ['skills', '---\nname: a\n---\nod: in the body\n', false],
    ['.github/skills', '---\ntriggers: [a]\n---\n', false],
  ] as const) {
    assert.equal(isHostSkill(`/c:/work/${folder}/a/SKILL.md`, text), expected, `${folder}: ${text}`);
  }
});

suite('the binary', () => {
  const linux: Surroundings = { platform: 'linux', home: '/home/li', extensionFolder: '/ext', trustedFolder: '/project' };
  const windows: Surroundings = { platform: 'win32', home: 'C:\\Users\\li', extensionFolder: 'C:\\ext', trustedFolder: 'D:\\潮汐 [1]' };

  test('is the bundled one unless the setting names another', () => {
    for (const [setting, surroundings, expected] of [
      ['', linux, '/ext/server/od-lsp'],
      ['~/go/bin/od-lsp', linux, '/home/li/go/bin/od-lsp'],
      ['od-lsp', linux, '/project/od-lsp'],
      ['', windows, 'C:\\ext\\server\\od-lsp.exe'],
      ['~\\go\\od-lsp.exe', windows, 'C:\\Users\\li\\go\\od-lsp.exe'],
      ['E:/my tools/od-lsp.exe', windows, 'E:\\my tools\\od-lsp.exe'],
      ['\\\\host\\share\\od-lsp.exe', windows, '\\\\host\\share\\od-lsp.exe'],
      ['bin/od-lsp.exe', windows, 'D:\\潮汐 [1]\\bin\\od-lsp.exe'],
    ] as const) {
      assert.equal(chooseBinary(setting, surroundings), expected);
    }
  });

  test('is never taken from an untrusted folder', () => {
    assert.throws(() => chooseBinary('bin/od-lsp', { ...linux, trustedFolder: undefined }), /needs a trusted workspace/);
  });
});
