// The decisions that depend on paths, for Windows as well. These need no editor.
import assert from 'node:assert/strict';
import { suite, test } from 'node:test';
import { chooseBinary, type Surroundings } from '../src/binary';

suite('the binary', () => {
  const linux: Surroundings = {
    platform: 'linux',
    home: '/home/li',
    extensionFolder: '/ext',
    trustedFolder: '/project',
  };
  const windows: Surroundings = {
    platform: 'win32',
    home: 'C:\\Users\\li',
    extensionFolder: 'C:\\ext',
    trustedFolder: 'D:\\潮汐 [1]',
  };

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
    const untrusted = { ...linux, trustedFolder: undefined };
    assert.throws(() => chooseBinary('bin/od-lsp', untrusted), /needs a trusted workspace/);
  });
});
