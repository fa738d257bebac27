vim.api.nvim_create_user_command('OdLspInspect', function()
  require('od_lsp.report').show('od-lsp.inspect', vim.api.nvim_get_current_buf())
end, { bar = true, desc = 'Show what each host makes of the current asset' })

vim.api.nvim_create_user_command('OdLspPrompt', function()
  require('od_lsp.report').show('od-lsp.prompt', vim.api.nvim_get_current_buf())
end, { bar = true, desc = 'Show the text of the current asset that reaches the model' })

vim.api.nvim_create_user_command('OdLspPreview', function()
  require('od_lsp.preview').show(vim.api.nvim_get_current_buf())
end, { bar = true, desc = 'Open the current design system in the browser' })

vim.api.nvim_create_user_command('OdLspFixAll', function()
  require('od_lsp.fix').all(vim.api.nvim_get_current_buf())
end, { bar = true, desc = 'Apply every safe od-lsp fix in the current file' })

vim.api.nvim_create_user_command('OdLspNew', function(command)
  require('od_lsp.new').run(command.fargs)
end, {
  nargs = '+',
  desc = 'Create an asset',
  complete = function(...)
    return require('od_lsp.new').complete(...)
  end,
})

-- A server attaches only to a buffer that has a file type, and Neovim gives SKILL.MD none.
vim.filetype.add({ pattern = { ['[Ss][Kk][Ii][Ll][Ll]%.M[Dd]'] = 'markdown' } })
