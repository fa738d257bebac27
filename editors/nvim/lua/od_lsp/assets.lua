-- Which files belong to an asset. The server has the last word; this decides only whether to attach it.
-- The VS Code extension has the same rules, and editors/testdata/files.json tests both.
local M = {}

local manifests = { 'open-design.json', 'open-design-marketplace.json', '.od-lsp.yaml' }
local folders_of_loose_markdown = { 'skills', 'design-templates', 'craft' }
local design_files = {
  'tokens.css',
  'components.html',
  'DESIGN.md',
  'manifest.json',
  'metadata.json',
  'USAGE.md',
  'tailwind-v4.css',
  'design-tokens.json',
  'components.manifest.json',
}

-- Names from the token schema that an application's own style sheet is unlikely to declare.
local telling_tokens = { '--accent-on:', '--elev-raised:', '--section-y-desktop:' }

---@param folder string
---@param name string
---@return boolean
local function holds(folder, name)
  return vim.uv.fs_stat(vim.fs.joinpath(folder, name)) ~= nil
end

---@param folder string
---@param name string
---@param words string[]
---@return boolean
local function mentions_any(folder, name, words)
  local file = io.open(vim.fs.joinpath(folder, name))
  if not file then
    return false
  end
  local text = file:read('*a') or ''
  file:close()
  return vim.iter(words):any(function(word)
    return text:find(word, 1, true) ~= nil
  end)
end

---@param folder string
---@return boolean
local function is_design_system(folder)
  if vim.fs.basename(vim.fs.dirname(folder)) == 'design-systems' then
    return true
  end
  if mentions_any(folder, 'manifest.json', { 'od-design-system-project' }) then
    return true
  end
  local is_top = holds(folder, '.git') or folder == vim.fs.normalize(vim.fn.getcwd())
  if not is_top then
    return false
  end
  local prose, fixture = holds(folder, 'DESIGN.md'), holds(folder, 'components.html')
  return prose and fixture or (prose or fixture) and mentions_any(folder, 'tokens.css', telling_tokens)
end

---@param file string An absolute path with forward slashes.
---@return boolean
function M.is_asset_file(file)
  local folder, name = vim.fs.dirname(file), vim.fs.basename(file)
  local folder_name = vim.fs.basename(folder)
  return name:lower() == 'skill.md'
    or vim.list_contains(manifests, name)
    or name == 'plugin.json' and folder_name == '.claude-plugin'
    or vim.endswith(name, '.md') and vim.list_contains(folders_of_loose_markdown, folder_name)
    or vim.list_contains(design_files, name) and is_design_system(folder)
    or vim.endswith(name, '.json') and folder_name == 'source' and is_design_system(vim.fs.dirname(folder))
end

return M
