--!strict
-- Runs the kit's own specs: `lune run apps/spec/tests/run.luau` from the repository's root.

local fs = require("@lune/fs")
local process = require("@lune/process")
local roblox = require("@lune/roblox")
local stdio = require("@lune/stdio")

local host = require("../lune/host")
local report = require("../lune/report")
local runner = require("../runner")

local FOLDER = "apps/spec/tests/"

-- Keys are paths such as "ServerScriptService/Tests/Door"; folders are made on the way.
local function placeOf(sources: { [string]: string }): any
	local place = roblox.Instance.new("DataModel")
	for path, source in sources do
		local names = path:split("/")
		local parent = place:GetService(names[1])
		for index = 2, #names do
			local child = parent:FindFirstChild(names[index])
				or roblox.Instance.new(if index == #names then "ModuleScript" else "Folder")
			child.Name, child.Parent = names[index], parent
			parent = child
		end
		parent.Source = source
	end
	return place
end

local sources = {}
for _, name in fs.readDir(FOLDER) do
	if name:match("%.spec%.luau$") then
		sources["ServerScriptService/Tests/" .. name] = fs.readFile(FOLDER .. name)
	end
end

local outer = host.create(placeOf(sources))
-- Runs one spec's source, a table of sources or a place in a run of its own.
function outer.globals.runSpecs(specs: any, options: any, hostFields: any): any
	local inner: any = host.create(
		if typeof(specs) == "Instance"
			then specs
			else placeOf(
				if type(specs) == "string" then { ["Workspace/spec"] = specs } else specs
			)
	)
	for key, value in hostFields or {} do
		inner[key] = value
	end
	return runner.run(inner, options or {})
end
outer.globals.placeOf = placeOf

local verdict = runner.run(outer, { forbidOnly = true, strictWarnings = true, timeout = 30 })
stdio.write(report.text(verdict))
process.exit(if verdict.ok then 0 else 1)
