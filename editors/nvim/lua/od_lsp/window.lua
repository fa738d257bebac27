-- A read-only window of wrapped text, below or beside the current one.
local M = {}

---@param buffer integer
---@param text string
function M.fill(buffer, text)
  vim.bo[buffer].modifiable = true
  vim.api.nvim_buf_set_lines(buffer, 0, -1, true, vim.split(text, '\n', { trimempty = true }))
  vim.bo[buffer].modifiable = false
end

---@param text string
---@param options { enter: boolean, side: 'below'|'right' }
---@return integer buffer It is wiped when its window closes.
function M.open(text, options)
  local buffer = vim.api.nvim_create_buf(false, true)
  M.fill(buffer, text)
  vim.bo[buffer].bufhidden = 'wipe'
  vim.keymap.set('n', 'q', '<Cmd>close<CR>', { buffer = buffer, desc = 'Close this window' })
  local window = vim.api.nvim_open_win(buffer, options.enter, { split = options.side })
  vim.wo[window][0].wrap = true
  vim.wo[window][0].linebreak = true
  vim.wo[window][0].breakindent = true
  if options.side == 'below' then
    local needed = vim.api.nvim_win_text_height(window, {}).all
    vim.api.nvim_win_set_height(window, math.min(needed, math.floor(vim.o.lines / 2)))
  end
  return buffer
end

return M
