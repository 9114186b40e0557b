--- Keeps the server's commands in step with the buffers that it does not follow: all but a skill's Markdown.
local created = require('skillpls.created')
local server = require('skillpls.server')

local M = {}

---@type table<string, string> The unsaved text that the server was last given, by URI.
local shared = {}

---@param buf integer
---@return string
local function text_of(buf)
  local newline = vim.bo[buf].fileformat == 'dos' and '\r\n' or '\n'
  return table.concat(vim.api.nvim_buf_get_lines(buf, 0, -1, true), newline)
    .. (vim.bo[buf].endofline and newline or '')
end

--- Returns the text of each modified file by URI, for the server.
---@return table<string, string>
function M.share_unsaved()
  shared = vim.empty_dict()
  for _, info in ipairs(vim.fn.getbufinfo({ bufmodified = 1, bufloaded = 1 })) do
    if server.file(info.bufnr) then
      shared[vim.uri_from_bufnr(info.bufnr)] = text_of(info.bufnr)
    end
  end
  return shared
end

---@param edit lsp.WorkspaceEdit
---@return integer[]
local function buffers_of(edit)
  local uris = vim.tbl_keys(edit.changes or {})
  for _, change in ipairs(edit.documentChanges or {}) do
    uris[#uris + 1] = vim.tbl_get(change, 'textDocument', 'uri')
  end
  return vim.tbl_map(vim.uri_to_bufnr, uris)
end

--- Applies the server's edit and saves it, so that a run's later commands find it on disk. It can still be undone.
---@param params lsp.ApplyWorkspaceEditParams
---@param context lsp.HandlerContext
---@return lsp.ApplyWorkspaceEditResult
function M.apply(params, context)
  local buffers = buffers_of(params.edit)
  for _, buf in ipairs(buffers) do
    if not vim.lsp.buf_is_attached(buf, context.client_id) then
      if not vim.bo[buf].modified then
        vim.cmd('silent checktime ' .. buf) -- An earlier step may have changed the file.
      elseif text_of(buf) ~= shared[vim.uri_from_bufnr(buf)] then
        return { applied = false, failureReason = 'the file was edited during the run' }
      end
    end
  end
  local result = vim.lsp.handlers['workspace/applyEdit'](nil, { edit = params.edit }, context)
  if not result.applied then
    return result
  end
  created.write(params.edit)
  for _, buf in ipairs(buffers) do
    vim.api.nvim_buf_call(buf, function()
      vim.cmd('silent noautocmd update')
    end)
  end
  return result
end

return M
