// Prints the licence notices of all that a package bundles, and fails if one cannot be found.
// Usage: node tools/packaging/notices.mjs [METAFILE]
// It covers the server as GOOS and GOARCH would build it, and with esbuild's METAFILE the extension's JavaScript too.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';

const checkout = path.join(import.meta.dirname, '../..');
const noticeFile = /^(licen[cs]e|copying|notice|patents|third-?party-?notices)([-.][\w.-]+)?$/i;
const sourceFile = /\.(go|[cm]?js|ts)$/;

/** @type {Map<string, {root: string, folders: Set<string>}>} The folders that may hold each component's notices. */
const components = new Map();

// Code that a component took from elsewhere has its licence beside it, so each folder up to the root counts.
function add(title, root, folder) {
  if (!components.has(title)) {
    components.set(title, { root, folders: new Set([root]) });
  }
  for (let each = folder; each.length > root.length; each = path.dirname(each)) {
    components.get(title).folders.add(each);
  }
}

function go(...args) {
  return execFileSync('go', args, { cwd: checkout, encoding: 'utf8' }).trim().split('\n');
}

function addGo() {
  const [version, installed] = go('env', 'GOVERSION', 'GOROOT');
  // Homebrew moves Go's licence one folder up.
  const root = noticesIn(installed).some((file) => file.endsWith('LICENSE')) ? installed : path.dirname(installed);
  add(`The Go runtime and standard library ${version}`, root, root);

  const row = '{{.Module.Path}} {{.Module.Version}}\t{{.Module.Dir}}\t{{.Dir}}';
  for (const line of go('list', '-deps', '-f', `{{if and .Module (not .Module.Main)}}${row}{{end}}`, './cmd/od-lsp')) {
    add(...line.split('\t'));
  }
}

function addJavaScript(metafile) {
  for (const input of Object.keys(JSON.parse(readFileSync(metafile, 'utf8')).inputs)) {
    const found = input.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/);
    if (found) {
      const root = path.join(checkout, 'editors/vscode', found[0]);
      const { name, version } = JSON.parse(readFileSync(path.join(root, 'package.json'), 'utf8'));
      add(`${name} ${version}`, root, path.dirname(path.join(checkout, 'editors/vscode', input)));
    }
  }
}

function noticesIn(folder) {
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => !entry.isDirectory() && noticeFile.test(entry.name) && !sourceFile.test(entry.name))
    .map((entry) => path.join(folder, entry.name));
}

function section(title) {
  const { root, folders } = components.get(title);
  const files = [...folders].flatMap(noticesIn).sort();
  if (files.length === 0) {
    console.error(`notices: ${title} has no licence file in ${root}`);
    process.exit(1);
  }
  const rule = '='.repeat(80);
  const texts = files.map((file) => `--- ${path.relative(root, file)} ---\n\n${readFileSync(file, 'utf8').trimEnd()}`);
  return [`${rule}\n${title}\n${rule}`, ...texts].join('\n\n');
}

const [metafile] = process.argv.slice(2);
addGo();
if (metafile) {
  addJavaScript(metafile);
}
const heading = 'This package of od-lsp includes the software below. Each notice applies to its own component only.';
console.log([heading, ...[...components.keys()].sort().map(section)].join('\n\n'));
