-- Edits spec.yaml as a person would, after init.lua has set the server up, and prints what Neovim showed as JSON.
local seen = {}

local function wait_for(what, get)
  local found
  assert(vim.wait(60000, function()
    found = get()
    return found
  end, 20), "Neovim never showed " .. what)
  return found
end

local function move_to(pattern)
  assert(vim.fn.search(pattern, "we") > 0, "there is no " .. pattern)
  return vim.fn.line(".")
end

local function verdicts(first)
  return wait_for(first, function()
    local labels = vim.tbl_map(function(hint)
      return hint.inlay_hint.position.line + 1 .. " " .. hint.inlay_hint.label
    end, vim.lsp.inlay_hint.get({ bufnr = 0 }))
    return labels[1] and labels[1]:find(first, 1, true) and labels
  end)
end

vim.cmd.edit("spec.yaml")
local slip = wait_for("a diagnostic", function() return vim.diagnostic.get(0)[1] end)
seen.slip = vim.api.nvim_buf_get_text(0, slip.lnum, slip.col, slip.end_lnum, slip.end_col, {})[1]

move_to("phse")
vim.lsp.buf.code_action({ apply = true, context = { only = { "quickfix" } } })
wait_for("the fix", function() return #vim.diagnostic.get(0) == 0 end)
seen.verdicts = verdicts("fail")

move_to("phase")
vim.lsp.buf.hover()
local window = wait_for("a hover", function() return vim.b.lsp_floating_preview end)
seen.hover = table.concat(vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, true), "\n")
vim.api.nvim_win_close(window, true)

vim.cmd([[substitute/== 'Running'/!= 'Fai'/]])
move_to("Fai'")
local client = vim.lsp.get_clients({ name = "kwhen" })[1]
local buffer = vim.api.nvim_get_current_buf()
local params = vim.lsp.util.make_position_params(0, client.offset_encoding)
local item = vim.iter(client:request_sync("textDocument/completion", params, 60000, buffer).result.items):find(
  function(one) return one.label == "Failed" end
)
vim.lsp.util.apply_text_edits({ item.textEdit }, buffer, client.offset_encoding)
seen.verdictsAfter = verdicts("pass")

vim.cmd("silent write")
io.stdout:write(vim.json.encode(seen))
