--!strict
-- The rows of the result table, for files and for specs.

local client = require("../spec/golden/client")
local values = require("../spec/golden/values")
local verdict = require("../spec/verdict")

export type Status = "passed" | "failed" | "undetermined" | "skipped"
export type Row = {
	label: string,
	depth: number,
	status: Status,
	message: string,
	children: { Row },
	collapsed: boolean?,
}
export type FileRows = { file: client.File, row: Row, golden: Row, units: { Row } }

local rows = {}

local function add(parent: Row?, label: string, status: Status?, message: string?): Row
	local row: Row = {
		label = label,
		depth = if parent then parent.depth + 1 else 0,
		status = status or "undetermined",
		message = message or "",
		children = {},
	}
	if parent then
		table.insert(parent.children, row)
	end
	return row
end

function rows.pathText(names: { string }, count: number): string
	local path: string? = nil
	for index = 1, count do
		path = values.childPath(path, names[index])
	end
	return path or ""
end

-- `units` has one row for each of the file's units, in their order.
function rows.forFile(file: client.File): FileRows
	local row = add(nil, file.Path, nil, file.Error)
	local golden = add(row, "golden")
	local units, byPath: { [string]: Row } = {}, {}
	for index, unit in file.Units do
		local names = unit.Path
		local label = `{if unit.Expected then "+" else "-"} {names[#names]}`
		units[index] = add(byPath[rows.pathText(names, #names - 1)] or row, label)
		byPath[rows.pathText(names, #names)] = units[index]
	end
	return { file = file, row = row, golden = golden, units = units }
end

function rows.forVerdict(result: verdict.Verdict): { Row }
	local roots, byFile: { [string]: Row } = {}, {}
	local function addToSpec(file: string, label: string, status: Status, message: string?)
		if not byFile[file] then
			byFile[file] = add(nil, if file == "" then "the run" else file, "skipped")
			table.insert(roots, byFile[file])
		end
		local spec = byFile[file]
		add(spec, if label == "" then "the whole spec" else label, status, message)
		if spec.status ~= "failed" and status ~= "skipped" then
			spec.status, spec.message = status, message or ""
		end
	end

	local shown = {}
	for _, test in result.results do
		addToSpec(test.file, test.path, test.status, test.error)
		shown[`{test.file} {test.path} {test.error}`] = true
	end
	for _, failure in result.failures do
		if not shown[`{failure.file} {failure.path} {failure.error}`] then
			addToSpec(failure.file, failure.kind, "failed", failure.error)
		end
	end
	if #result.log > 0 then
		local lines = {}
		for index, entry in result.log do
			lines[index] = `{entry.level}: {entry.message}`
		end
		table.insert(roots, add(nil, "log", nil, table.concat(lines, "\n")))
	end
	return roots
end

-- The rows in order. Those inside a collapsed one are left out, unless `all` is set.
function rows.flatten(roots: { Row }, all: boolean?): { Row }
	local visible, pending = {}, {}
	local function push(siblings: { Row })
		for index = #siblings, 1, -1 do
			table.insert(pending, siblings[index])
		end
	end
	push(roots)
	while #pending > 0 do
		local row = table.remove(pending) :: Row
		table.insert(visible, row)
		if all or not row.collapsed then
			push(row.children)
		end
	end
	return visible
end

return rows
