-- Chooses the folder that the server scans and watches.
local M = {}

local asset_folders = { 'skills', 'design-templates', 'design-systems', 'craft', 'plugins' }

--- The nearest folder above a file that is named like a collection of assets.
---@param file string
---@return string?
local function collection_of(file)
  for folder in vim.fs.parents(file) do
    if vim.list_contains(asset_folders, vim.fs.basename(folder)) then
      return folder
    end
  end
end

--- The folder that holds a collection, or that holds its tool's folder, as with .dsh/skills.
---@param collection string
---@return string
local function project_of(collection)
  local parent = vim.fs.dirname(collection)
  return vim.startswith(vim.fs.basename(parent), '.') and vim.fs.dirname(parent) or parent
end

--- A personal skill in ~/.claude/skills must not have the whole home folder scanned.
---@param folder string
---@return boolean
local function is_too_wide(folder)
  return folder == vim.fs.normalize('~') or folder == vim.fs.dirname(folder)
end

--- A buffer's absolute path with forward slashes, or nil if it is not a file.
---@param buffer integer
---@return string?
function M.file_of(buffer)
  local name = vim.api.nvim_buf_get_name(buffer)
  if name ~= '' and vim.bo[buffer].buftype == '' then
    return vim.fs.normalize(name, { expand_env = false })
  end
end

---@param file string An absolute path with forward slashes.
---@return string
function M.find(file)
  local marked = vim.fs.root(file, '.git') or vim.fs.root(file, '.od-lsp.yaml')
  if marked and not is_too_wide(marked) then
    return marked
  end
  local collection = collection_of(file)
  if not collection then
    return vim.fs.dirname(file)
  end
  local project = project_of(collection)
  return is_too_wide(project) and collection or project
end

return M
