-- Makes an edit of several files whole: every file follows or none does, and the disk is never left half changed.
local M = {}

---@class od_lsp.EditedBuffer
---@field number integer
---@field known boolean Whether the server has the buffer's text, and did not read the file from disk.

---@param edit lsp.WorkspaceEdit
---@return od_lsp.EditedBuffer[] buffers
---@return lsp.FileRename[] moves
local function survey(edit)
  local buffers, moves = {}, {}
  for _, change in ipairs(edit.documentChanges or {}) do
    if change.kind == 'rename' then
      table.insert(moves, { oldUri = change.oldUri, newUri = change.newUri })
    elseif change.textDocument then
      local number = vim.uri_to_bufnr(change.textDocument.uri)
      table.insert(buffers, { number = number, known = type(change.textDocument.version) == 'number' })
    end
  end
  return buffers, moves
end

--- A change of case goes by way of another name. The server is told only where each file began and ended.
---@param moves lsp.FileRename[]
---@return lsp.FileRename[]
local function joined(moves)
  local whole = {}
  for _, move in ipairs(moves) do
    local previous = whole[#whole]
    if previous and previous.newUri == move.oldUri then
      previous.newUri = move.newUri
    else
      table.insert(whole, move)
    end
  end
  return whole
end

--- An edit that stays within the current buffer is left for the user to write.
---@param edit lsp.WorkspaceEdit
---@param context { client_id: integer, bufnr?: integer }
function M.apply(edit, context)
  local client = assert(vim.lsp.get_client_by_id(context.client_id))
  local buffers, moves = survey(edit)
  for _, buffer in ipairs(buffers) do
    if vim.bo[buffer.number].modified and not buffer.known then
      local name = vim.fn.fnamemodify(vim.api.nvim_buf_get_name(buffer.number), ':~:.')
      local message = 'od-lsp: nothing was changed, because %s has changes that od-lsp has not seen; write it first.'
      vim.notify(message:format(name), vim.log.levels.ERROR)
      return
    end
  end
  vim.lsp.util.apply_workspace_edit(edit, client.offset_encoding)
  local function is_other(buffer)
    return buffer.number ~= context.bufnr
  end
  if #moves == 0 and not vim.iter(buffers):any(is_other) then
    return
  end
  -- A move reaches the disk at once, but an edit only its buffer, which may be a hidden one.
  for _, buffer in ipairs(buffers) do
    vim.api.nvim_buf_call(buffer.number, function()
      vim.cmd('silent update')
    end)
  end
  if #moves > 0 then
    -- The server then remakes the symbolic links that led to what has moved.
    client:notify('workspace/didRenameFiles', { files = joined(moves) })
  end
end

return M
