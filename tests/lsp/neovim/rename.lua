local TITLE = 'Rename "recieve_all" to "receive_all" wherever it is used'

vim.cmd.edit('mail.py')
local before = lines(0)
until_flagged(0, 'recieve')
act('recieve', TITLE)
until_told('"recieve_all" should be "receive_all"')
assert(lines(0) == before, 'the name was edited, though no server renames')

vim.lsp.start({ name = 'ty', cmd = { 'ty', 'server' }, root_dir = vim.fn.getcwd() })
eventually('the second server', function() return #vim.lsp.get_clients({ bufnr = 0 }) == 2 end)
act('def', TITLE) -- From elsewhere on the line.
until_flagged(0, '')
vim.cmd('silent wall')
