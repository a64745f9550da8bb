-- Edits a fragment with Neovim's own commands, and looks at what a user would see.

local function wait(what, condition)
  assert(vim.wait(60000, condition, 10), 'timed out: ' .. what)
  print('ok: ' .. what)
end

local function text(buffer)
  return table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, true), '\n')
end

local function holds(buffer, part)
  return text(buffer):find(part, 1, true) ~= nil
end

local function go_to(pattern)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search(pattern, 'c') > 0, pattern)
end

vim.cmd.edit(vim.fn.fnameescape(arg[1]))
local fragment = vim.api.nvim_get_current_buf()
local original = text(fragment)
wait('the server starts', function()
  return #vim.lsp.get_clients({ bufnr = fragment, name = 'tdr' }) == 1
end)

vim.cmd([[%s/Shop_Op<"close"/Shop_Opp<"close"/]])
go_to('Shop_Opp')
wait('a typo is the only diagnostic, at its place', function()
  local found = vim.diagnostic.get(fragment)
  return #found == 1
    and found[1].message:find('`Shop_Opp` is not defined', 1, true) ~= nil
    and found[1].lnum == vim.fn.line('.') - 1
    and found[1].col == vim.fn.col('.') - 1
end)
vim.lsp.buf.code_action({ apply = true })
wait('its fix mends it', function()
  return text(fragment) == original and #vim.diagnostic.get(fragment) == 0
end)

go_to('Shop_Op<"close"')
vim.lsp.buf.definition()
wait('the definition is in a sibling', function()
  return vim.fn.expand('%:t') == 'ShopBase.td' and vim.fn.expand('<cword>') == 'Shop_Op'
end)
local base = vim.api.nvim_get_current_buf()
vim.api.nvim_set_current_buf(fragment)

go_to('Shop_Op<"count"')
vim.lsp.buf.hover()
wait('the hover has the comment', function()
  local window = vim.b[fragment].lsp_floating_preview
  return window ~= nil and holds(vim.api.nvim_win_get_buf(window), 'An op of the corner shop.')
end)
vim.cmd.fclose()

-- Neovim's omni-completion is asynchronous, so the keys wait inside insert mode.
function _G.await_menu()
  wait('completion offers a trait', function()
    return vim.fn.pumvisible() == 1 or holds(fragment, 'Commutative')
  end)
end
vim.o.completeopt = 'menuone'
go_to('Pure]')
vim.api.nvim_feedkeys(vim.keycode('ea, Commuta<C-x><C-o><Cmd>lua await_menu()<CR><C-y><Esc>'), 'x', false)
assert(holds(fragment, '[Pure, Commutative]'), text(fragment))

local said = ''
vim.notify = function(message)
  said = said .. message
end

function _G.await_class()
  wait('completion offers a class that is not included', function()
    return vim.fn.pumvisible() == 1
  end)
end
assert(not holds(fragment, 'include'), text(fragment))
vim.lsp.completion.enable(true, vim.lsp.get_clients({ name = 'tdr' })[1].id, fragment)
vim.api.nvim_feedkeys(
  vim.keycode('Godef Shop_Tidy : PassBa<C-x><C-o><Cmd>lua await_class()<CR><C-y><lt>"tidy", "Base">;<Esc>'),
  'x',
  false
)
wait('accepting it adds the include', function()
  return vim.startswith(text(fragment), 'include "mlir/Pass/PassBase.td"\n')
    and holds(fragment, 'def Shop_Tidy : PassBase<"tidy", "Base">;')
end)

go_to('type($\\zsshelf')
vim.lsp.buf.rename('top_rack')
wait('a rename of a $name reaches the dag and the format', function()
  return holds(fragment, '(ins AnyTensor:$top_rack)') and holds(fragment, '"$top_rack attr-dict `:` type($top_rack)"')
end)
assert(holds(fragment, 'on a shelf'), text(fragment))
wait('it names the accessors, and leaves no diagnostic', function()
  local shown = said .. vim.fn.execute('messages')
  return shown:find('`getShelf` to `getTopRack`', 1, true) ~= nil and #vim.diagnostic.get(fragment) == 0
end)

go_to('Shop_Op<"close"')
vim.lsp.buf.rename('Stock_Op')
wait('a rename reaches both files', function()
  return holds(base, 'class Stock_Op<') and holds(fragment, '*/ Shop_CloseOp : Stock_Op<"close">')
end)
assert(not holds(fragment, 'Shop_Op<'), text(fragment))

local function bytes_of(path)
  local file = assert(io.open(path, 'rb'))
  local bytes = file:read('*a')
  file:close()
  return bytes
end

local function rename(old, new)
  -- Neovim holds a buffer's changes back for a while, unless a request is about that buffer.
  for buffer in pairs(vim.lsp.get_clients({ name = 'tdr' })[1].attached_buffers) do
    local about = { textDocument = vim.lsp.util.make_text_document_params(buffer) }
    vim.lsp.buf_request_sync(buffer, 'textDocument/foldingRange', about, 60000)
  end
  vim.api.nvim_set_current_buf(fragment)
  go_to(old .. '<"close"')
  vim.lsp.buf.rename(new)
end

-- Another root uses the class after an é, in a file that is not open.
local line = 'include "Shop.td" def X : Stock_Op<"\195\169">; def Y : Stock_Op<"y">;\n'
for _, case in ipairs({
  { 'Latin1.td', (line:gsub('\195\169', '\233')) },
  { 'Wide.td', '\255\254' .. line:gsub('\195\169', '\233'):gsub('.', '%0\0') },
  { 'Marked.td', '\239\187\191' .. line },
}) do
  local path = vim.fs.joinpath(vim.fs.dirname(vim.api.nvim_buf_get_name(fragment)), case[1])
  local file = assert(io.open(path, 'wb'))
  file:write(case[2])
  file:close()
  rename('Stock_Op', 'Store_Op')
  wait('a rename is refused, and names ' .. case[1], function()
    return said:find(case[1], 1, true) ~= nil
  end)
  assert(holds(fragment, 'Stock_Op<'), text(fragment))

  vim.cmd.edit(vim.fn.fnameescape(path))
  local other = vim.api.nvim_get_current_buf()
  wait('it is opened', function()
    return #vim.lsp.get_clients({ bufnr = other, name = 'tdr' }) == 1
  end)
  rename('Stock_Op', 'Store_Op')
  wait('then the rename reaches it', function()
    return holds(other, 'Store_Op<"\195\169">; def Y : Store_Op<"y">;')
  end)
  rename('Store_Op', 'Stock_Op')
  wait('and back', function()
    return not holds(other, 'Store_Op')
  end)
  vim.api.nvim_buf_call(other, function()
    vim.cmd('silent write')
  end)
  assert(bytes_of(path) == case[2], bytes_of(path))
end

local tidy = text(fragment)
vim.cmd([[%s/^  let results = /let results=/]])
assert(text(fragment) ~= tidy)
vim.lsp.buf.format({ timeout_ms = 60000 })
assert(text(fragment) == tidy, text(fragment))
print('ok: formatting restores the layout')
