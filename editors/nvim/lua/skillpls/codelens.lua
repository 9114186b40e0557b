--- Keeps a buffer's code lenses shown, which Neovim leaves to plugins.
local M = {}

---@param buf integer
function M.enable(buf)
  if vim.fn.has('nvim-0.12') == 1 then
    return vim.lsp.codelens.enable(true, { bufnr = buf })
  end
  local function refresh()
    vim.lsp.codelens.refresh({ bufnr = buf }) ---@diagnostic disable-line: deprecated
  end
  vim.api.nvim_create_autocmd({ 'BufEnter', 'InsertLeave', 'TextChanged' }, {
    group = vim.api.nvim_create_augroup('skillpls.codelens.' .. buf, {}),
    buffer = buf,
    callback = refresh,
  })
  refresh()
end

return M
