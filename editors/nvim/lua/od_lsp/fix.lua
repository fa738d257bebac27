-- :OdLspFixAll
local M = {}

---@param message string
local function complain(message)
  vim.notify('od-lsp: ' .. message, vim.log.levels.WARN)
end

--- Applies every safe fix. It waits for the server, so that it can run before a write.
---@param buffer integer
function M.all(buffer)
  local client = vim.lsp.get_clients({ bufnr = buffer, name = 'od_lsp' })[1]
  if not client then
    complain('the server is not attached to this buffer; see :checkhealth od_lsp')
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
    local edit = action.edit or action.command.arguments[1]
    require('od_lsp.edit').apply(edit, { client_id = client.id, bufnr = buffer })
  end
end

return M
