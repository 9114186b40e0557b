--- Keeps a run and the editor's buffers in step.
local server = require('skillpls.server')

local M = {}

--- Returns the text of each modified file by URI, since the server follows only the buffers of skills.
---@return table<string, string>
function M.unsaved()
  local texts = vim.empty_dict()
  for _, info in ipairs(vim.fn.getbufinfo({ bufmodified = 1, bufloaded = 1 })) do
    if server.file(info.bufnr) then
      local options = vim.bo[info.bufnr]
      local newline = options.fileformat == 'dos' and '\r\n' or '\n'
      local text = table.concat(vim.api.nvim_buf_get_lines(info.bufnr, 0, -1, true), newline)
      texts[vim.uri_from_bufnr(info.bufnr)] = text .. (options.endofline and newline or '')
    end
  end
  return texts
end

--- Saves the files that an edit changed, so that a run's later commands find it on disk. It can still be undone.
---@param edit lsp.WorkspaceEdit
function M.save(edit)
  local uris = vim.tbl_keys(edit.changes or {})
  for _, change in ipairs(edit.documentChanges or {}) do
    uris[#uris + 1] = vim.tbl_get(change, 'textDocument', 'uri')
  end
  for _, uri in ipairs(uris) do
    vim.api.nvim_buf_call(vim.uri_to_bufnr(uri), function()
      vim.cmd('silent noautocmd update')
    end)
  end
end

return M
