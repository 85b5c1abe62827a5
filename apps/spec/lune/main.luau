--!strict
-- The Lune side of `goldendiff spec`. Its argument is a JSON file that describes the job.
--
-- Nothing inside Luau can stop a loop that never yields. So the specs run in a second process,
-- which is killed when a step overruns, and started again with that step marked as timed out.

local fs = require("@lune/fs")
local process = require("@lune/process")
local serde = require("@lune/serde")
local stdio = require("@lune/stdio")
local task = require("@lune/task")

local report = require("./report")

-- Time for the worker to end a step by itself, which keeps the step's output.
local GRACE_SECONDS = 2
local POLL_SECONDS = 0.1
-- Not 1, which is what Lune gives for its own errors.
local SPECS_FAILED = 10

local job = serde.decode("json", fs.readFile(process.args[1]))
job.mark = "goldendiff worker: "

local function abort(message: string)
	stdio.ewrite(`error: {job.name}: {message}\n`)
	process.exit(2)
end

local function forEachLine(stream: any, visit: (line: string) -> ())
	local pieces = {}
	while true do
		local chunk = stream:read(65536)
		if not chunk then
			return
		end
		for index, piece in chunk:split("\n") do
			if index > 1 then
				visit(table.concat(pieces))
				table.clear(pieces)
			end
			table.insert(pieces, piece)
		end
	end
end

-- The worker's last message, or the step at which it had to be killed.
local function runWorker(): any
	local jobPath = process.args[1] .. ".worker"
	fs.writeFile(jobPath, serde.encode("json", job))
	local worker = process.create("lune", { "run", job.worker, jobPath })
	local last: any, deadline, ended = {}, math.huge, false
	task.spawn(function()
		while not ended and os.clock() < deadline do
			task.wait(POLL_SECONDS)
		end
		if not ended then
			worker:kill()
		end
	end)

	-- A pipe that nobody reads would stall the worker.
	local errors: string? = nil
	task.spawn(function()
		errors = worker.stderr:readToEnd()
	end)

	forEachLine(worker.stdout, function(line)
		if line:sub(1, #job.mark) == job.mark then
			last = serde.decode("json", line:sub(#job.mark + 1))
			deadline = os.clock() + (last.timeout or math.huge) + GRACE_SECONDS
		end
	end)
	ended = true
	if last.verdict or last.error or os.clock() >= deadline then
		return last
	end
	while not errors do
		task.wait()
	end
	return { error = `Lune ended early. {errors}` }
end

local outcome = runWorker()
while outcome.step do
	if table.find(job.stuck, outcome.step) then
		abort("a thread that a spec started never yields")
	end
	table.insert(job.stuck, outcome.step)
	outcome = runWorker()
end
if outcome.error then
	abort(outcome.error)
end

local first = outcome.verdict.results[1]
if job.format == "json" then
	stdio.write(report.json(outcome.verdict))
elseif job.eval and first and first.path == "" then
	local output, errors = report.probe(outcome.verdict)
	stdio.write(output)
	stdio.ewrite(errors)
else
	stdio.write(report.text(outcome.verdict))
end
process.exit(if outcome.verdict.ok then 0 else SPECS_FAILED)
