-- Opens a design system's page in the browser, unsaved edits included.
local M = {}

--- The file of each design system's page, by the URI of its tokens.css. Neovim deletes them when it ends.
---@type table<string, string>
local pages = {}

---@param message string
local function complain(message)
  vim.notify('od-lsp: ' .. message, vim.log.levels.WARN)
end

---@param page { id: string, tokens: string, html: string }
local function open(page)
  pages[page.tokens] = pages[page.tokens] or vim.fn.tempname() .. '.html'
  local file = pages[page.tokens]
  vim.fn.writefile(vim.split(page.html, '\n'), file)
  local _, failure = vim.ui.open(file)
  if failure then
    complain(('the page is at %s, but no browser could be started: %s'):format(file, failure))
  end
end

---@param buffer integer
function M.show(buffer)
  local client = vim.lsp.get_clients({ bufnr = buffer, name = 'od_lsp' })[1]
  if not client then
    complain('this buffer is not part of a design system')
    return
  end
  local params = { command = 'od-lsp.preview', arguments = { vim.uri_from_bufnr(buffer) } }
  client:request('workspace/executeCommand', params, function(failure, page)
    if failure then
      complain(failure.message)
    else
      open(page)
    end
  end, buffer)
end

return M
