--!strict
-- What the window's buttons do. A command throws when it cannot go on.

local client = require("../spec/golden/client")
local connection = require("./connection")
local fileCheck = require("./file_check")
local rows = require("./rows")
local runner = require("../spec/runner")
local studio = require("./studio")
local window = require("./window")

export type Context = {
	engine: studio.Studio,
	server: client.Client,
	window: window.Window,
	isCancelled: () -> boolean,
}

local commands = {}

local function showList(context: Context): { rows.FileRows }
	local entries, roots = {}, {}
	for index, file in context.server.list() do
		entries[index] = rows.forFile(file)
		roots[index] = entries[index].row
	end
	context.window.results.setRows(roots)
	return entries
end

function commands.update(context: Context)
	context.window.say(`{#showList(context)} file(s), not run yet.`)
end

function commands.run(context: Context)
	-- Old results must not stay on show if the sync fails.
	context.window.results.setRows({})
	context.server.sync()
	local entries = showList(context)
	if #entries == 0 then
		error("the server's folder holds no model or place", 0)
	end
	local passed, failed, unchecked = 0, 0, 0
	for index, entry in entries do
		if context.isCancelled() or (failed > 0 and context.window.haltOnFailure()) then
			break
		end
		context.window.say(`Checking {index} of {#entries}: {entry.file.Path}`)
		unchecked += fileCheck.check(context.engine, context.server, entry)
		if entry.row.status == "passed" then
			passed += 1
		else
			failed += 1
			context.window.results.suggest(entry.row)
		end
	end
	context.window.say(
		`{passed} passed, {failed} failed, {#entries - passed - failed} undetermined. `
			.. `{unchecked} properties went unchecked, as a plugin cannot read them.`,
		failed > 0
	)
end

local function runSpecs(context: Context, updateGoldens: boolean)
	local host: any = context.engine.specHost()
	local compare, lost = context.server.goldenComparer(updateGoldens), nil :: any
	-- A spec would take a lost server for its own failure, and `it.failing` for a pass.
	function host.compareGolden(instance: Instance, name: string, mayWrite: boolean): string
		local ok, result = pcall(compare, instance, name, mayWrite)
		lost = lost or (connection.isLost(result) and result)
		return if ok then result else error(result, 0)
	end
	context.window.results.setRows({})
	local verdict = context.engine.withoutChanges(function()
		local controls = context.window
		return runner.run(
			host,
			{ haltOnFailure = controls.haltOnFailure(), path = controls.specPath() }
		)
	end)
	if lost then
		error(lost, 0)
	end
	context.window.results.setRows(rows.forVerdict(verdict))
	context.window.say(
		`{verdict.passed} passed, {verdict.failed} failed, {verdict.skipped} skipped `
			.. `in {verdict.specCount} spec(s).`,
		not verdict.ok
	)
end

function commands.runSpecs(context: Context)
	runSpecs(context, false)
end

function commands.writeSpecGoldens(context: Context)
	runSpecs(context, true)
end

return commands
