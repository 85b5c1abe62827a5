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

-- Under Lune, one `task.wait` may return before the threads that were deferred have run.
local function awaitDeferred(task: Task)
	local last = task.defer(function() end)
	repeat
		task.wait()
	until coroutine.status(last) == "dead"
end

-- `onStrayError` gets the errors of threads that outlive the step that started them.
local function create(
	task: Task,
	defaultTimeout: number?,
	watchdog: Watchdog,
	onStrayError: (message: string) -> ()
)
	local steps = {}
	-- Those that the scheduler has taken on.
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
		if watchdog(`{id} #{seen[id]}`, limit) then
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

	-- Reports the errors of `work` that nobody could catch, since the scheduler resumed it.
	local function guard(work: Function, isScheduled: boolean): Function
		local owner = running
		local function finish(ok: boolean, ...: any): ...any
			if ok then
				return ...
			elseif not isScheduled and not threads[coroutine.running()] then
				error((...), 0)
			elseif owner and owner == running then
				owner.error = owner.error or format.thrown((...))
			else
				onStrayError(format.thrown((...)))
			end
			return
		end
		return function(...)
			return finish(pcall(work, ...))
		end
	end

	local function start(schedule: Function, work: any, ...: any): thread
		if type(work) == "thread" then
			threads[work] = true
		end
		local thread = schedule(if type(work) == "function" then guard(work, true) else work, ...)
		threads[thread] = true
		return thread
	end

	steps.coroutine = setmetatable({
		create = function(work: Function): thread
			return coroutine.create(guard(work, false))
		end,
		wrap = function(work: Function): Function
			return coroutine.wrap(guard(work, false))
		end,
	}, { __index = coroutine })

	-- The `task` library for the spec: an error in a thread that it schedules is a failure.
	steps.task = setmetatable({
		wait = function(seconds: number?): number
			threads[coroutine.running()] = true
			return task.wait(seconds)
		end,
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

	-- Ends the threads that the spec left behind, once the deferred ones have had their turn.
	function steps.close()
		awaitDeferred(task)
		for thread in threads do
			stop(thread)
		end
	end

	return steps
end

export type Steps = typeof(create({}, nil, nil :: any, print))

return { create = create, awaitDeferred = awaitDeferred }
