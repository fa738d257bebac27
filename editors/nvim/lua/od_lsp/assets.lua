-- Asks the server's executable whether a buffer is worth attaching. Only it knows what an asset is.
local program = require('od_lsp.program')

local M = {}

--- The types of file that the server can read. No process is started for any other.
local extensions = { 'md', 'json', 'css', 'html', 'yaml' }

--- Calls back with the server's root, if the buffer is part of an asset.
---@param buffer integer
---@param attach fun(root: string)
function M.if_asset(buffer, attach)
  local file = require('od_lsp.root').file_of(buffer)
  if not file or not vim.list_contains(extensions, vim.fn.fnamemodify(file, ':e'):lower()) then
    return
  end
  local root = require('od_lsp.root').find(file)
  -- An executable that cannot say is attached all the same: it then works, or the user learns what is wrong.
  local function attach_unless_denied(result)
    if program.answer(result) ~= false and vim.api.nvim_buf_is_valid(buffer) then
      attach(root)
    end
  end
  if not program.start({ 'editor', 'serves', root, file }, vim.schedule_wrap(attach_unless_denied)) then
    attach(root)
  end
end

return M
