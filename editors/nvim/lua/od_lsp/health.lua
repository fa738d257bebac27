-- :checkhealth od_lsp
local M = {}

local function check_executable()
  local executable = require('od_lsp.program').executable()
  if not executable then
    vim.health.info('`cmd` is a function, so the executable was not checked')
  elseif vim.fn.executable(executable) == 0 then
    vim.health.error(executable .. ' was not found', 'Put od-lsp on PATH, or see :help od-lsp-config')
  else
    local result = vim.system({ executable, '--version' }, { text = true }):wait(5000)
    if result.code == 0 then
      vim.health.ok(('%s at %s'):format(vim.trim(result.stdout), vim.fn.exepath(executable)))
    else
      vim.health.error(('`%s --version` failed: %s'):format(executable, result.stderr))
    end
  end
end

local function check_enabled()
  if not vim.lsp.is_enabled then
    return -- it is newer than the first releases of 0.11
  end
  if vim.lsp.is_enabled('od_lsp') then
    vim.health.ok('od_lsp is enabled')
  else
    vim.health.warn('od_lsp is not enabled', "Add vim.lsp.enable('od_lsp') to your configuration")
  end
end

local function list_servers()
  local clients = vim.lsp.get_clients({ name = 'od_lsp' })
  for _, client in ipairs(clients) do
    vim.health.ok(('running in %s'):format(client.root_dir))
  end
  if #clients == 0 then
    vim.health.info('not running; it starts when an asset file is opened, see :help od-lsp-files')
  end
end

function M.check()
  vim.health.start('od-lsp')
  if vim.fn.has('nvim-0.11') == 0 then
    vim.health.error('Neovim 0.11 or later is needed')
    return
  end
  check_executable()
  check_enabled()
  list_servers()
end

return M
