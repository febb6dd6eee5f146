local LIST = '.spellbayes-words.txt'

vim.cmd.edit('notes.md')
local notes = vim.api.nvim_get_current_buf()
until_flagged(notes, 'recieve mesage zorbix quuxel')

act('recieve', 'to "receive"')
until_flagged(notes, 'mesage zorbix quuxel')
assert(lines(notes) == '😀 We receive the mesage.\nA zorbix has a quuxel.', lines(notes))

act('mesage', 'user dictionary')
until_flagged(notes, 'zorbix quuxel')

-- Review: the terms are in an unsaved buffer. Keep one, and save.
wanted = 'Review'
vim.cmd.SpellbayesDiscover()
eventually('the list to open', function() return vim.fn.expand('%:t') == LIST end)
assert(vim.bo.modified and vim.fn.filereadable(LIST) == 0, 'the list reached the disk unasked')
vim.cmd('silent global/^quuxel/delete')
vim.cmd('silent write')
vim.cmd.buffer(notes)
until_flagged(notes, 'quuxel')

-- Add all, by the source action.
local select = vim.ui.select
vim.ui.select = function(...)
  vim.ui.select = select
  select(...)
  wanted = 'Add all'
end
act('quuxel', 'Discover')
until_flagged(notes, '')

vim.cmd('silent write')
vim.cmd.SpellbayesCheck()
until_told('Typos: 1 sure, 0 doubtful')
assert(vim.bo.buftype == 'quickfix' and lines(0):find('^typo.md|1 col 4.* should be "receive"$'), lines(0))
vim.cmd('cfirst')
until_flagged(0, 'recieve')

vim.lsp.buf.hover()
eventually('the hover', function() return vim.b.lsp_floating_preview end)
local hover = lines(vim.api.nvim_win_get_buf(vim.b.lsp_floating_preview))
assert(hover:find('>99%', 1, true) and not hover:find('\\'), hover)
