-- Runs each case in a Neovim and a workspace of its own. TEST_NAME keeps to those whose names hold it.
local here = vim.fs.dirname(vim.fs.abspath(arg[0]))
package.path = here .. '/?.lua;' .. package.path
local Editor = require('editor')

local failures = 0
local function test(name, case)
  if not name:find(vim.env.TEST_NAME or '', 1, true) then
    return
  end
  local editor = Editor.start(here)
  local passed, failure = xpcall(case, debug.traceback, editor)
  editor:stop()
  io.write(passed and 'ok    ' or 'FAIL  ', name, '\n', passed and '' or failure .. '\n')
  failures = failures + (passed and 0 or 1)
end

require('cases')(test)
require('renames')(test)
os.exit(failures == 0 and 0 or 1)
