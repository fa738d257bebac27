// Installs the tarballs in dist/ outside the checkout, with nothing but Node on PATH, and uses them as an author would.
// `make test-install` builds them and runs this.
import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { after, before, test } from 'node:test';

const checkout = path.join(import.meta.dirname, '..');
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'od-lsp-npm-'));
const project = path.join(scratch, '潮汐 [draft] (1)');
const launcher = path.join(project, 'node_modules/.bin/od-lsp');
const platform = `${process.platform}-${process.arch}`;
const env = { PATH: path.join(scratch, 'bin'), HOME: scratch, npm_config_offline: 'true' };
const limit = { timeout: 30_000 };

function tarball(pattern) {
  const dist = path.join(checkout, 'dist');
  const name = fs.readdirSync(dist).find((each) => pattern.test(each));
  assert.ok(name, `nothing in dist/ matches ${pattern}`);
  return path.join(dist, name);
}
const launcherTarball = tarball(/^od-lsp-\d.*\.tgz$/);
const binaryTarball = tarball(new RegExp(`^od-lsp-${platform}-.*\\.tgz$`));

function run(command, args, cwd = project) {
  return spawnSync(command, args, { cwd, env, encoding: 'utf8' });
}

function install(folder, ...args) {
  fs.mkdirSync(folder, { recursive: true });
  const { status, stderr } = run('npm', ['install', '--no-audit', '--no-fund', '--prefix', folder, ...args], folder);
  assert.equal(status, 0, stderr);
}

function writeSkill(content) {
  const folder = path.join(project, '.claude/skills/tide');
  fs.mkdirSync(folder, { recursive: true });
  fs.writeFileSync(path.join(folder, 'SKILL.md'), content);
}

function start(command, ...args) {
  return spawn(command, args, { cwd: project, env, stdio: ['pipe', 'pipe', 'inherit'] });
}

// Resolves when a running program has printed some text.
function printed(child, wanted) {
  return new Promise((resolve, reject) => {
    let output = '';
    child.stdout.setEncoding('utf8').on('data', (chunk) => {
      output += chunk;
      if (output.includes(wanted)) {
        resolve();
      }
    });
    child.on('close', () => reject(new Error(`it ended without printing ${wanted}:\n${output}`)));
  });
}

function sendLSP(child, message) {
  const body = JSON.stringify({ jsonrpc: '2.0', ...message });
  child.stdin.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
}

async function initialize(server, input = server) {
  sendLSP(input, { id: 1, method: 'initialize', params: { capabilities: {} } });
  await printed(server, 'serverInfo');
}

before(() => {
  fs.mkdirSync(env.PATH);
  fs.symlinkSync(process.execPath, path.join(env.PATH, 'node'));
  for (const name of ['npm', 'npx', 'sh']) {
    const found = execFileSync('sh', ['-c', `command -v ${name}`], { encoding: 'utf8' }).trim();
    fs.symlinkSync(found, path.join(env.PATH, name));
  }
  install(project, launcherTarball, binaryTarball);
});

after(() => fs.rmSync(scratch, { recursive: true }));

test('npx od-lsp check passes a sound skill, and fails a broken one', () => {
  writeSkill('---\nname: tide\ndescription: Lay out a week of tide times.\n---\n\nAsk for the harbour.\n');
  assert.equal(run('npx', ['od-lsp', 'check']).status, 0);

  fs.cpSync(path.join(checkout, 'testdata/demo'), project, { recursive: true });
  fs.writeFileSync(path.join(project, 'plugins/ferry-guide/open-design.json'), '{');
  const { status, stdout } = run('npx', ['od-lsp', 'check', path.join(project, 'plugins')]);
  assert.equal(status, 1);
  assert.match(stdout, /ferry-guide\/open-design\.json:1:\d+: error/);
});

test('a bad flag exits 2, and is named on standard error', () => {
  const { status, stdout, stderr } = run('npx', ['od-lsp', 'check', '--no-such-flag']);
  assert.deepEqual({ status, stdout }, { status: 2, stdout: '' });
  assert.match(stderr, /--no-such-flag/);
});

test('the language server talks through npx', limit, async () => {
  const server = start('npx', 'od-lsp');
  await initialize(server);
  sendLSP(server, { id: 2, method: 'shutdown' });
  await printed(server, '"id":2');
  sendLSP(server, { method: 'exit' });
  assert.deepEqual(await once(server, 'close'), [0, null]);
});

test('npx od-lsp mcp checks a skill for an agent, and ends with its input', limit, async () => {
  writeSkill('---\nname: tide\nname: ebb\ndescription: [\n---\n');
  const server = start('npx', 'od-lsp', 'mcp');
  const send = (message) => server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  const client = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'test', version: '1' } };
  send({ id: 1, method: 'initialize', params: client });
  await printed(server, 'serverInfo');
  send({ method: 'notifications/initialized' });
  send({ id: 2, method: 'tools/call', params: { name: 'check', arguments: {} } });
  await printed(server, '.claude/skills/tide/SKILL.md');
  server.stdin.end();
  assert.deepEqual(await once(server, 'close'), [0, null]);
});

for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) {
  test(`${signal} ends the launcher as it would end the binary`, limit, async (t) => {
    const endings = [];
    for (const command of [path.join(project, `node_modules/@od-lsp/${platform}/od-lsp`), launcher]) {
      // Input comes through another process, so that it outlives the launcher and only a signal can end the binary.
      const relay = start('node', '--eval', 'process.stdin.pipe(process.stdout)');
      t.after(() => relay.kill());
      const server = spawn(command, { cwd: project, env, stdio: [relay.stdout, 'pipe', 'inherit'] });
      await initialize(server, relay);
      server.kill(signal);
      // 'close' waits for the output, which a binary that was left running would hold open.
      endings.push(await once(server, 'close'));
    }
    assert.deepEqual(endings[1], endings[0]);
  });
}

test('a global install works', () => {
  const prefix = path.join(scratch, 'global');
  install(prefix, '--global', launcherTarball, binaryTarball);
  assert.match(run(path.join(prefix, 'bin/od-lsp'), ['--version']).stdout, /^od-lsp \S+/);
});

test('the launcher names the package that it lacks', () => {
  const folder = path.join(scratch, 'launcher-alone');
  install(folder, launcherTarball);
  const { status, stderr } = run('npx', ['od-lsp', 'check'], folder);
  assert.equal(status, 2);
  assert.match(stderr, new RegExp(`@od-lsp/${platform} is not installed`));
});

test('the packages run no script, and the binary comes with its notices', () => {
  const read = (name) => fs.readFileSync(path.join(project, 'node_modules', name), 'utf8');
  for (const name of ['od-lsp', `@od-lsp/${platform}`]) {
    assert.equal(JSON.parse(read(`${name}/package.json`)).scripts, undefined);
  }
  assert.match(read(`@od-lsp/${platform}/THIRD-PARTY-NOTICES.txt`), /The Go Authors/);
});
