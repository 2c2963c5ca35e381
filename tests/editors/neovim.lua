-- Drives the server through Neovim's own client, set up by editors/neovim/rulesmith.lua.
-- Every edit that the server proposes is applied by Neovim, so its positions are checked by a stranger.

local function same(actual, expected)
  assert(vim.deep_equal(actual, expected), ("expected %s, got %s"):format(vim.inspect(expected), vim.inspect(actual)))
end

local function eventually(what, holds)
  assert(vim.wait(60000, holds, 10), "never saw " .. what)
end

local function lines(buffer)
  return vim.api.nvim_buf_get_lines(buffer, 0, -1, true)
end

local function ask(method, extra)
  local params = vim.tbl_extend("force", vim.lsp.util.make_position_params(0, "utf-16"), extra or {})
  local _, answer = next(assert(vim.lsp.buf_request_sync(0, "textDocument/" .. method, params, 60000)))
  same(answer.error or answer.err, nil)
  return answer.result
end

local function put_cursor_on(text)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search("\\V" .. text, "ce") > 0, text)
end

local function errors(buffer)
  return vim.diagnostic.get(buffer, { severity = vim.diagnostic.severity.ERROR })
end

local function colour_at(line, column)
  return vim.fn.synIDattr(vim.fn.synID(line, column, true), "name")
end

local function check_colours()
  local line = [[<a(p)> ::= k => each(q in parts by q.n: "<(if q.n > 1 then \"x\" else 2).upper> left") @ 5% # why]]
  vim.api.nvim_buf_set_lines(0, 0, -1, true, { line })
  vim.bo.syntax = "rulesmith"
  local colours = { ["=>"] = "Operator", each = "Keyword", by = "Keyword", ["then"] = "Keyword", x = "Label" }
  colours = vim.tbl_extend("error", colours, { upper = "Reference", left = "String", ["5%"] = "Number", why = "Comment" })
  for piece, colour in pairs(colours) do
    same({ piece, colour_at(1, line:find(piece, 1, true)) }, { piece, "rulesmith" .. colour })
  end
  vim.cmd("enew!")
end

local function run()
  check_colours()
  local folder = vim.fn.tempname() .. " é"
  vim.fn.mkdir(folder .. "/words", "p")
  vim.fn.writefile({ "[packs]", 'inn = ["sign.rules", "words"]' }, folder .. "/rulesmith.toml")
  vim.fn.writefile({ "start <sign>", '<sign> ::= "🐉 The <baest>"' }, folder .. "/sign.rules")
  vim.fn.writefile({ "# On the board.", '<beast>::="Boar"@3|"Hart"' }, folder .. "/words/beasts.rules")

  vim.cmd("edit " .. vim.fn.fnameescape(folder .. "/sign.rules"))
  local sign = vim.api.nvim_get_current_buf()
  same(vim.bo.filetype, "rulesmith")
  same(colour_at(2, 2), "rulesmithReference")
  -- Plugin managers load the syntax again, which forgets whatever doesn't come from a syntax/ file.
  vim.cmd("syntax off | syntax on")
  same(colour_at(2, 2), "rulesmithReference")

  eventually("the misspelt name", function() return #errors(sign) == 1 end)
  local problem = errors(sign)[1]
  same(lines(sign)[problem.lnum + 1]:sub(problem.col + 1, problem.end_col), "baest")

  put_cursor_on("baes")
  local here = vim.lsp.util.make_range_params(0, "utf-16").range
  local fixes = ask("codeAction", { range = here, context = { diagnostics = {} } })
  vim.lsp.util.apply_workspace_edit(fixes[1].edit, "utf-16")
  same(lines(sign)[2], '<sign> ::= "🐉 The <beast>"')
  eventually("the error go", function() return #errors(sign) == 0 end)

  put_cursor_on("beas")
  local hover = ask("hover").contents.value
  assert(hover:find("On the board.", 1, true) and hover:find("75.0%", 1, true), hover)
  assert(vim.tbl_contains(vim.tbl_map(function(item) return item.label end, ask("completion").items), "beast"))
  same(#ask("references", { context = { includeDeclaration = true } }), 2)

  vim.cmd("normal \29") -- CTRL-]
  same({ vim.fn.expand("%:t"), vim.fn.line(".") }, { "beasts.rules", 2 })
  vim.cmd("pop")
  same(vim.bo.omnifunc, "v:lua.vim.lsp.omnifunc")

  vim.lsp.util.apply_workspace_edit(ask("rename", { newName = "créature" }), "utf-16")
  same(lines(sign)[2], '<sign> ::= "🐉 The <créature>"')

  put_cursor_on("créa")
  -- Neovim holds back another buffer's changes for a moment.
  eventually("the new name declared", function() return #ask("definition") == 1 end)
  vim.lsp.buf.definition()
  eventually("the other file", function() return vim.api.nvim_get_current_buf() ~= sign end)
  same({ vim.fn.expand("%:t"), vim.api.nvim_win_get_cursor(0) }, { "beasts.rules", { 2, 1 } })
  same(ask("documentSymbol")[1].name, "<créature>")

  vim.lsp.util.apply_text_edits(ask("formatting", { options = { tabSize = 2, insertSpaces = true } }), vim.fn.bufnr(), "utf-16")
  same(lines(0), { "# On the board.", "<créature> ::=", '  | "Boar" @ 3', '  | "Hart"' })
  local all = { start = { line = 0, character = 0 }, ["end"] = { line = 4, character = 0 } }
  same(vim.tbl_map(function(hint) return hint.label end, ask("inlayHint", { range = all })), { "75.0%", "25.0%" })

  vim.api.nvim_buf_set_lines(0, 1, -1, true, {})
  eventually("an unsaved edit break the other file", function() return #errors(sign) == 1 end)
end

local passed, failure = xpcall(run, debug.traceback)
io.stdout:write(passed and "neovim: ok\n" or failure .. "\n")
vim.cmd(passed and "qall!" or "cquit!")
