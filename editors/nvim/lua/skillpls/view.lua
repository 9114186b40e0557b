--- Scratch windows and the quickfix list.
local M = {}

---@class skillpls.Key A key of a scratch window, listed in its window bar.
---@field lhs string
---@field label string
---@field run fun()

local min_columns_side_by_side = 120

---@type integer? The buffer of the latest result, whose window the next one takes.
local result_buf

--- Returns a read-only buffer that goes away with its last window.
---@param text string
---@param filetype string
---@return integer buf
function M.scratch(text, filetype)
  local buf = vim.api.nvim_create_buf(false, true)
  vim.api.nvim_buf_set_lines(buf, 0, -1, true, vim.split((text:gsub('\r?\n$', '')), '\r?\n'))
  vim.bo[buf].bufhidden = 'wipe'
  vim.bo[buf].modifiable = false
  vim.bo[buf].filetype = filetype
  return buf
end

--- Gives a scratch window its title and keys, and keeps all of its text in sight.
---@param win integer
---@param title string
---@param keys skillpls.Key[]
function M.decorate(win, title, keys)
  local bar = ' %<' .. title:gsub('%%', '%%%%') .. '%='
  for _, key in ipairs(keys) do
    vim.keymap.set('n', key.lhs, key.run, { buffer = vim.api.nvim_win_get_buf(win), nowait = true, desc = key.label })
    bar = ('%s  %%#Special#%s%%* %s'):format(bar, key.lhs, key.label)
  end
  local options = vim.wo[win][0]
  options.winbar = bar .. ' '
  options.wrap = true
  options.linebreak = true
  options.foldenable = false
  options.conceallevel = 0
  options.number = false
  options.relativenumber = false
  options.spell = false
end

--- Shows Markdown beside the current window, in place of the last result.
---@param name string
---@param title string
---@param text string
---@param keys skillpls.Key[]
function M.result(name, title, text, keys)
  local buf = M.scratch(text, 'markdown')
  local win = result_buf and vim.fn.bufwinid(result_buf) or -1
  if win == -1 then
    local side = vim.o.columns >= min_columns_side_by_side and 'right' or 'below'
    win = vim.api.nvim_open_win(buf, false, { split = side, win = -1 })
  else
    vim.api.nvim_win_set_buf(win, buf)
  end
  result_buf = buf
  vim.api.nvim_buf_set_name(buf, ('skillpls://%s/%d'):format(name, buf))
  table.insert(keys, {
    lhs = 'q',
    label = 'close',
    run = function()
      vim.api.nvim_buf_delete(buf, { force = true })
    end,
  })
  M.decorate(win, title, keys)
  if vim.fn.mode() == 'n' then
    vim.api.nvim_set_current_win(win)
  end
end

---@param list { title: string, items: vim.quickfix.entry[] }
function M.quickfix(list)
  vim.fn.setqflist({}, ' ', list)
  vim.cmd('botright copen')
end

return M
