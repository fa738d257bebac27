// Chooses the server's executable.
import { posix, win32 } from 'node:path';

export interface Surroundings {
  platform: NodeJS.Platform;
  home: string;
  extensionFolder: string;
  /** The first workspace folder, if there is one and the user trusts it. */
  trustedFolder: string | undefined;
}

/** Returns an absolute path, so that no system looks for the program in the working directory. */
export function chooseBinary(setting: string, surroundings: Surroundings): string {
  const { platform, home, extensionFolder, trustedFolder } = surroundings;
  const path = platform === 'win32' ? win32 : posix;
  if (setting === '') {
    return path.join(extensionFolder, 'server', platform === 'win32' ? 'od-lsp.exe' : 'od-lsp');
  }
  if (/^~[/\\]/.test(setting)) {
    return path.join(home, setting.slice(1));
  }
  if (path.isAbsolute(setting)) {
    return path.normalize(setting);
  }
  if (trustedFolder === undefined) {
    throw new Error(`od-lsp.server.path is the relative path "${setting}", which needs a trusted workspace folder`);
  }
  return path.join(trustedFolder, setting);
}
