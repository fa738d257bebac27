-- Shows what each host makes of an asset, in a window that follows every change.
local window = require('od_lsp.window')

local M = {}

--- The buffer of the latest report on each file, by URI.
---@type table<string, integer>
local reports = {}

---@param uri string
---@return boolean
local function is_shown(uri)
  return reports[uri] ~= nil and vim.api.nvim_buf_is_valid(reports[uri])
end

---@param uri string
---@param report string
local function open(uri, report)
  if is_shown(uri) then
    vim.api.nvim_buf_delete(reports[uri], {})
  end
  reports[uri] = window.open(report, { enter = true, wrap = false }) -- the report is a table
end

---@param client vim.lsp.Client
---@param uri string
---@param on_report fun(report: string)
local function request(client, uri, on_report)
  client:request('workspace/executeCommand', { command = 'od-lsp.inspect', arguments = { uri } }, function(err, report)
    if err then
      vim.notify('od-lsp: ' .. err.message, vim.log.levels.WARN)
    else
      on_report(report)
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

---@param buffer integer
function M.show(buffer)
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
  local uri = vim.uri_from_bufnr(buffer)
  request(client, uri, function(report)
    open(uri, report)
  end)
end

--- Asks again for a report that the server says may have changed, if it is still on screen.
---@param client vim.lsp.Client?
---@param uri string
function M.refresh(client, uri)
  -- The server may spell the URI in another way.
  uri = vim.uri_from_fname(vim.uri_to_fname(uri))
  if not client or not is_shown(uri) then
    return
  end
  request(client, uri, function(report)
    if is_shown(uri) then
      window.fill(reports[uri], report)
    end
  end)
end

return M
