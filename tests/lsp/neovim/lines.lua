local function becomes(expected)
  eventually(vim.inspect(expected), function() return lines(0) == expected end)
end

vim.cmd.edit('cr.md')
until_flagged(0, 'recieve mesage')
vim.api.nvim_buf_set_text(0, 0, 4, 0, 4, { 'so\r' })
act('recieve', 'to "receive"')
becomes('One\rso\rwe receive it.\nThe mesage is here.')
until_flagged(0, 'mesage')

vim.cmd.edit('++enc=utf-8 ++bad=keep bytes.md')
vim.bo.readonly = false
until_flagged(0, 'recieve')
act('recieve', 'to "receive"')
becomes('\255\228\184 We receive it.')

vim.cmd.edit('ignored.py')
until_flagged(0, 'recieve mesage')
act('recieve', 'Ignore "recieve" in this file')
until_flagged(0, 'mesage')
act('mesage', 'Ignore "mesage" here')
becomes('# We recieve it.\n# spellbayes:ignore-next-line mesage\n# The mesage is here.\n# spellbayes:ignore recieve')
until_flagged(0, '')

vim.cmd.edit('untyped')
vim.cmd.setfiletype('text')
until_flagged(0, 'recieve')
