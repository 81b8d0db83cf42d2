-- Run by neovim_test.sh, in its repository.

local function await(what, condition)
  assert(vim.wait(120000, condition, 10), 'never saw ' .. what)
end

local function warnings(buffer)
  return vim.diagnostic.get(buffer, { severity = vim.diagnostic.severity.WARN })
end

local function session()
  local exit_code
  local client = vim.lsp.start_client({
    name = 'check-docs',
    cmd = { vim.env.CHECK_DOCS_BINARY, 'lsp' },
    root_dir = vim.fn.getcwd(),
    on_exit = function(code) exit_code = code end,
  })
  local function open(path)
    vim.cmd('hide edit ' .. path)
    vim.lsp.buf_attach_client(0, client)
    return vim.api.nvim_get_current_buf()
  end

  local page = open('README.md')
  await('the server start', function() return (vim.lsp.get_client_by_id(client) or {}).initialized end)
  local code = open('garden/pump.py')
  vim.cmd('%s/water_all_beds/water_all_plots/')
  await('a warning on the page', function() return #warnings(page) == 1 end)
  await('a warning on the code', function() return #warnings(code) == 1 end)
  local warning = warnings(page)[1]
  local line = vim.api.nvim_buf_get_lines(page, 2, 3, true)[1]
  assert(line:sub(warning.col + 1, warning.end_col) == 'water_all_beds', vim.inspect(warning))

  vim.cmd('hide buffer ' .. page)
  vim.api.nvim_win_set_cursor(0, { warning.lnum + 1, warning.col })
  vim.ui.select = function(items, _, choose) choose(items[1], 1) end
  vim.lsp.buf.code_action()
  await('the warnings clear', function() return #warnings(page) + #warnings(code) == 0 end)
  line = vim.api.nvim_buf_get_lines(page, 2, 3, true)[1]
  assert(line == '🌱 Call `water_all_plots` at dawn.', line)

  vim.lsp.stop_client(client)
  await('the server exit', function() return exit_code ~= nil end)
  assert(exit_code == 0, 'the server exited with ' .. exit_code)
end

local passed, failure = pcall(session)
io.stderr:write(passed and 'passed\n' or failure .. '\n')
vim.cmd(passed and 'qall!' or 'cquit!')
