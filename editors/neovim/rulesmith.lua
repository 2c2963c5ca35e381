-- .rules files in Neovim 0.7 or later. Copy this file to ~/.config/nvim/plugin/, and syntax/ to ~/.config/nvim/.

-- This overrides the built-in guess that a .rules file belongs to Snort or udev.
vim.api.nvim_create_autocmd({ "BufRead", "BufNewFile" }, {
  pattern = "*.rules",
  callback = function(event)
    if not event.match:find("/udev/") then
      vim.bo.filetype = "rulesmith"
    end
  end,
})

-- One server is enough: it finds each file's pack itself.
local config = { name = "rulesmith", cmd = { "rulesmith", "lsp" }, root_dir = vim.fn.getcwd() }
local client

vim.api.nvim_create_autocmd("FileType", {
  pattern = "rulesmith",
  callback = function(event)
    vim.bo.commentstring = "# %s"
    vim.opt_local.iskeyword:append("-")
    -- CTRL-X CTRL-O and CTRL-] reach the server through these, which Neovim 0.7 doesn't set itself.
    vim.bo.omnifunc = "v:lua.vim.lsp.omnifunc"
    vim.bo.tagfunc = "v:lua.vim.lsp.tagfunc"
    vim.bo.expandtab = true
    vim.bo.shiftwidth = 2
    if vim.lsp.start then
      vim.lsp.start(config)
    else
      client = client or vim.lsp.start_client(config)
      vim.lsp.buf_attach_client(event.buf, client)
    end
  end,
})
