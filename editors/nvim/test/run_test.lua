local editor = require('editor')

local T = {}

local function run_plan()
  editor.configure({ allowedTools = { 'shell', 'write' } })
  editor.edit('plan.jsonl')
  vim.cmd('%Skillpls run')
  editor.contains(editor.await_window('approval'), 'echo yes > allowed.txt')
end

T['a run with one approval given and one refused'] = function()
  run_plan()
  editor.equal(false, editor.exists('allowed.txt'))
  editor.press('gA')
  editor.contains(editor.await_window('approval'), '+never written')
  editor.press('q')
  editor.contains(editor.await_window('report'), 'refused')
  editor.equal({ 'yes' }, vim.fn.readfile('allowed.txt'))
  editor.equal(false, editor.exists('refused.txt'))
end

T['closing the approval refuses'] = function()
  run_plan()
  vim.cmd.close()
  editor.await_window('report')
  editor.equal(false, editor.exists('allowed.txt'))
end

T['cancel closes a waiting approval, and the report still comes'] = function()
  run_plan()
  vim.cmd('Skillpls cancel')
  editor.await_window('report')
  editor.equal(-1, vim.fn.bufnr('skillpls://approval'))
  editor.equal(false, editor.exists('allowed.txt'))
end

T['a running step shows progress and can be cancelled'] = function()
  local progress = {}
  local listener = vim.api.nvim_create_autocmd('LspProgress', {
    callback = function(event)
      table.insert(progress, event.data.params.value.message)
    end,
  })
  editor.configure({ allowedTools = { 'shell' } })
  vim.cmd([[Skillpls run {"tool": "shell", "args": {"command": "touch started; sleep 600"}}]])
  editor.await_window('approval')
  editor.press('gA')
  editor.await('the command to start', function()
    return editor.exists('started')
  end)
  vim.cmd('Skillpls cancel')
  editor.contains(editor.await_window('report'):lower(), 'cancel')
  vim.api.nvim_del_autocmd(listener)
  editor.contains(table.concat(progress, '\n'), 'shell')
end

T['an edit keeps unsaved text, and later steps see it'] = function()
  editor.configure({ allowedTools = { 'edit', 'shell' } })
  editor.edit('src/tax.py')
  editor.press('ggO# unsaved<Esc>')
  vim.cmd.Skillpls(
    'run',
    vim.json.encode({
      { tool = 'edit', args = { path = 'src/tax.py', old = '0.19', new = '0.21' } },
      { tool = 'shell', args = { command = 'cp src/tax.py seen.txt' } },
    })
  )
  for _ = 1, 2 do
    editor.await_window('approval')
    editor.press('gA')
  end
  editor.await_window('report')
  local edited = editor.text(vim.fn.bufnr('src/tax.py'))
  editor.contains(edited, '# unsaved\ndef tax_rate')
  editor.contains(edited, '0.21')
  editor.equal(edited, table.concat(vim.fn.readfile('seen.txt'), '\n'))
end

T['a run with no model says how to set one up'] = function()
  vim.cmd('Skillpls run write the notes')
  editor.contains(editor.await_notice(), 'model')
end

T['the code lens tries the skill'] = function()
  editor.open_skill()
  editor.await('the code lens', function()
    local marks = vim.api.nvim_buf_get_extmarks(0, -1, 0, -1, { details = true })
    vim.cmd.redraw()
    return vim.inspect(marks):find('Try this skill', 1, true)
  end)
  editor.pick('Try this skill')
  editor.answer('{"tool": "read", "args": {"path": "references/style.md"}}')
  editor.press('gg')
  vim.lsp.codelens.run()
  editor.contains(editor.await_window('report'), 'Put breaking changes first')
end

return T
