-- Brings a fault into a buffer without saving it, applies the fix, and prints what the editor showed.
local function session()
  vim.cmd("edit internal/store/write.go")
  local published = 0
  local client = vim.lsp.start_client({
    name = "opvet",
    cmd = { vim.env.OPVET, "lsp" },
    root_dir = vim.fn.getcwd(),
    handlers = {
      ["textDocument/publishDiagnostics"] = function(...)
        vim.lsp.diagnostic.on_publish_diagnostics(...)
        published = published + 1
      end,
    },
  })
  vim.lsp.buf_attach_client(0, client)

  local function await(count)
    local reached = vim.wait(120000, function() return published > 0 and #vim.diagnostic.get(0) == count end)
    assert(reached, "want " .. count .. " diagnostics, have " .. vim.inspect(vim.diagnostic.get(0)))
  end
  await(0)

  vim.cmd([[%s/return fmt.Errorf("recording pods: %w"/_ = "é😀"; return fmt.Errorf("recording 😀 pods: %v"/]])
  await(1)
  local shown = vim.diagnostic.get(0)[1]
  local function line() return vim.api.nvim_buf_get_lines(0, shown.lnum, shown.lnum + 1, true)[1] end
  io.stdout:write(shown.source, " ", shown.code, " at ", line():sub(shown.col + 1), "\n")

  vim.api.nvim_win_set_cursor(0, { shown.lnum + 1, shown.col })
  vim.ui.select = function(actions, _, choose) choose(actions[1]) end
  vim.lsp.buf.code_action()
  await(0)
  io.stdout:write("fixed: ", vim.trim(line()), "\n")
end

local ok, failure = pcall(session)
if not ok then
  io.stderr:write(failure, "\n")
end
vim.cmd(ok and "quitall!" or "cquit")
