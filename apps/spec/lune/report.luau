--!strict
-- A verdict as `goldendiff spec` prints it.

local serde = require("@lune/serde")

local verdict = require("../verdict")

local report = {}

local function location(entry: { file: string, path: string }): string
	return if entry.path == "" then entry.file else `{entry.file} > {entry.path}`
end

local function indent(text: string): string
	return "  " .. text:gsub("\n", "\n  ")
end

-- Lune cannot tell an empty list from an empty object, so the outer level is written here.
function report.json(result: verdict.Verdict): string
	local members = {}
	for _, key in { "ok", "passed", "failed", "skipped", "total", "specCount" } do
		table.insert(members, `"{key}": {(result :: any)[key]}`)
	end
	for _, key in { "results", "failures", "log" } do
		local items = {}
		for index, item in (result :: any)[key] do
			items[index] = "\n  " .. serde.encode("json", item)
		end
		table.insert(members, `"{key}": [{table.concat(items, ",")}]`)
	end
	return "{" .. table.concat(members, ", ") .. "}\n"
end

function report.text(result: verdict.Verdict): string
	local lines, failed = {}, {}
	for _, failure in result.failures do
		failed[failure.error] = true
	end
	for _, entry in result.log do
		if not (entry.level == "error" and failed[entry.message]) then
			table.insert(lines, `{entry.level} {location(entry)}: {entry.message}`)
		end
	end
	for _, failure in result.failures do
		local title = if failure.file == "" then "the run" else location(failure)
		table.insert(lines, `FAIL {title}\n{indent(failure.error)}\n`)
	end
	local counts = `{result.passed} passed, {result.failed} failed, {result.skipped} skipped`
	local outcome = if result.ok then "ok" else "FAILED"
	table.insert(lines, `{outcome}: {counts} in {result.specCount} spec(s)\n`)
	return table.concat(lines, "\n")
end

-- What a probe printed, and its errors.
function report.probe(result: verdict.Verdict): (string, string)
	local output, errors = {}, {}
	for _, entry in result.log do
		local prefix = if entry.level == "print" then "" else entry.level .. ": "
		table.insert(if prefix == "" then output else errors, `{prefix}{entry.message}\n`)
	end
	return table.concat(output), table.concat(errors)
end

return report
