-- An artist's minute in Neovim, on the material that is open. It quits with 0 if all went well.
local folder = vim.fn.expand("%:p:h")
local material = vim.api.nvim_get_current_buf()

local function await(what, condition)
  assert(vim.wait(30000, condition, 10), "waited in vain for " .. what .. ": " .. vim.inspect(vim.diagnostic.get()))
end

local function await_count(what, count)
  await(what, function() return #vim.diagnostic.get(material) == count end)
end

local exit_code
local client = vim.lsp.get_client_by_id(vim.lsp.start_client({
  cmd = { vim.env.MATC, "lsp" },
  root_dir = folder,
  flags = { debounce_text_changes = 0 },
  on_exit = function(code) exit_code = code end,
}))
vim.lsp.buf_attach_client(material, client.id)
await("the server", function() return client.initialized end)

local function ask(method, params)
  local reply = assert(client.request_sync(method, params, 30000, material))
  return assert(reply.result, vim.inspect(reply))
end

local function at(line, column)
  vim.api.nvim_win_set_cursor(0, { line, column })
  return vim.lsp.util.make_position_params()
end

-- A misspelt parent, after characters that are one and two UTF-16 units long, and its fix.
vim.api.nvim_buf_set_lines(material, -1, -1, true, { "material 水😀 : lump", "{", "}" })
await_count("the error", 1)
local diagnostic = vim.diagnostic.get(material)[1]
assert(diagnostic.lnum == 15 and diagnostic.col == #"material 水😀 : ", vim.inspect(diagnostic))
at(16, 0)
local range = vim.lsp.util.make_range_params()
range.context = { diagnostics = {} }
vim.lsp.util.apply_workspace_edit(ask("textDocument/codeAction", range)[1].edit, "utf-16")
await_count("the error to go", 0)

-- Completion of a uniform that the inherited shader declares.
vim.api.nvim_buf_set_lines(material, 17, 17, true, { "u_gl" })
local items = vim.tbl_filter(function(item) return item.label == "u_glow" end, ask("textDocument/completion", at(18, 3)))
assert(#items == 1 and items[1].detail == "float", vim.inspect(items))
vim.lsp.util.apply_text_edits({ items[1].textEdit }, material, "utf-16")
vim.cmd("normal! A3")
vim.lsp.util.apply_text_edits(ask("textDocument/formatting", vim.lsp.util.make_formatting_params()), material, "utf-16")
await_count("a clean file", 0)
vim.cmd("write")

-- From the uniform to its line of GLSL.
vim.lsp.util.jump_to_location(ask("textDocument/definition", at(18, 6)), "utf-16")
assert(vim.fn.expand("%:p") == folder .. "/fx/lamp.frag", vim.fn.expand("%:p"))
assert(vim.api.nvim_get_current_line() == "uniform float u_glow;")

-- The shader is saved with another type, then matc.yaml with that rule switched off.
vim.api.nvim_buf_set_lines(0, 1, 2, true, { "uniform vec4 u_glow;" })
vim.cmd("write")
await_count("both values to be refused", 2)
vim.fn.writefile({ "rules:", "  uniform-type: off" }, folder .. "/matc.yaml", "a")
await_count("the rule to go quiet", 0)

client.stop()
await("the server to end", function() return exit_code ~= nil end)
assert(exit_code == 0)
vim.cmd("qall!")
