-- What the :OdLsp… commands do.
local M = {}

---@param message string
local function complain(message)
  vim.notify('od-lsp: ' .. message, vim.log.levels.WARN)
end

--- The server's executable, or nil if the user's configuration starts it with a function.
---@return string?
function M.executable()
  local cmd = vim.lsp.config.od_lsp.cmd
  return type(cmd) == 'table' and cmd[1] or nil
end

---@param buffer integer
---@return vim.lsp.Client?
local function client_of(buffer)
  local client = vim.lsp.get_clients({ bufnr = buffer, name = 'od_lsp' })[1]
  if not client then
    complain('the server is not attached to this buffer; see :checkhealth od_lsp')
  end
  return client
end

---@param report string
local function show_report(report)
  local lines = vim.split(report, '\n', { trimempty = true })
  local buffer = vim.api.nvim_create_buf(false, true)
  vim.api.nvim_buf_set_lines(buffer, 0, -1, true, lines)
  vim.bo[buffer].modifiable = false
  vim.bo[buffer].bufhidden = 'wipe'
  vim.keymap.set('n', 'q', '<Cmd>close<CR>', { buffer = buffer, desc = 'Close the report' })
  local height = math.min(#lines, math.floor(vim.o.lines / 2))
  local window = vim.api.nvim_open_win(buffer, true, { split = 'below', height = height })
  vim.wo[window][0].wrap = false -- the report is a table
end

--- Shows what each host makes of a buffer's asset.
---@param buffer integer
function M.inspect(buffer)
  local client = client_of(buffer)
  if not client then
    return
  end
  local params = { command = 'od-lsp.inspect', arguments = { vim.uri_from_bufnr(buffer) } }
  client:request('workspace/executeCommand', params, function(failure, report)
    if failure then
      complain(failure.message)
    else
      show_report(report)
    end
  end, buffer)
end

--- Applies every safe fix. It waits for the server, so that it can run before a write.
---@param buffer integer
function M.fix_all(buffer)
  local client = client_of(buffer)
  if not client then
    return
  end
  local start = { line = 0, character = 0 }
  local reply, failure = client:request_sync('textDocument/codeAction', {
    textDocument = { uri = vim.uri_from_bufnr(buffer) },
    range = { start = start, ['end'] = start },
    context = { only = { 'source.fixAll.od-lsp' }, diagnostics = {} },
  }, 5000, buffer)
  if not reply or reply.err then
    complain(reply and reply.err.message or failure or 'the server did not answer')
    return
  end
  for _, action in ipairs(reply.result or {}) do
    vim.lsp.util.apply_workspace_edit(action.edit, client.offset_encoding)
  end
end

--- Runs `od-lsp new` in the working directory, and opens the new asset.
---@param arguments string[]
function M.new(arguments)
  local executable = M.executable() or 'od-lsp'
  if vim.fn.executable(executable) == 0 then
    complain(executable .. ' was not found; see :checkhealth od_lsp')
    return
  end
  local result = vim.system({ executable, 'new', '--format=json', unpack(arguments) }, { text = true }):wait()
  -- With --help the command succeeds, and prints no JSON.
  local is_json, created = pcall(vim.json.decode, result.stdout)
  if result.code == 0 and is_json then
    vim.cmd.edit(vim.fn.fnameescape(created.files[1]))
  else
    vim.notify(vim.trim(result.stdout .. result.stderr), vim.log.levels.WARN)
  end
end

return M
