local skill = 'skills/tide-table/SKILL.md'
local plugin = 'plugins/ferry-guide/open-design.json'

local function open_linked_skill(editor, folder, name)
  local file = ('.agents/skills/%s/SKILL.md'):format(folder)
  editor:write(file, ('---\nname: %s\ndescription: Lists the tides.\n---\nSteps.'):format(name))
  assert(vim.uv.fs_symlink('../../.agents/skills/' .. folder, editor:path('.claude/skills/' .. folder)))
  editor:open(file)
end

local function expect_link_remade(editor, old, new)
  editor:expect_saved(('.claude/skills/%s/SKILL.md'):format(new), 'name: ' .. new)
  local target = vim.uv.fs_readlink(editor:path('.claude/skills/' .. new))
  assert(target == '../../.agents/skills/' .. new, ('the link leads to %s'):format(target))
  assert(not vim.uv.fs_lstat(editor:path('.claude/skills/' .. old)), 'the old link is still there')
end

return function(test)
  test('a rename that moves a folder writes every file that follows', function(editor)
    editor:write('README.md', '[Tides](skills/tide-table/SKILL.md)')
    editor:open(skill)
    editor:type('/name: tide<CR>$:lua vim.lsp.buf.rename("ebb")<CR>')
    editor:expect('name', editor:path('skills/ebb/SKILL.md'))
    editor:expect_saved('skills/ebb/SKILL.md', 'name: ebb')
    editor:expect_saved(plugin, '"ref": "ebb"')
    editor:expect_saved('README.md', 'skills/ebb/')
  end)

  test("a token's rename writes every file that follows", function(editor)
    local root = ':root {\n  --bg: #fff;\n  --tag-bg-sea: #036;\n}'
    editor:write('design-systems/quay/DESIGN.md', '# Quay')
    editor:write('design-systems/quay/tokens.css', root)
    editor:write('design-systems/quay/components.html', '<style>\n' .. root .. '\n</style>')
    editor:open('design-systems/quay/tokens.css')
    editor:type('/tag-bg<CR>:lua vim.lsp.buf.rename("--ocean")<CR>')
    editor:expect('text', '--ocean')
    for _, file in ipairs({ 'design-systems/quay/tokens.css', 'design-systems/quay/components.html', '.od-lsp.yaml' }) do
      editor:expect_saved(file, '--ocean')
    end
  end)

  test("a token's rename that needs no new config writes its files too", function(editor)
    local root = ':root {\n  --bg: #fff;\n  --sea: #036;\n}'
    editor:write('design-systems/quay/DESIGN.md', '# Quay')
    editor:write('design-systems/quay/tokens.css', root)
    editor:write('design-systems/quay/components.html', '<style>\n' .. root .. '\n</style>')
    editor:open('design-systems/quay/tokens.css')
    editor:type('/sea<CR>:lua vim.lsp.buf.rename("--ocean")<CR>')
    editor:expect_saved('design-systems/quay/tokens.css', '--ocean')
    editor:expect_saved('design-systems/quay/components.html', '--ocean')
    assert(not vim.uv.fs_stat(editor:path('.od-lsp.yaml')), 'there is a new config')
  end)

  test('a rename remakes the links that lead to a skill', function(editor)
    open_linked_skill(editor, 'keel', 'keel')
    editor:type('2G$:lua vim.lsp.buf.rename("mast")<CR>')
    expect_link_remade(editor, 'keel', 'mast')
  end)

  test('a rename of only the case remakes them too', function(editor)
    open_linked_skill(editor, 'Keel', 'Keel')
    editor:type('2G$:lua vim.lsp.buf.rename("keel")<CR>')
    expect_link_remade(editor, 'Keel', 'keel')
  end)

  test('a quick fix that moves a skill remakes them too', function(editor)
    open_linked_skill(editor, 'keel', 'mast')
    editor:type('2G$')
    editor:take_action('folder')
    expect_link_remade(editor, 'keel', 'mast')
  end)

  test('an action that moves a section writes both files', function(editor)
    editor:open(skill)
    editor:type('/^# Tide<CR>')
    editor:take_action('Move this section')
    editor:expect_saved('skills/tide-table/references/tide-table.md', '[the checklist](checklist.md)')
    editor:expect_saved(skill, 'Read [references/tide-table.md]')
  end)

  test('a rename is refused while a file that must follow has text that the server has not seen', function(editor)
    editor:write('README.md', '[Tides](skills/tide-table/SKILL.md)')
    editor:edit('README.md')
    editor:type('INew. <Esc>')
    editor:expect('text', 'New. ')
    editor:open(skill)
    editor:type('/name: tide<CR>$:lua vim.lsp.buf.rename("ebb")<CR>')
    editor:expect('messages', 'README.md has changes')
    assert(vim.uv.fs_stat(editor:path(skill)), 'the folder moved')
  end)
end
