-- Asks the server's executable whether a buffer is worth attaching. Only it knows what an asset is.
local program = require('od_lsp.program')

local M = {}

--- The globs of the files that may be part of an asset. The executable is asked once.
---@type string[]?
local globs

--- Calls back if a file matches one of the globs. No process is started for any other.
---@param file string
---@param on_match fun()
local function if_matches(file, on_match)
  local function match()
    local function is_match(glob)
      -- A name in the wrong case, such as SKILL.MD, is a fault that the server reports.
      return vim.regex('\\c' .. vim.fn.glob2regpat('*/' .. glob)):match_str(file) ~= nil
    end
    if vim.iter(globs):any(is_match) then
      on_match()
    end
  end
  local function remember(result)
    -- An older executable has no list, and picks its own files out of all.
    globs = program.answer(result) or { '*' }
    match()
  end
  if globs then
    match()
  elseif not program.start({ 'editor', 'patterns' }, vim.schedule_wrap(remember)) then
    on_match()
  end
end

---@param buffer integer
---@param file string
---@param attach fun(root: string)
local function if_served(buffer, file, attach)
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

--- Calls back with the server's root, if the buffer is part of an asset.
---@param buffer integer
---@param attach fun(root: string)
function M.if_asset(buffer, attach)
  local file = require('od_lsp.root').file_of(buffer)
  if file then
    if_matches(file, function()
      if_served(buffer, file, attach)
    end)
  end
end

return M
