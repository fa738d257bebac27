local skill = 'skills/tide-table/SKILL.md'
local plugin = 'plugins/ferry-guide/open-design.json'

---@return string
local function on_disk(editor, file)
  return table.concat(vim.fn.readfile(editor:path(file)), '\n')
end

return function(test)
  test('a rename that moves a folder writes every file that follows', function(editor)
    editor:write('README.md', '[Tides](skills/tide-table/SKILL.md)')
    editor:open(skill)
    editor:type('/name: tide<CR>$:lua vim.lsp.buf.rename("ebb")<CR>')
    editor:expect('name', editor:path('skills/ebb/SKILL.md'))
    assert(on_disk(editor, 'skills/ebb/SKILL.md'):find('name: ebb', 1, true), 'the name is not saved')
    assert(on_disk(editor, plugin):find('"ref": "ebb"', 1, true), 'the plugin is not saved')
    assert(on_disk(editor, 'README.md'):find('skills/ebb/', 1, true), 'the link is not saved')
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
      assert(on_disk(editor, file):find('--ocean', 1, true), file .. ' is not saved')
    end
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
