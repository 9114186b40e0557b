--- Puts the files that the server's edits create on disk. The server asks with `ignoreIfExists`, so that no file is
--- ever emptied, and for that Neovim makes only a hidden buffer, with a stray blank line after any text.
local M = {}

M.command = 'skillpls.nvim.writeCreated'

---@param edit? lsp.WorkspaceEdit
---@return string[] uris
local function created_by(edit)
  local uris = {}
  for _, change in ipairs(edit and edit.documentChanges or {}) do
    if change.kind == 'create' then
      table.insert(uris, change.uri)
    end
  end
  return uris
end

--- Writes the new files of an edit that has been applied.
---@param edit lsp.WorkspaceEdit
function M.write(edit)
  for _, uri in ipairs(created_by(edit)) do
    if not vim.uv.fs_stat(vim.uri_to_fname(uri)) then
      local buf = vim.uri_to_bufnr(uri)
      vim.fn.bufload(buf)
      if vim.api.nvim_buf_get_lines(buf, -2, -1, true)[1] == '' and vim.bo[buf].modified then
        vim.api.nvim_buf_set_lines(buf, -2, -1, true, {})
      end
      vim.api.nvim_buf_call(buf, function()
        vim.cmd('silent noautocmd write ++p')
      end)
    end
  end
end

--- Makes each code action that creates a file end with `M.command`, whose argument is the action's edit.
---@param rpc vim.lsp.rpc.PublicClient
---@return vim.lsp.rpc.PublicClient
function M.follow_code_actions(rpc)
  local request = rpc.request
  rpc.request = function(method, params, callback, ...)
    if method ~= 'textDocument/codeAction' then
      return request(method, params, callback, ...)
    end
    return request(method, params, function(err, actions, ...)
      for _, action in ipairs(actions or {}) do
        if not action.command and #created_by(action.edit) > 0 then
          action.command = { title = action.title, command = M.command, arguments = { action.edit } }
        end
      end
      return callback(err, actions, ...)
    end, ...)
  end
  return rpc
end

return M
