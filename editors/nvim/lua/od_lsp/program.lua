-- Runs the server's executable as a command, for what must be known or done without a session.
local M = {}

--- The server's executable, or nil if the user's configuration starts it with a function.
---@return string?
function M.executable()
  local cmd = vim.lsp.config.od_lsp.cmd
  return type(cmd) == 'table' and cmd[1] or nil
end

--- Starts a command. It gives nil if there is no executable to start.
---@param arguments string[]
---@param on_exit? fun(result: vim.SystemCompleted)
---@return vim.SystemObj?
function M.start(arguments, on_exit)
  local executable = M.executable() or 'od-lsp'
  if vim.fn.executable(executable) == 0 then
    return nil
  end
  return vim.system({ executable, unpack(arguments) }, { text = true }, on_exit)
end

--- The JSON that a command printed, or nil if it failed or printed something else.
---@param result vim.SystemCompleted
---@return any
function M.answer(result)
  local is_json, answer = pcall(vim.json.decode, result.stdout)
  if result.code == 0 and is_json then
    return answer
  end
end

return M
