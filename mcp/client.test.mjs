// Drives a built od-lsp with both generations of the TypeScript SDK's client, which checks each reply against the
// tool's schema. `make test-mcp` runs it, and sets OD_LSP to the binary and MCP_CLIENTS to where they are installed.
import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';

const load = createRequire(join(process.env.MCP_CLIENTS, 'package.json'));

const generations = {
  1: ['@modelcontextprotocol/sdk/client/index.js', '@modelcontextprotocol/sdk/client/stdio.js'],
  2: ['@modelcontextprotocol/client', '@modelcontextprotocol/client/stdio'],
};

const manifest = 'plugins/menu/open-design.json';

// It has a misspelt atom, a loop with no end and a trailing comma.
const brokenPlugin = `{
  "specVersion": "1.0.0",
  "name": "menu",
  "version": "1.0.0",
  "od": {
    "pipeline": {
      "stages": [
        { "id": "generate", "atoms": ["file-wrte"] },
        { "id": "polish", "atoms": ["file-edit"], "repeat": true },
      ]
    }
  }
}
`;

async function connect(t, [clientModule, stdioModule]) {
  const folder = mkdtempSync(join(tmpdir(), 'od-lsp-mcp-'));
  mkdirSync(join(folder, 'plugins/menu'), { recursive: true });
  writeFileSync(join(folder, manifest), brokenPlugin);
  const { Client } = load(clientModule);
  const { StdioClientTransport } = load(stdioModule);
  const client = new Client({ name: 'test', version: '1.0.0' });
  t.after(async () => {
    await client.close();
    rmSync(folder, { recursive: true });
  });
  const server = { command: process.env.OD_LSP, args: ['mcp'], cwd: folder, env: { HOME: join(folder, 'home') } };
  await client.connect(new StdioClientTransport(server));
  const { tools } = await client.listTools();
  const call = async (name, args) => {
    const result = await client.callTool({ name, arguments: args });
    assert.ok(!result.isError, result.content[0].text);
    assert.deepEqual(JSON.parse(result.content[0].text), result.structuredContent);
    return result.structuredContent;
  };
  return { client, tools, call, folder };
}

function assertOneTypeEach(schema, where) {
  assert.equal(typeof schema.type, 'string', `${where} has the type ${JSON.stringify(schema.type)}`);
  for (const [name, property] of Object.entries(schema.properties ?? {})) {
    assertOneTypeEach(property, `${where}.${name}`);
  }
  if (schema.type === 'array') {
    assertOneTypeEach(schema.items, `${where}[]`);
  }
}

for (const [generation, modules] of Object.entries(generations)) {
  test(`SDK ${generation}: the tools have plain schemas, and say whether they write`, async (t) => {
    const { tools } = await connect(t, modules);
    const readOnly = Object.fromEntries(tools.map((tool) => [tool.name, tool.annotations.readOnlyHint]));
    assert.deepEqual(readOnly, {
      check: true, explain: true, inspect: true, list: true, prompt: true,
      fix: false, new: false, rename: false,
    });
    for (const tool of tools) {
      assertOneTypeEach(tool.inputSchema, `${tool.name}'s input`);
      assertOneTypeEach(tool.outputSchema, `${tool.name}'s output`);
    }
  });

  test(`SDK ${generation}: a broken plugin is found, understood and mended`, async (t) => {
    const { call, folder } = await connect(t, modules);
    const [listed] = (await call('list')).items;
    assert.deepEqual([listed.path, listed.state], [manifest, 'dropped']);

    const syntax = (await call('check')).findings.find((finding) => finding.fixes?.[0].safe);
    assert.equal(syntax.rule, 'invalid-json');
    assert.match((await call('explain', { term: syntax.rule })).terms[0].text, /^Correct: /m);
    assert.match((await call('fix')).files[0].diff, /^\+.*"repeat": true \}$/m);
    assert.equal(readFileSync(join(folder, manifest), 'utf8'), brokenPlugin);
    assert.equal((await call('fix', { write: true })).counts.errors, 2);

    const { findings } = await call('check', { minSeverity: 'error' });
    assert.deepEqual(findings.map((finding) => finding.rule), ['unknown-atom', 'repeat-without-until']);
    assert.ok((await call('explain', { term: 'atoms' })).terms.some((atom) => atom.name === 'file-write'));
    for (const finding of findings) {
      await call('fix', { suggestion: finding.fixes[0].id, write: true });
    }

    assert.equal((await call('check')).counts.errors, 0);
    const inspected = await call('inspect', { path: manifest });
    assert.equal(inspected.state, 'loads');
    assert.match(inspected.report, /polish .* repeats until iterations>=3/);
  });

  test(`SDK ${generation}: new writes, and a bad argument is a tool's error`, async (t) => {
    const { client, call } = await connect(t, modules);
    const { files } = await call('new', { kind: 'skill', name: 'tide', host: 'claude-code' });
    assert.deepEqual(files, ['.claude/skills/tide/SKILL.md']);
    const refused = await client.callTool({ name: 'check', arguments: { path: '..' } });
    assert.equal(refused.isError, true);
    assert.match(refused.content[0].text, /leads outside/);
  });
}
