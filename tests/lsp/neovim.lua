-- A user's steps in Neovim, in the workspace that test_neovim.py makes. An error ends it with status 1.

local LIST = '.spellbayes-words.txt'

local function eventually(what, condition)
  assert(vim.wait(60000, condition, 10), 'timed out waiting for ' .. what)
end

local function until_flagged(buffer, expected)
  eventually('[' .. expected .. '] to be flagged', function()
    local found = vim.diagnostic.get(buffer)
    table.sort(found, function(a, b) return a.lnum < b.lnum or (a.lnum == b.lnum and a.col < b.col) end)
    local words = vim.tbl_map(function(d)
      return vim.api.nvim_buf_get_text(buffer, d.lnum, d.col, d.end_lnum, d.end_col, {})[1]
    end, found)
    return table.concat(words, ' ') == expected
  end)
end

local function lines(buffer)
  return table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, true), '\n')
end

local wanted
local function pick(titles)
  for index, title in ipairs(titles) do
    if title:find(wanted, 1, true) then return index end
  end
  error('no choice ' .. wanted .. ' in ' .. vim.inspect(titles))
end
vim.ui.select = function(items, options, choose)
  local index = pick(vim.tbl_map(options.format_item, items))
  choose(items[index], index)
end

local function act(word, title)
  assert(vim.fn.search(word, 'cw') > 0)
  wanted = title
  vim.lsp.buf.code_action()
end

vim.cmd('filetype on')
vim.lsp.enable('spellbayes')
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
vim.cmd('silent global/quuxel/delete')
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

vim.cmd.SpellbayesCheck()
eventually('the typo of a closed file', function()
  local found = vim.diagnostic.get(vim.fn.bufadd('typo.md'))
  return #found == 1 and found[1].message == '"recieve" should be "receive"'
end)
vim.cmd.edit('typo.md')
until_flagged(0, 'recieve')
