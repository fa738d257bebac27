-- A second Neovim, driven by keys as a user would, in a copy of the demo workspace that has no .git.
local Editor = {}
Editor.__index = Editor

-- The milliseconds after which a wait is a failure. A busy machine must not reach it.
local patience = 60000

function Editor.start(tests)
  local home = vim.fn.tempname()
  vim.fn.mkdir(home, 'p')
  home = assert(vim.uv.fs_realpath(home))
  local workspace = home .. '/潮汐 [draft] (1)'
  assert(vim.system({ 'cp', '-R', tests .. '/../../../testdata/demo', workspace }):wait().code == 0)
  local command = { vim.v.progpath, '--embed', '--headless', '-n', '--clean', '-u', tests .. '/init.lua' }
  local environment = { HOME = home, PATH = vim.env.OD_LSP_PACKAGE .. ':' .. vim.env.PATH }
  local channel = vim.fn.jobstart(command, { rpc = true, cwd = workspace, env = environment })
  return setmetatable({ channel = channel, tests = tests, home = home, workspace = workspace }, Editor)
end

function Editor:stop()
  vim.fn.jobstop(self.channel)
  vim.fn.jobwait({ self.channel }, 5000)
end

-- Runs a function in the editor. It is copied there, so it can use only its arguments.
function Editor:call(action, ...)
  local runner = 'return loadstring((...))(select(2, ...))'
  return vim.rpcrequest(self.channel, 'nvim_exec_lua', runner, { string.dump(action), ... })
end

function Editor:type(keys)
  vim.rpcrequest(self.channel, 'nvim_input', keys)
end

-- Types at a person's pace, so that the editor reacts to each key. A list that should stay shut gets time to open.
function Editor:type_slowly(text)
  for _, key in ipairs(vim.split(text, '')) do
    self:type(key == '\n' and '<CR>' or key)
    vim.wait(100)
  end
end

-- The optional set-up from the manual.
function Editor:turn_on_suggestions_and_hints()
  self:call(function()
    vim.opt.completeopt:append({ 'menuone', 'noinsert' })
    vim.api.nvim_create_autocmd('LspAttach', {
      callback = function(event)
        vim.lsp.completion.enable(true, event.data.client_id, event.buf, { autotrigger = true })
        vim.lsp.inlay_hint.enable(true, { bufnr = event.buf })
      end,
    })
  end)
end

-- Asks for the code actions at the cursor, and takes the first whose title holds some words.
function Editor:take_action(words)
  self:call(function(wanted)
    rawset(vim.ui, 'select', function(items, _, choose)
      choose(vim.iter(items):find(function(item)
        return item.action.title:find(wanted, 1, true) ~= nil
      end))
    end)
  end, words)
  self:type('gra')
end

-- Runs the first code lens whose title holds some words.
function Editor:run_lens(words)
  self:call(function(wanted, timeout)
    local client = vim.lsp.get_clients({ bufnr = 0 })[1]
    local params = { textDocument = vim.lsp.util.make_text_document_params() }
    local lenses = assert(client:request_sync('textDocument/codeLens', params, timeout, 0)).result
    local lens = vim.iter(lenses):find(function(each)
      return each.command.title:find(wanted, 1, true) ~= nil
    end)
    client:exec_cmd(lens.command, { bufnr = vim.api.nvim_get_current_buf() })
  end, words, patience)
end

-- Reads a table that the tests of both editors share.
function Editor:testdata(name)
  return vim.json.decode(vim.fn.readblob(self.tests .. '/../../testdata/' .. name))
end

function Editor:path(file)
  return vim.fs.normalize(vim.fs.joinpath(self.workspace, file))
end

function Editor:write(file, text)
  vim.fn.mkdir(vim.fs.dirname(self:path(file)), 'p')
  vim.fn.writefile(vim.split(text, '\n'), self:path(file))
end

function Editor:edit(file)
  self:call(function(path)
    vim.cmd.edit(vim.fn.fnameescape(path))
  end, self:path(file))
end

-- Edits a file and waits for the server. Returns the folder that the server was given.
function Editor:open(file)
  self:edit(file)
  self:expect('root', '/')
  return self:look('root')
end

-- What a user can see, each as text.
local views = {
  root = function()
    local client = vim.lsp.get_clients({ bufnr = 0 })[1]
    return client and client.root_dir or ''
  end,
  name = function()
    return vim.api.nvim_buf_get_name(0)
  end,
  text = function()
    return table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, true), '\n')
  end,
  findings = function()
    local lines = vim.tbl_map(function(finding)
      return ('%s %d:%d %s'):format(finding.code, finding.lnum + 1, finding.col + 1, finding.message)
    end, vim.diagnostic.get(0))
    return table.concat(lines, '\n')
  end,
  popup = function()
    local window = vim.b.lsp_floating_preview
    return window and table.concat(vim.api.nvim_buf_get_lines(vim.fn.winbufnr(window), 0, -1, true), '\n') or ''
  end,
  -- The words of the completion menu, between bars.
  menu = function()
    local labels = vim.tbl_map(function(item)
      return item.abbr
    end, vim.fn.pumvisible() == 1 and vim.fn.complete_info({ 'matches' }).matches or {})
    return '|' .. table.concat(labels, '|') .. '|'
  end,
  -- The text of the read-only windows.
  reports = function()
    local lines = {}
    for _, buffer in ipairs(vim.fn.tabpagebuflist()) do
      if vim.bo[buffer].buftype == 'nofile' then
        vim.list_extend(lines, vim.api.nvim_buf_get_lines(buffer, 0, -1, true))
      end
    end
    return table.concat(lines, '\n')
  end,
  hints = function()
    return vim.inspect(vim.lsp.inlay_hint.get({ bufnr = 0 }))
  end,
  -- The processes that the editor runs, apart from servers.
  questions = function()
    local children = vim.api.nvim_get_proc_children(vim.fn.getpid())
    return #children > #vim.lsp.get_clients({ _uninitialized = true }) and 'waiting' or ''
  end,
  messages = function()
    return vim.fn.execute('messages')
  end,
}

function Editor:look(view)
  return tostring(self:call(views[view]))
end

function Editor:wait_until(view, text, present)
  local deadline = vim.uv.now() + patience
  while (self:look(view):find(text, 1, true) ~= nil) ~= present do
    if vim.uv.now() > deadline then
      local wish = present and 'expected' or 'did not expect'
      error(('%s %q in the %s:\n%s\n%s'):format(wish, text, view, self:look(view), self:look('messages')), 3)
    end
    vim.wait(20)
  end
end

function Editor:expect(view, text)
  self:wait_until(view, text, true)
end

function Editor:expect_gone(view, text)
  self:wait_until(view, text, false)
end

-- Waits until a file on disk holds some text.
function Editor:expect_saved(file, text)
  local function is_saved()
    local is_read, content = pcall(vim.fn.readblob, self:path(file))
    return is_read and content:find(text, 1, true) ~= nil
  end
  assert(vim.wait(patience, is_saved, 20), ('expected %q in %s\n%s'):format(text, file, self:look('messages')))
end

return Editor
