-- :OdLspNew, and the completion of its arguments.
local program = require('od_lsp.program')

local M = {}

--- What `od-lsp editor templates` prints for each kind of asset.
---@class od_lsp.Template
---@field kind string
---@field hosts { id: string }[]
---@field completes boolean

--- Runs `od-lsp new` in the working directory, opens the new asset, and shows what was guessed.
---@param arguments string[]
function M.run(arguments)
  local process = program.start({ 'new', '--format=json', unpack(arguments) })
  if not process then
    vim.notify('od-lsp: the executable was not found; see :checkhealth od_lsp', vim.log.levels.WARN)
    return
  end
  local result = process:wait()
  local created = program.answer(result)
  if not created then
    vim.notify(vim.trim(result.stdout .. result.stderr), vim.log.levels.WARN)
    return
  end
  vim.cmd.edit(vim.fn.fnameescape(created.files[1]))
  if created.summary then
    require('od_lsp.window').open(created.summary, { enter = false, side = 'below' })
  end
end

---@return od_lsp.Template[]
local function templates()
  local process = program.start({ 'editor', 'templates' })
  return process and program.answer(process:wait()) or {}
end

---@param list table[]
---@param key string
---@return string[]
local function column(list, key)
  return vim.tbl_map(function(row)
    return row[key]
  end, list)
end

--- What can follow some arguments. A name is the author's to think of.
---@param arguments string[]
---@param typed string
---@return string[]
local function candidates(arguments, typed)
  if #arguments == 0 then
    return column(templates(), 'kind')
  end
  ---@type od_lsp.Template?
  local template = vim.iter(templates()):find(function(each)
    return each.kind == arguments[1]
  end)
  if not template then
    return {}
  end
  local previous = arguments[#arguments]
  if previous == '--host' then
    return column(template.hosts, 'id')
  end
  if previous == '--from' then
    return vim.fn.getcompletion(typed, 'file')
  end
  if #arguments == 1 and typed == '' then
    return {}
  end
  local flags = { '--from' }
  if #template.hosts > 0 then
    table.insert(flags, '--host')
  end
  if template.completes then
    table.insert(flags, '--complete')
  end
  return flags
end

---@param typed string The word at the cursor.
---@param line string
---@param cursor integer
---@return string[]
function M.complete(typed, line, cursor)
  local finished = line:sub(1, cursor - #typed):gsub('^.-OdLsp%a*', '')
  local arguments = vim.split(finished, '%s+', { trimempty = true })
  return vim.tbl_filter(function(candidate)
    return vim.startswith(candidate, typed)
  end, candidates(arguments, typed))
end

return M
