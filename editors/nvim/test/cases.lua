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

  test(':OdLspPreview opens a page with the unsaved accent', function(editor)
    editor:open('design-systems/harbor/tokens.css')
    editor:call(function()
      -- In place of a browser, the editor itself shows the page.
      rawset(vim.ui, 'open', function(file)
        vim.cmd.split(vim.fn.fnameescape(file))
      end)
    end)
    editor:type(':%s/#0b6477/#c2410c/<CR>:OdLspPreview<CR>')
    editor:expect('text', '<h1>Harbor</h1>')
    editor:expect('text', '--accent: #c2410c;')
  end)

  test('an atom completes', function(editor)
    editor:open(plugin)
    editor:type('/file-write<CR>ct"todo<C-x><C-o>')
    editor:expect('text', '"atoms": ["todo-write"]')
  end)

  test('a key is suggested as it is typed, and leads on to its values', function(editor)
    editor:turn_on_suggestions_and_hints()
    editor:open(skill)
    editor:type('/platform<CR>O')
    editor:type_slowly('fid')
    editor:expect('menu', '|fidelity|')
    editor:type('<C-y>')
    editor:expect('menu', '|wireframe|high-fidelity|')
    editor:type('<C-y>')
    editor:expect('text', '\n  fidelity: wireframe\n')
  end)

  test('Enter gives a new line where a list may start', function(editor)
    editor:turn_on_suggestions_and_hints()
    editor:open(plugin)
    editor:type('/"mode"<CR>o')
    editor:type_slowly('"capabilities": [\n"bash", \n"fs:w')
    editor:expect('menu', 'fs:write')
    assert(editor:look('text'):find('"capabilities": %[\n%s*"bash", \n%s*"fs:w\n'), editor:look('text'))
  end)

  test('tokens are suggested before the semicolon, without the one being defined', function(editor)
    editor:turn_on_suggestions_and_hints()
    editor:open('design-systems/harbor/tokens.css')
    editor:type('/--border-soft<CR>f(C')
    editor:type_slowly('(--bo')
    editor:expect('menu', '|--border|')
    editor:expect_gone('menu', '--border-soft')
  end)

  test('inlay hints show what a host guesses', function(editor)
    editor:turn_on_suggestions_and_hints()
    editor:open('skills/harbour-promotion/SKILL.md')
    editor:expect('hints', 'mode: video')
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
    editor:take_action('Quote')
    editor:expect('text', 'description: "Use when: 潮汐 is asked for."')
    editor:expect_gone('findings', 'invalid-yaml')
  end)

  test('a quick fix removes a byte order mark', function(editor)
    local text = '{"name": "marked", "version": "1.0.0"}'
    editor:write('marked/open-design.json', '\239\187\191' .. text)
    editor:open('marked/open-design.json')
    editor:expect('findings', 'byte order mark')
    editor:take_action('Remove the byte order mark')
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

  test('a rename that changes only case moves the folder and its buffer', function(editor)
    editor:write('skills/Moon/SKILL.md', '---\nname: Moon\ndescription: Lists the phases.\n---\n')
    editor:open('skills/Moon/SKILL.md')
    -- As on a disk that ignores case, the new name is taken for as long as the old one is.
    editor:call(function()
      local stat = vim.uv.fs_stat
      rawset(vim.uv, 'fs_stat', function(path, ...)
        local in_capitals = path:gsub('/moon$', '/Moon')
        return stat(path, ...) or stat(in_capitals)
      end)
    end)
    editor:type('2G$:lua vim.lsp.buf.rename("moon")<CR>')
    editor:expect('name', editor:path('skills/moon/SKILL.md'))
    editor:expect('text', 'name: moon')
    assert_equal(vim.fn.readdir(editor:path('skills')), { 'harbour-promotion', 'moon', 'tide-table' })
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
    local files = editor:testdata('files.json')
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
    editor:expect_gone('questions', 'waiting')
    editor:open(skill)
    for _, file in ipairs(files) do
      editor:edit(file.path)
      assert_equal({ file.path, editor:look('root') ~= '' }, { file.path, file.asset })
    end
  end)

  test(':OdLspInspect reports on unsaved text', function(editor)
    editor:open(skill)
    editor:type('/personal<CR>cwmarketing<Esc>:OdLspInspect<CR>')
    editor:expect('text', 'od.scenario')
    editor:expect('text', 'marketing')
    editor:type('q')
    editor:expect('name', skill)
  end)

  test('the report follows the buffer', function(editor)
    editor:open(skill)
    editor:type(':OdLspInspect<CR>')
    editor:expect('reports', 'personal')
    editor:type('<C-w>p/personal<CR>cwmarketing<Esc>')
    editor:expect('reports', 'marketing')
    editor:type('u')
    editor:expect('reports', 'personal')
  end)

  test('the report wraps, and follows a rename', function(editor)
    editor:open(skill)
    editor:type(':OdLspInspect<CR>')
    editor:expect('text', skill)
    assert(editor:call(function()
      return vim.wo.wrap
    end))
    editor:type('<C-w>p/name: tide<CR>$:lua vim.lsp.buf.rename("ebb")<CR>')
    editor:expect('reports', 'skills/ebb/SKILL.md')
  end)

  test('the report is refreshed however the server spells a Windows path', function(editor)
    editor:open(skill)
    local texts = editor:call(function()
      local report, client, answers = require('od_lsp.report'), vim.lsp.get_clients()[1], 0
      rawset(client, 'request', function(_, _, _, on_answer)
        answers = answers + 1
        on_answer(nil, 'answer ' .. answers)
      end)
      local source, shown = vim.api.nvim_get_current_buf(), {}
      for _, spellings in ipairs({
        { neovim = 'file:///C:/My%20Skills/SKILL.md', server = 'file:///c%3A/My%20Skills/SKILL.md' },
        { neovim = 'file:////host/share/SKILL.md', server = 'file://host/share/SKILL.md' },
        { neovim = 'file:///C:/one/SKILL.md', server = 'file:///c%3A/other/SKILL.md' },
      }) do
        rawset(vim, 'uri_from_bufnr', function()
          return spellings.neovim
        end)
        report.show('od-lsp.inspect', source)
        report.refresh('od-lsp.inspect', client, spellings.server)
        table.insert(shown, vim.api.nvim_get_current_line())
      end
      return shown
    end)
    assert_equal(texts, { 'answer 2', 'answer 4', 'answer 5' })
  end)

  test(":OdLspInspect works from a skill's script, and follows the disk", function(editor)
    editor:write('skills/tide-table/scripts/fetch.py', '')
    editor:edit('skills/tide-table/scripts/fetch.py')
    editor:type(':OdLspInspect<CR>')
    editor:expect('reports', 'personal')
    editor:write(skill, '---\nname: tide-table\nod:\n  scenario: finance\n---\n')
    editor:expect('reports', 'finance')
  end)

  test('a code lens shows the report', function(editor)
    editor:open(skill)
    editor:run_lens('Open Design')
    editor:expect('text', 'od.scenario')
  end)

  test(':OdLspPrompt opens beside the file, and follows unsaved edits', function(editor)
    editor:open(skill)
    editor:type(':OdLspPrompt<CR>')
    editor:expect('reports', 'Ask for the harbour and the week.')
    assert_equal(
      editor:call(function()
        return vim.fn.winlayout()[1]
      end),
      'row'
    )
    editor:type('/the week<CR>wcwmonth<Esc>')
    editor:expect('reports', 'Ask for the harbour and the month.')
    editor:type('u')
    editor:expect('reports', 'Ask for the harbour and the week.')
  end)

  test('the lens that counts tokens shows the prompt', function(editor)
    editor:open('.claude/skills/release-notes/SKILL.md')
    editor:run_lens('tokens always')
    editor:expect('reports', 'Group the changes as added, changed and fixed.')
  end)

  test('subagents, commands, hooks and patches have findings that follow the buffer', function(editor)
    local faults = editor:testdata('faults.json')
    for _, fault in ipairs(faults) do
      for file, text in pairs(fault.files) do
        editor:write(file, text)
      end
    end
    for _, fault in ipairs(faults) do
      editor:open(fault.path)
      editor:expect('findings', fault.rule)
      editor:type(('/%s<CR>ea%s<Esc>'):format(fault.after, fault.missing))
      editor:expect_gone('findings', fault.rule)
    end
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
    editor:type(':OdLspNew subagent pilot<CR>')
    editor:expect('name', '.claude/agents/pilot.md')
    editor:type(':OdLspNew skill moon-phase --host dsh<CR>')
    editor:expect('messages', 'already exists')
  end)

  test(':OdLspNew shows what it guessed from a theme', function(editor)
    editor:write('theme.css', ':root { --primary: #0b6477; --background: #fff; }')
    editor:type(':OdLspNew design-system quay --from the<Tab><CR>')
    editor:expect('name', 'design-systems/quay/tokens.css')
    editor:expect('reports', '--accent from --primary')
  end)

  test(':OdLspNew completes kinds, flags and hosts, each in its place', function(editor)
    local function offered(line)
      return editor:call(function(typed)
        return vim.fn.getcompletion(typed, 'cmdline')
      end, line)
    end
    assert_equal(offered('OdLspNew pl'), { 'plugin' })
    assert_equal(offered('OdLspNew s'), { 'skill', 'subagent' })
    assert_equal(offered('OdLspNew co'), { 'command' })
    assert_equal(offered('OdLspNew ds'), { 'dsh-plugin' })
    assert_equal(offered('OdLspNew subagent pilot --host g'), { 'gemini-cli' })
    assert_equal(offered('OdLspNew skill '), {})
    assert_equal(offered('OdLspNew skill s'), {})
    assert_equal(offered('OdLspNew skill tides '), { '--from', '--host' })
    assert_equal(offered('OdLspNew skill tides --host cod'), { 'codex' })
    assert_equal(offered('OdLspNew design-system quay -'), { '--from', '--complete' })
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
