-- Shows a text that the server writes about an asset, in a window that follows every change.
local window = require('od_lsp.window')

local M = {}

---@class od_lsp.Report
---@field command string The server's command that gives the text.
---@field source integer The buffer that it is about, which keeps its number through a rename.
---@field uri string The file that was last asked about.
---@field buffer? integer The buffer that shows it.

--- Where each command's text opens. An inspection is a wide table, and a prompt is prose.
local sides = { ['od-lsp.inspect'] = 'below', ['od-lsp.prompt'] = 'right' }

---@type od_lsp.Report[]
local reports = {}

---@param report od_lsp.Report
---@return boolean
local function is_shown(report)
  return vim.api.nvim_buf_is_valid(report.buffer)
end

--- Neovim and the server differ in their escapes, in the case of a drive letter, and in the slashes before a share.
---@param uri string
---@return string
local function comparable(uri)
  local path = vim.uri_decode(uri):gsub('^file:/*', '')
  return (path:gsub('^%a:', string.lower))
end

---@param report od_lsp.Report
---@param text string
local function open(report, text)
  reports = vim.tbl_filter(is_shown, reports)
  for _, other in ipairs(reports) do
    if other.command == report.command and other.source == report.source then
      vim.api.nvim_buf_delete(other.buffer, {})
    end
  end
  local side = sides[report.command]
  report.buffer = window.open(text, { enter = side == 'below', side = side })
  table.insert(reports, report)
end

---@param client vim.lsp.Client
---@param report od_lsp.Report
---@param on_text fun(text: string)
local function request(client, report, on_text)
  if vim.api.nvim_buf_is_valid(report.source) then
    report.uri = vim.uri_from_bufnr(report.source)
  end
  local params = { command = report.command, arguments = { report.uri } }
  client:request('workspace/executeCommand', params, function(err, text)
    if err then
      vim.notify('od-lsp: ' .. err.message, vim.log.levels.WARN)
    else
      on_text(text)
    end
  end)
end

--- A skill's script has no server attached, so this finds or starts the one for its folder.
---@param buffer integer
---@param file string
---@return vim.lsp.Client?
local function client_for(buffer, file)
  local attached = vim.lsp.get_clients({ bufnr = buffer, name = 'od_lsp' })[1]
  if attached then
    return attached
  end
  local config = vim.tbl_extend('force', vim.lsp.config.od_lsp, { root_dir = require('od_lsp.root').find(file) })
  local id = vim.lsp.start(config, { attach = false })
  local client = id and vim.lsp.get_client_by_id(id)
  local function is_ready()
    return client ~= nil and client.initialized == true
  end
  if client and vim.wait(5000, is_ready) then
    return client
  end
end

---@param command string
---@param buffer integer
function M.show(command, buffer)
  local file = require('od_lsp.root').file_of(buffer)
  if not file then
    vim.notify('od-lsp: this buffer is not a file', vim.log.levels.WARN)
    return
  end
  local client = client_for(buffer, file)
  if not client then
    vim.notify('od-lsp: the server did not start; see :checkhealth od_lsp', vim.log.levels.WARN)
    return
  end
  local report = { command = command, source = buffer, uri = vim.uri_from_bufnr(buffer) }
  request(client, report, function(text)
    open(report, text)
  end)
end

--- Asks again for a report that the server says may have changed, if it is still on screen.
---@param command string
---@param client vim.lsp.Client?
---@param uri string
function M.refresh(command, client, uri)
  for _, report in ipairs(reports) do
    local is_expired = report.command == command and comparable(report.uri) == comparable(uri)
    if client and is_expired and is_shown(report) then
      request(client, report, function(text)
        if is_shown(report) then
          window.fill(report.buffer, text)
        end
      end)
    end
  end
end

return M
