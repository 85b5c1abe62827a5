--!strict
-- Gathers a run's results and log, and decides whether it passed.

local format = require("./format")

export type Options = {
	path: string?, -- Where to look for specs, such as "ReplicatedStorage.Specs".
	filter: string?,
	timeout: number?, -- Seconds for each test and hook.
	seed: number?,
	forbidOnly: boolean?,
	passWithNoTests: boolean?,
	strictWarnings: boolean?,
	expectedWarnings: { string }?,
	errorsOnly: boolean?, -- Cuts the log down to errors.
	haltOnFailure: boolean?,
}
export type Status = "passed" | "failed" | "skipped"
export type Level = "print" | "warning" | "error"
export type Problem = { kind: string, error: string }
export type Result = { file: string, path: string, status: Status, error: string? }
export type Failure = { kind: string, path: string, file: string, error: string }
export type LogEntry = { level: Level, message: string, file: string, path: string }
export type Verdict = {
	ok: boolean,
	passed: number,
	failed: number,
	skipped: number,
	total: number,
	specCount: number,
	results: { Result },
	failures: { Failure },
	log: { LogEntry },
}

local MAX_LOG_ENTRIES = 10000

local function create(options: Options)
	local verdict: Verdict = {
		ok = false,
		passed = 0,
		failed = 0,
		skipped = 0,
		total = 0,
		specCount = 0,
		results = {},
		failures = {},
		log = {},
	}
	local file, path, droppedCount = "", "", 0
	local recorder = {}

	local function append(level: Level, message: string)
		if level ~= "error" and options.errorsOnly then
			return
		elseif level ~= "error" and #verdict.log >= MAX_LOG_ENTRIES then
			droppedCount += 1
			return
		end
		local printable = format.printable(message)
		table.insert(verdict.log, { level = level, message = printable, file = file, path = path })
	end

	local function isExpected(warning: string): boolean
		for _, text in ipairs(options.expectedWarnings or {}) do
			if warning:find(text, 1, true) then
				return true
			end
		end
		return false
	end

	-- Returns the spec's number in this run.
	function recorder.enterSpec(name: string): number
		verdict.specCount += 1
		file, path = format.printable(name), ""
		return verdict.specCount
	end

	-- Whatever is recorded next belongs to this test or block.
	function recorder.enter(names: { string })
		path = format.printable(table.concat(names, " > "))
	end

	-- Fails the run without counting as a test.
	function recorder.fail(kind: string, message: string)
		local printable = format.printable(message)
		table.insert(verdict.failures, { kind = kind, path = path, file = file, error = printable })
		append("error", message)
	end

	function recorder.log(level: Level, message: string)
		append(level, message)
		if level ~= "print" and options.strictWarnings and not isExpected(message) then
			recorder.fail("warning", `unexpected {level}: {message}`)
		end
	end

	-- One row of results that stands for any number of tests.
	function recorder.count(passed: number, failed: number, skipped: number, problem: Problem?)
		verdict.passed += passed
		verdict.failed += failed
		verdict.skipped += skipped
		local result: Result = {
			file = file,
			path = path,
			status = if problem then "failed" elseif passed > 0 then "passed" else "skipped",
			error = problem and format.printable(problem.error),
		}
		table.insert(verdict.results, result)
		if problem then
			recorder.fail(problem.kind, problem.error)
		end
	end

	-- One test, which failed if there are problems. The first one gives the kind.
	function recorder.test(problems: { Problem })
		if #problems == 0 then
			recorder.count(1, 0, 0)
			return
		end
		local messages = {}
		for index, problem in problems do
			messages[index] = problem.error
		end
		recorder.count(0, 1, 0, { kind = problems[1].kind, error = table.concat(messages, "\n") })
	end

	function recorder.halted(): boolean
		return options.haltOnFailure == true and #verdict.failures > 0
	end

	function recorder.finish(): Verdict
		file, path = "", ""
		if verdict.passed + verdict.failed == 0 and not options.passWithNoTests then
			recorder.fail("empty", `no test ran in {verdict.specCount} spec(s)`)
		end
		if droppedCount > 0 then
			append("error", `{droppedCount} more log entries were left out`)
		end
		verdict.total = verdict.passed + verdict.failed + verdict.skipped
		verdict.ok = #verdict.failures == 0
		return verdict
	end

	return recorder
end

export type Recorder = typeof(create({}))

return { create = create }
