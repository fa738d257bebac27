-- All the set-up that the manual asks of a user.
vim.opt.runtimepath:append(vim.env.OD_LSP_PACKAGE .. '/nvim')
vim.lsp.enable('od_lsp')
