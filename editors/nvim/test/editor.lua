--- What the tests do to Neovim, and what they look at.
local M = {}

local patience_ms = 60000

M.plugin = vim.fs.dirname(vim.fs.dirname(vim.fs.abspath(arg[0])))
M.skill = 'skills/release-notes/'

---@type string[] What vim.notify has shown during this test.
M.notified = {}
--- What the command area has shown during this test.
M.echoed = ''

--- Waits until `probe` returns something, and returns that.
---@generic T
---@param what string
---@param probe fun(): T?
---@return T
function M.await(what, probe)
  local value
  vim.wait(patience_ms, function()
    value = probe()
    return value and true or false
  end, 10)
  return value or error('timed out waiting for ' .. what, 2)
end

---@param expected any
---@param actual any
function M.equal(expected, actual)
  assert(vim.deep_equal(expected, actual), ('expected %s, got %s'):format(vim.inspect(expected), vim.inspect(actual)))
end

---@param text string
---@param part string
function M.contains(text, part)
  assert(text:find(part, 1, true), ('%q is not in:\n%s'):format(part, text))
end

---@param settings skillpls.Settings
function M.configure(settings)
  vim.lsp.config.skillpls = { settings = { skillpls = settings } }
end

--- Stops the server, closes everything, and moves to a new copy of the test workspace.
function M.reset()
  require('skillpls.request').cancel()
  local clients = vim.lsp.get_clients({ _uninitialized = true })
  for _, client in ipairs(clients) do
    client:stop()
    M.await('the server to exit', function()
      return vim.lsp.get_client_by_id(client.id) == nil
    end)
  end
  vim.cmd('silent! only! | silent! %bwipeout!')
  vim.lsp.config.skillpls = {}

  local workspace = vim.fn.tempname() .. ' spaced é'
  M.equal(0, vim.system({ 'cp', '-R', M.plugin .. '/../testdata/workspace', workspace }):wait().code)
  vim.fn.mkdir(workspace .. '/.git')
  vim.fn.chdir(workspace)

  M.notified, M.echoed = {}, ''
  vim.api.nvim_echo = function(chunks) ---@diagnostic disable-line: duplicate-set-field
    M.echoed = M.echoed .. chunks[1][1] .. '\n'
  end
  vim.notify = function(message) ---@diagnostic disable-line: duplicate-set-field
    table.insert(M.notified, message)
  end
end

---@param path string
function M.edit(path)
  vim.cmd('silent edit ' .. vim.fn.fnameescape(path))
end

---@param keys string
function M.press(keys)
  vim.api.nvim_feedkeys(vim.keycode(keys), 'mtx', false)
end

--- Puts the cursor on the first place where the current buffer has `text`.
---@param text string
function M.point(text)
  assert(vim.fn.search('\\V\\C' .. text, 'cw') > 0, text .. ' is not in the buffer')
end

---@param buf? integer
---@return string
function M.text(buf)
  return table.concat(vim.api.nvim_buf_get_lines(buf or 0, 0, -1, true), '\n')
end

---@param path string
---@return boolean
function M.exists(path)
  return vim.uv.fs_stat(path) ~= nil
end

--- Returns the text that each of a rule's diagnostics underlines in the current buffer.
---@param rule string
---@return string[]
function M.underlined(rule)
  local marked = {}
  for _, found in ipairs(vim.diagnostic.get(0)) do
    if found.source == 'skillpls' and found.code == rule then
      vim.list_extend(marked, vim.api.nvim_buf_get_text(0, found.lnum, found.col, found.end_lnum, found.end_col, {}))
    end
  end
  table.sort(marked)
  return marked
end

---@param rule string
---@param expected string[]
function M.await_underlined(rule, expected)
  M.await(rule .. ' on ' .. vim.inspect(expected), function()
    return vim.deep_equal(expected, M.underlined(rule))
  end)
end

--- Opens the test skill, and waits until the server has checked it.
function M.open_skill()
  M.edit(M.skill .. 'SKILL.md')
  M.await_underlined('missing-file', { 'references/checklist.md' })
end

--- Waits until the current window is one of the plugin's, and returns its text.
---@param kind 'context'|'report'|'skill'|'approval'
---@return string
function M.await_window(kind)
  M.await('the ' .. kind .. ' window', function()
    return vim.startswith(vim.api.nvim_buf_get_name(0), 'skillpls://' .. kind)
  end)
  return M.text()
end

---@return string
function M.await_notice()
  return M.await('a notice', function()
    return M.notified[1]
  end)
end

--- Types `answer` at the next vim.ui.input.
---@param answer string?
function M.answer(answer)
  vim.ui.input = function(_, on_confirm) ---@diagnostic disable-line: duplicate-set-field
    on_confirm(answer)
  end
end

--- Picks the first item whose label matches `pattern` at the next vim.ui.select.
---@param pattern string
function M.pick(pattern)
  vim.ui.select = function(items, options, on_choice) ---@diagnostic disable-line: duplicate-set-field
    local labels = vim.tbl_map(options.format_item, items)
    for i, label in ipairs(labels) do
      if label:find(pattern) then
        return on_choice(items[i], i)
      end
    end
    vim.notify(('nothing like %q in %s'):format(pattern, vim.inspect(labels)))
  end
end

return M
