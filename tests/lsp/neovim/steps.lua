-- What a user does and sees in Neovim, for the scenarios beside this file. An error ends one with status 1.

function eventually(what, condition)
  assert(vim.wait(60000, condition, 10), 'timed out waiting for ' .. what)
end

function until_flagged(buffer, expected)
  eventually('[' .. expected .. '] to be flagged', function()
    local found = vim.tbl_filter(function(d) return d.source == 'spellbayes' end, vim.diagnostic.get(buffer))
    table.sort(found, function(a, b) return a.lnum < b.lnum or (a.lnum == b.lnum and a.col < b.col) end)
    local words = vim.tbl_map(function(d)
      return vim.api.nvim_buf_get_text(buffer, d.lnum, d.col, d.end_lnum, d.end_col, {})[1]
    end, found)
    return table.concat(words, ' ') == expected
  end)
end

function lines(buffer)
  return table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, true), '\n')
end

wanted = nil -- A part of the title that the user picks next.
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

function act(word, title)
  assert(vim.fn.search(word, 'cw') > 0)
  wanted = title
  vim.lsp.buf.code_action()
end

local told = {}
vim.notify = function(message) table.insert(told, message) end
function until_told(message)
  eventually(message, function() return vim.list_contains(told, message) end)
end

vim.cmd('filetype on')
vim.lsp.enable('spellbayes')
