--!strict
-- Checks one file of a suite: loads it in Studio, then tests its units and its golden.

local client = require("../spec/golden/client")
local connection = require("./connection")
local format = require("../spec/format")
local rows = require("./rows")
local studio = require("./studio")

-- What was loaded, and the errors that Studio threw or only logged.
local function load(engine: studio.Studio, path: string): ({ Instance }, { string })
	local errors = {}
	local stopListening = engine.listenToLog(function(level, message)
		if level == "error" then
			table.insert(errors, message)
		end
	end)
	local ok, result = pcall(engine.loadFile, path)
	stopListening()
	if not ok then
		table.insert(errors, 1, format.thrown(result))
	end
	return if ok then result else {}, errors
end

-- Each step takes the first child of its name.
local function exists(roots: { Instance }, names: { string }): boolean
	local found: Instance? = nil
	for _, root in roots do
		found = found or (if root.Name == names[1] then root else nil)
	end
	for index = 2, #names do
		found = found and found:FindFirstChild(names[index])
	end
	return found ~= nil
end

local function judge(row: rows.Row, problem: string)
	row.status, row.message = if problem == "" then "passed" else "failed", problem
end

local function checkLoaded(server: client.Client, entry: rows.FileRows, roots: { Instance }): number
	local ok, report, uncheckedCount = pcall(server.diffFile, entry.file.Path, roots, function()
		task.wait()
	end)
	if not ok and connection.isLost(report) then
		error(report, 0)
	end
	judge(entry.golden, format.thrown(report))

	local problems = if entry.golden.status == "failed" then { entry.golden.message } else {}
	for index, unit in entry.file.Units do
		local problem = ""
		if exists(roots, unit.Path) ~= unit.Expected then
			local cause = if unit.Expected then "is missing" else "must not exist"
			problem = `{rows.pathText(unit.Path, #unit.Path)} {cause}`
			table.insert(problems, problem)
		end
		judge(entry.units[index], problem)
	end
	judge(entry.row, table.concat(problems, "\n"))
	return if ok then uncheckedCount else 0
end

-- Fills in the file's rows, and returns how many properties went unchecked. If the server is lost,
-- it throws and leaves the rows undetermined.
local function check(engine: studio.Studio, server: client.Client, entry: rows.FileRows): number
	local roots, problem = {}, entry.file.Error
	if not problem then
		local errors
		roots, errors = load(engine, entry.file.HashedPath)
		if #errors > 0 then
			problem = "Studio could not load the file: " .. table.concat(errors, "\n")
		end
	end

	local ok, result = true, 0
	if problem then
		for _, row in rows.flatten({ entry.row }, true) do
			judge(row, problem)
		end
	else
		ok, result = pcall(checkLoaded, server, entry, roots)
	end
	for _, root in roots do
		-- The services of a place refuse to be destroyed.
		pcall(root.Destroy, root)
	end
	return if ok then result else error(result, 0)
end

return { check = check }
