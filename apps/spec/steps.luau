--!strict
-- Runs one piece of a spec (its top level, a hook or a test) in a coroutine with a timeout.

local format = require("./format")
local verdict = require("./verdict")

type Function = (...any) -> ...any
export type Task = { [string]: Function }
-- Told of each step before it starts. Luau cannot interrupt a loop that never yields, so a host
-- that can stop the process runs everything again, and returns true for the step that was stuck.
export type Watchdog = (stepId: string, timeout: number) -> boolean

local DEFAULT_TIMEOUT = 5

-- `onStrayError` gets the errors of threads that outlive the step that started them.
local function create(
	task: Task,
	defaultTimeout: number?,
	watchdog: Watchdog?,
	onStrayError: (message: string) -> ()
)
	local steps = {}
	local threads: { [thread]: boolean } = setmetatable({}, { __mode = "k" }) :: any
	local running: { error: string? }? = nil
	local seen: { [string]: number } = {}

	local function stop(thread: thread)
		if coroutine.status(thread) == "suspended" then
			task.cancel(thread)
		end
	end

	-- Returns nil on success. `id` names the step within the spec, and `kind` its sort of failure.
	function steps.run(id: string, kind: string, body: Function, timeout: number?): verdict.Problem?
		local limit = timeout or defaultTimeout or DEFAULT_TIMEOUT
		local timedOut = { kind = "timeout", error = `timed out after {limit} s` }
		seen[id] = (seen[id] or 0) + 1
		if watchdog and watchdog(`{id} #{seen[id]}`, limit) then
			return timedOut
		end
		local step: { error: string? } = {}
		local finished, deadline = false, os.clock() + limit
		running = step
		local thread = task.spawn(function()
			local ok, thrown = pcall(body)
			step.error = step.error or (if ok then nil else format.thrown(thrown))
			finished = os.clock() <= deadline
		end)
		while not finished and not step.error and os.clock() <= deadline do
			task.wait()
		end
		running = nil
		stop(thread)
		if step.error then
			return { kind = kind, error = step.error }
		end
		return if finished then nil else timedOut
	end

	local function start(schedule: Function, work: any, ...: any): thread
		if type(work) ~= "function" then
			return schedule(work, ...)
		end
		local owner = running
		local thread = schedule(function(...)
			local ok, thrown = pcall(work, ...)
			if ok then
				return
			elseif owner and owner == running then
				owner.error = owner.error or format.thrown(thrown)
			else
				onStrayError(format.thrown(thrown))
			end
		end, ...)
		threads[thread] = true
		return thread
	end

	-- The `task` library for the spec: an error in a thread that it starts is a failure.
	steps.task = setmetatable({
		spawn = function(...: any): thread
			return start(task.spawn, ...)
		end,
		defer = function(...: any): thread
			return start(task.defer, ...)
		end,
		delay = function(seconds: number?, ...: any): thread
			return start(function(...)
				return task.delay(seconds, ...)
			end, ...)
		end,
	}, { __index = task })

	-- Ends the threads that the spec left behind.
	function steps.close()
		task.wait()
		for thread in threads do
			stop(thread)
		end
	end

	return steps
end

export type Steps = typeof(create({}, nil, nil, print))

return { create = create }
