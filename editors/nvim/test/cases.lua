local skill = 'skills/tide-table/SKILL.md'
local plugin = 'plugins/ferry-guide/open-design.json'

local function assert_equal(got, wanted)
  assert(vim.deep_equal(got, wanted), ('got %s, wanted %s'):format(vim.inspect(got), vim.inspect(wanted)))
end

return function(test)
  test('a diagnostic appears while typing, in the right column after wide text', function(editor)
    editor:open(skill)
    editor:expect('findings', 'unknown-craft')
    editor:type('/tide table<CR>A 潮汐 🌊 # 注')
    editor:expect('findings', ('comment-read-as-value 5:%d'):format(#'  - tide table 潮汐 🌊 #'))
  end)

  test('an atom completes', function(editor)
    editor:open(plugin)
    editor:type('/file-write<CR>ct"todo<C-x><C-o>')
    editor:expect('text', '"atoms": ["todo-write"]')
  end)

  test("hover explains a token's layer", function(editor)
    editor:open('design-systems/harbor/tokens.css')
    editor:type('/--accent:<CR>K')
    editor:expect('popup', 'A1-identity')
  end)

  test('a quick fix repairs broken frontmatter', function(editor)
    editor:write('.dsh/skills/tides.md', '---\nname: tides\ndescription: Use when: 潮汐 is asked for.\n---\n')
    editor:open('.dsh/skills/tides.md')
    editor:expect('findings', 'invalid-yaml')
    editor:type('3G')
    editor:take_first_quick_fix()
    editor:expect('text', 'description: "Use when: 潮汐 is asked for."')
    editor:expect_gone('findings', 'invalid-yaml')
  end)

  test('a quick fix removes a byte order mark', function(editor)
    local text = '{"name": "marked", "version": "1.0.0"}'
    editor:write('marked/open-design.json', '\239\187\191' .. text)
    editor:open('marked/open-design.json')
    editor:expect('findings', 'byte order mark')
    editor:take_first_quick_fix()
    editor:expect_gone('findings', 'byte order mark')
    assert_equal(vim.fn.readblob(editor:path('marked/open-design.json')), text .. '\n')
  end)

  test('a change on disk updates diagnostics', function(editor)
    editor:open(skill)
    editor:expect('findings', 'unknown-craft')
    editor:write('craft/typograhpy.md', '# Typography')
    editor:expect_gone('findings', 'unknown-craft')
    os.remove(editor:path('craft/color.md'))
    editor:expect('findings', 'craft/color.md')
  end)

  test('renaming a skill moves its folder and updates a plugin that names it', function(editor)
    editor:open(skill)
    editor:type('/name: tide<CR>$:lua vim.lsp.buf.rename("tide-chart")<CR>')
    editor:expect('name', editor:path('skills/tide-chart/SKILL.md'))
    editor:expect('text', 'name: tide-chart')
    assert(vim.uv.fs_stat(editor:path('skills/tide-chart/references/checklist.md')), 'the side files did not move')
    assert(not vim.uv.fs_stat(editor:path('skills/tide-table')), 'the old folder is still there')
    editor:open(plugin)
    editor:expect('text', '"ref": "tide-chart"')
  end)

  test('with no .git, all of a project shares one root', function(editor)
    for _, file in ipairs({ skill, plugin, '.claude/skills/release-notes/SKILL.md', 'craft/color.md' }) do
      assert_equal(editor:open(file), editor.workspace)
    end
  end)

  test('a repository is the root, unless it is the home folder', function(editor)
    editor:write('nested/.git/HEAD', '')
    editor:write('nested/deep/skills/a/SKILL.md', '')
    assert_equal(editor:open('nested/deep/skills/a/SKILL.md'), editor:path('nested'))
    editor:write('../.git/HEAD', '')
    editor:write('../.claude/skills/b/SKILL.md', '')
    assert_equal(editor:open('../.claude/skills/b/SKILL.md'), editor.home .. '/.claude/skills')
  end)

  test('it attaches to asset files and to no others', function(editor)
    local files = vim.json.decode(vim.fn.join(vim.fn.readfile(editor.tests .. '/../../testdata/files.json')))
    for _, file in ipairs(files) do
      editor:write(file.path, file.text or '')
    end
    for _, file in ipairs(files) do
      if file.asset then
        editor:open(file.path)
      else
        editor:edit(file.path)
      end
    end
    -- Buffers attach in the order in which they open, so after this one no other is still to come.
    editor:open(skill)
    for _, file in ipairs(files) do
      editor:edit(file.path)
      assert_equal({ file.path, editor:look('root') ~= '' }, { file.path, file.asset })
    end
  end)

  test(':OdLspInspect reports on unsaved text', function(editor)
    editor:open(skill)
    editor:type('/personal<CR>cwmarketing<Esc>:OdLspInspect<CR>')
    editor:expect('text', 'Open Design: loads')
    editor:expect('text', 'marketing')
    editor:type('q')
    editor:expect('name', skill)
  end)

  test('a code lens shows the report', function(editor)
    editor:open(skill)
    editor:call(function()
      local lens = assert(vim.lsp.buf_request_sync(0, 'textDocument/codeLens', {
        textDocument = vim.lsp.util.make_text_document_params(),
      }, 15000))[1].result[1]
      vim.lsp.get_clients()[1]:exec_cmd(lens.command, { bufnr = vim.api.nvim_get_current_buf() })
    end)
    editor:expect('text', 'Open Design: loads')
  end)

  test(':OdLspFixAll applies safe fixes and no guesses', function(editor)
    editor:open(skill)
    editor:type(':OdLspFixAll<CR>')
    editor:expect('text', '  # or deck\n  mode: prototype\n')
    editor:expect('text', 'typograhpy')
  end)

  test(':OdLspNew opens a new asset, or says why not', function(editor)
    editor:type(':OdLspNew skill moon-phase --host dsh<CR>')
    editor:expect('name', '.dsh/skills/moon-phase/SKILL.md')
    editor:expect('root', editor.workspace)
    editor:type(':OdLspNew skill tide-table<CR>')
    editor:expect('messages', 'already exists')
  end)

  test(':checkhealth names the server, or says that it is missing', function(editor)
    editor:open(skill)
    editor:type(':checkhealth od_lsp<CR>')
    editor:expect('text', vim.env.OD_LSP_PACKAGE .. '/od-lsp')
    editor:expect('text', 'running in ' .. editor.workspace)
    editor:expect_gone('text', 'ERROR')
    editor:type(':let $PATH = ""<CR>:checkhealth od_lsp<CR>')
    editor:expect('text', 'od-lsp was not found')
  end)

  test(':help opens, and its tags are up to date', function(editor)
    editor:type(':help :OdLspNew<CR>')
    editor:expect('name', 'od-lsp.txt')
    local doc = vim.env.OD_LSP_PACKAGE .. '/nvim/doc'
    local shipped = vim.fn.readfile(doc .. '/tags')
    vim.cmd.helptags(doc)
    assert_equal(shipped, vim.fn.readfile(doc .. '/tags'))
  end)
end
