// Runs the server's executable as a command, for what must be known or done without a session.
import { execFile } from 'node:child_process';

/** Gives the JSON that a command prints, or fails with its message. */
export function ask<Answer>(binary: string, args: string[], cwd?: string): Promise<Answer> {
  const output = new Promise<string>((resolve, reject) => {
    execFile(binary, args, { cwd }, (error, stdout, stderr) => {
      if (error) {
        const message = stderr.replace(/^od-lsp: /, '').trim();
        reject(new Error(message || error.message));
      } else {
        resolve(stdout);
      }
    });
  });
  return output.then((json) => JSON.parse(json) as Answer);
}
