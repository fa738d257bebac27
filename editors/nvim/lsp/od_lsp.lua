---@type vim.lsp.Config
return {
  cmd = { 'od-lsp', '--stdio' },
  -- There is no `filetypes`: a file's name and place decide, and leaving `on_dir` uncalled keeps the server away.
  root_dir = function(buffer, on_dir)
    local file = vim.fs.normalize(vim.api.nvim_buf_get_name(buffer), { expand_env = false })
    if vim.bo[buffer].buftype == '' and require('od_lsp.assets').is_asset_file(file) then
      on_dir(require('od_lsp.root').find(file))
    end
  end,
  commands = {
    -- Code lenses carry this command, and Neovim would otherwise drop its result.
    ['od-lsp.inspect'] = function(_, context)
      require('od_lsp.commands').inspect(context.bufnr)
    end,
    -- The server would rewrite the file on disk, and Neovim would put the mark back at the next write.
    ['od-lsp.removeByteOrderMark'] = function(_, context)
      vim.api.nvim_buf_call(context.bufnr, function()
        vim.bo.bomb = false
        vim.cmd.write()
      end)
    end,
  },
}
