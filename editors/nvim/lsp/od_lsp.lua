---@type vim.lsp.Config
return {
  cmd = { 'od-lsp', '--stdio' },
  -- There is no `filetypes`: the server decides, and leaving `on_dir` uncalled keeps it away.
  root_dir = function(buffer, on_dir)
    require('od_lsp.assets').if_asset(buffer, on_dir)
  end,
  init_options = {
    suggestCommand = 'od-lsp.suggest',
    -- Where the disk ignores case, Neovim would take the new name for another file's, and skip the rename.
    recaseInTwoSteps = true,
  },
  -- With `autotrigger`, Neovim opens the list only after these characters, and a key starts with a letter.
  on_init = function(client)
    local letters = vim.split('abcdefghijklmnopqrstuvwxyz', '')
    vim.list_extend(client.server_capabilities.completionProvider.triggerCharacters, letters)
  end,
  handlers = {
    ['textDocument/rename'] = function(...)
      require('od_lsp.rename').apply(...)
    end,
    ['$/od-lsp/inspectionExpired'] = function(_, params, context)
      require('od_lsp.inspect').refresh(vim.lsp.get_client_by_id(context.client_id), params.uri)
    end,
  },
  commands = {
    -- An accepted key carries this command if it has values to offer.
    ['od-lsp.suggest'] = function()
      vim.schedule(vim.lsp.completion.get)
    end,
    -- Code lenses carry this command, and Neovim would otherwise drop its result.
    ['od-lsp.inspect'] = function(_, context)
      require('od_lsp.inspect').show(context.bufnr)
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
