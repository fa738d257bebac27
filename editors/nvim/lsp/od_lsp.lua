--- Code lenses carry a report's command, and Neovim would otherwise drop its result.
---@param command lsp.Command
---@param context { bufnr: integer }
local function show_report(command, context)
  require('od_lsp.report').show(command.command, context.bufnr)
end

---@param command string
---@return lsp.Handler
local function refresh_report(command)
  return function(_, params, context)
    require('od_lsp.report').refresh(command, vim.lsp.get_client_by_id(context.client_id), params.uri)
  end
end

---@type vim.lsp.Config
return {
  cmd = { 'od-lsp', '--stdio' },
  -- There is no `filetypes`: the server decides, and leaving `on_dir` uncalled keeps it away.
  root_dir = function(buffer, on_dir)
    require('od_lsp.assets').if_asset(buffer, on_dir)
  end,
  -- od_lsp.edit needs each file's version, and tells the server of the moves that it makes.
  capabilities = {
    workspace = { workspaceEdit = { documentChanges = true }, fileOperations = { didRename = true } },
  },
  init_options = {
    editCommand = 'od-lsp.applyAndWrite',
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
    ['textDocument/rename'] = function(failure, edit, context)
      if edit then
        require('od_lsp.edit').apply(edit, context)
      else
        vim.lsp.handlers['textDocument/rename'](failure, edit, context)
      end
    end,
    ['$/od-lsp/inspectionExpired'] = refresh_report('od-lsp.inspect'),
    ['$/od-lsp/promptExpired'] = refresh_report('od-lsp.prompt'),
  },
  commands = {
    -- An accepted key carries this command if it has values to offer.
    ['od-lsp.suggest'] = function()
      vim.schedule(vim.lsp.completion.get)
    end,
    -- An action that reaches beyond the current file carries this command in place of its edit.
    ['od-lsp.applyAndWrite'] = function(command, context)
      require('od_lsp.edit').apply(command.arguments[1] --[[@as lsp.WorkspaceEdit]], context)
    end,
    ['od-lsp.inspect'] = show_report,
    ['od-lsp.prompt'] = show_report,
    -- The server would rewrite the file on disk, and Neovim would put the mark back at the next write.
    ['od-lsp.removeByteOrderMark'] = function(_, context)
      vim.api.nvim_buf_call(context.bufnr, function()
        vim.bo.bomb = false
        vim.cmd.write()
      end)
    end,
  },
}
