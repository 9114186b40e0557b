-- Runs LuaLS from inside Neovim, which gives it the $VIMRUNTIME that .luarc.json names.
local scratch = vim.fn.tempname()
local result = vim
  .system({ 'lua-language-server', '--check=.', '--checklevel=Hint', '--logpath=' .. scratch, '--metapath=' .. scratch })
  :wait()
io.write(result.stdout, result.stderr)
vim.cmd.cquit({ count = result.code })
