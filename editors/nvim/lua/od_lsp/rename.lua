-- Makes a rename whole: every file follows or none does, and the disk is never left half renamed.
local M = {}

---@class od_lsp.EditedBuffer
---@field number integer
---@field known boolean Whether the server has the buffer's text, and did not read the file from disk.

---@param edit lsp.WorkspaceEdit
---@return od_lsp.EditedBuffer[] buffers
---@return boolean touches_disk Whether it moves or creates a file.
local function survey(edit)
  local buffers, touches_disk = {}, false
  for _, change in ipairs(edit.documentChanges or {}) do
    if change.kind then
      touches_disk = true
    elseif change.textDocument then
      local number = vim.uri_to_bufnr(change.textDocument.uri)
      table.insert(buffers, { number = number, known = type(change.textDocument.version) == 'number' })
    end
  end
  return buffers, touches_disk
end

---@type lsp.Handler
function M.apply(failure, edit, context)
  local buffers, touches_disk = survey(edit or {})
  for _, buffer in ipairs(buffers) do
    if vim.bo[buffer.number].modified and not buffer.known then
      local name = vim.fn.fnamemodify(vim.api.nvim_buf_get_name(buffer.number), ':~:.')
      local message = 'Cannot rename: %s has changes that od-lsp has not seen; write it first.'
      vim.notify(message:format(name), vim.log.levels.ERROR)
      return
    end
  end
  vim.lsp.handlers['textDocument/rename'](failure, edit, context)
  if not touches_disk and #buffers < 2 then
    return
  end
  -- A move reaches the disk at once, but an edit only its buffer, which may be a hidden one.
  for _, buffer in ipairs(buffers) do
    vim.api.nvim_buf_call(buffer.number, function()
      vim.cmd('silent update')
    end)
  end
end

return M
