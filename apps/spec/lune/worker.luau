--!strict
-- Runs the specs of one place, and tells main.luau of each step and of the verdict, a line each.

local fs = require("@lune/fs")
local process = require("@lune/process")
local roblox = require("@lune/roblox")
local serde = require("@lune/serde")
local stdio = require("@lune/stdio")

local client = require("../golden/client")
local fileSource = require("./file_source")
local format = require("../format")
local host = require("./host")
local linkedProperties = require("./linked_properties")
local runner = require("../runner")

local job = serde.decode("json", fs.readFile(process.args[1]))

-- The mark sets these lines apart from what code outside a spec's environment prints.
local function tell(message: any)
	stdio.write(`\n{job.mark}{serde.encode("json", message)}\n`)
end

-- The command answers as its server would: the type on the first line, then the body.
local function send(route: string, query: client.Query, body: string?): client.Response
	local arguments = { "spec-request", "--", job.suite, route, query.golden or "" }
	local result = process.exec(job.command, arguments, { stdio = { stdin = body or "" } })
	local answerType, answer = result.stdout:match("^(%u+)\n(.*)$")
	if not result.ok or not answerType or not answer then
		error(result.stderr, 0)
	end
	return { headers = { ["x-type"] = answerType }, body = answer }
end

local function run(): any
	local loaded, place = pcall(roblox.deserializePlace, fs.readFile(job.place))
	if not loaded then
		error(`Lune cannot load this file: {format.thrown(place)}`, 0)
	end
	local specHost: any = host.create(place)
	local goldens = client.create({
		send = send,
		decodeJson = function(text)
			return serde.decode("json", text)
		end,
	}, fileSource)
	local compare = goldens.goldenComparer(job.update)
	function specHost.compareGolden(instance: Instance, name: string, mayWrite: boolean): string
		linkedProperties.reconcile(instance)
		return compare(instance, name, mayWrite)
	end
	function specHost.watchdog(stepId: string, timeout: number): boolean
		local step = format.printable(stepId)
		tell({ step = step, timeout = math.min(timeout, 1e9) })
		return table.find(job.stuck, step) ~= nil
	end
	return if job.eval
		then runner.evaluate(specHost, job.eval, job.options)
		else runner.run(specHost, job.options)
end

local ok, result = pcall(run)
-- No step is running, however long the verdict takes to encode.
tell({})
tell(if ok then { verdict = result } else { error = format.printable(format.thrown(result)) })
-- Timers that specs left behind would keep Lune waiting.
process.exit(0)
