--- Asks before a run's side effect, in a window where the whole command or diff can be read.
local view = require('skillpls.view')

local M = {}

---@type table<integer, true> The buffers of the questions that wait for an answer.
local waiting = {}

---@param buf integer
local function close(buf)
  vim.api.nvim_buf_delete(buf, { force = true })
end

--- Waits for the answer, in the coroutine that Neovim gives a server's request. Closing the window refuses.
---@async
---@param message string The question, a blank line, and the command or diff.
---@return lsp.MessageActionItem
function M.ask(message)
  local request = assert(coroutine.running())
  local answer = 'Refuse'
  local buf = view.scratch(message, message:find('\n@@ ') and 'diff' or 'text')
  waiting[buf] = true
  vim.api.nvim_create_autocmd('BufWipeout', {
    buffer = buf,
    callback = function()
      waiting[buf] = nil
      vim.schedule(function()
        coroutine.resume(request)
      end)
    end,
  })

  -- The window opens while the user may be typing, so no single key allows.
  vim.cmd.stopinsert()
  local win = vim.api.nvim_open_win(buf, true, { split = 'below', win = -1 })
  vim.api.nvim_buf_set_name(buf, 'skillpls://approval/' .. buf)
  view.decorate(win, 'skillpls needs your approval', {
    {
      lhs = 'gA',
      label = 'allow',
      run = function()
        answer = 'Allow'
        close(buf)
      end,
    },
    {
      lhs = 'q',
      label = 'refuse',
      run = function()
        close(buf)
      end,
    },
  })
  vim.api.nvim_win_set_height(win, math.min(vim.api.nvim_win_text_height(win, {}).all + 2, vim.o.lines - 8))

  coroutine.yield()
  return { title = answer }
end

function M.refuse_all()
  vim.tbl_map(close, vim.tbl_keys(waiting))
end

return M
