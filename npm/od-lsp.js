#!/usr/bin/env node
// Runs the binary from this platform's package, as if it had been started directly.
'use strict';

const { spawn } = require('node:child_process');
const { constants } = require('node:os');
const { name, version, optionalDependencies } = require('./package.json');

/** @param {string} message */
function fail(message) {
  console.error(`od-lsp: ${message}`);
  // 1 would mean that the assets have errors.
  process.exit(2);
}

function findBinary() {
  const platform = `${process.platform}-${process.arch}`;
  const holder = `@${name}/${platform}`;
  if (!(holder in optionalDependencies)) {
    fail(`there is no package for ${platform}; build od-lsp from its source with Go`);
  }
  const file = process.platform === 'win32' ? 'od-lsp.exe' : 'od-lsp';
  try {
    return require.resolve(`${holder}/${file}`);
  } catch {
    fail(`${holder} is not installed; install version ${version} of it beside ${name}, without --omit=optional`);
  }
}

const binary = findBinary();
const child = spawn(binary, process.argv.slice(2), { stdio: 'inherit', windowsHide: !process.stdout.isTTY });

// An editor or an agent knows only this process, so it sends its signals here.
for (const signal of ['SIGHUP', 'SIGINT', 'SIGQUIT', 'SIGTERM']) {
  process.on(signal, () => child.kill(signal));
}

child.on('error', (error) => fail(`cannot run ${binary}: ${error.message}`));

child.on('exit', (code, signal) => {
  if (signal === null) {
    process.exit(code);
  }
  // The exit code is for a signal that does not end Node, such as SIGPIPE.
  process.exitCode = 128 + constants.signals[signal];
  process.removeAllListeners(signal);
  process.kill(process.pid, signal);
});
