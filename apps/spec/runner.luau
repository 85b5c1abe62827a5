--!strict
-- Runs specs, each with modules and globals of its own, and returns the verdict.

local collector = require("./collector")
local discovery = require("./discovery")
local executor = require("./executor")
local expect = require("./expect")
local fixtures = require("./fixtures")
local format = require("./format")
local generators = require("./generators")
local loader = require("./loader")
local steps = require("./steps")
local verdict = require("./verdict")

-- All that differs between Studio and Lune.
export type Host = loader.Host & {
	globals: { [string]: any },
	compareGolden: expect.CompareGolden?,
	watchdog: steps.Watchdog?,
	-- Reports what the engine logs, until the function that it returns is called.
	listenToLog: (((verdict.Level, string) -> ()) -> () -> ())?,
}
export type Api = {
	describe: collector.Declarer,
	it: collector.Declarer,
	beforeAll: collector.AddHook,
	afterAll: collector.AddHook,
	beforeEach: collector.AddHook,
	afterEach: collector.AddHook,
	onTestFinished: collector.AddHook,
	expect: expect.Expect,
	addMatcher: expect.AddMatcher,
	spy: typeof(fixtures.spy),
	spyOn: (owner: any, key: any, replacement: ((...any) -> ...any)?) -> (any, { fixtures.Call }),
	strictTable: typeof(fixtures.strictTable),
	gen: generators.Generators,
}
type Spec = { name: string, load: (modules: any, print: (...any) -> ()) -> ...any }

local MAX_PRINTED_SIZE = 100000

local function logger(recorder: verdict.Recorder, level: verdict.Level): (...any) -> ()
	return function(...)
		local values = table.pack(...)
		for index = 1, values.n do
			local value = values[index]
			local isPlainTable = type(value) == "table" and getmetatable(value) == nil
			values[index] = if isPlainTable
				then format.value(value, 0, MAX_PRINTED_SIZE)
				else tostring(value)
		end
		recorder.log(level, table.concat(values, " "))
	end
end

-- Counts the `{passed, failed}` or TestEZ results that a spec returned. False for anything else.
local function countReturned(recorder: verdict.Recorder, returned: any): boolean
	if type(returned) ~= "table" then
		return false
	end
	local misfit: string? = nil
	local function count(...: string): number?
		for _, key in { ... } do
			local value = rawget(returned, key)
			if type(value) == "number" and value >= 0 and value < 2 ^ 53 and value % 1 == 0 then
				return value
			elseif value ~= nil and type(value) ~= "function" then
				misfit = misfit or `the returned {key} must be a count, not {format.value(value)}`
			end
		end
		return nil
	end
	local passed, failed = count("passed", "successCount"), count("failed", "failureCount")
	-- Taken for a spec that just ran, `{ passed = false }` would be a pass.
	if misfit then
		recorder.test({ { kind = "returned", error = misfit } })
		return true
	elseif not passed and not failed then
		return false
	end
	local errors: any, messages = rawget(returned, "errors"), {}
	for _, thrown in ipairs(if type(errors) == "table" then errors :: { any } else {}) do
		table.insert(messages, format.thrown(thrown))
	end
	local failedCount = math.max(failed or 0, math.min(#messages, 1))
	table.insert(messages, 1, `{failedCount} failed`)
	local problem = if failedCount > 0
		then { kind = "returned", error = table.concat(messages, "\n") }
		else nil
	recorder.count(passed or 0, failedCount, count("skipped", "skippedCount") or 0, problem)
	return true
end

local function runSpec(host: Host, spec: Spec, recorder: verdict.Recorder, options: verdict.Options)
	local number = recorder.enterSpec(spec.name)
	-- Specs may share their names, and those of their tests.
	local function watchdog(stepId: string, timeout: number): boolean
		return host.watchdog ~= nil and host.watchdog(`{number} {stepId}`, timeout)
	end
	local step = steps.create(host.task, options.timeout, watchdog, function(message)
		recorder.fail("thread", message)
	end)
	local tests = collector.create()
	local execution = executor.create(spec.name, step, recorder, options)
	local specExpect, addMatcher = expect.create(execution.currentTally, host.compareGolden)
	local api: Api = {
		describe = tests.describe,
		it = tests.it,
		beforeAll = tests.hook("beforeAll"),
		afterAll = tests.hook("afterAll"),
		beforeEach = tests.hook("beforeEach"),
		afterEach = tests.hook("afterEach"),
		onTestFinished = execution.defer,
		expect = specExpect,
		addMatcher = addMatcher,
		spy = fixtures.spy,
		spyOn = function(owner, key, replacement)
			return fixtures.spyOn(execution.defer, owner, key, replacement)
		end,
		strictTable = fixtures.strictTable,
		gen = generators.create(host.globals),
	}
	local globals: any = setmetatable(table.clone(api), { __index = host.globals })
	globals.game, globals.task, globals.coroutine = host.game, step.task, step.coroutine
	globals.spawn, globals.delay, globals.wait = step.task.defer, step.task.delay, step.task.wait
	globals._G, globals.shared = { goldendiffSpec = api }, {}
	globals.print, globals.warn = logger(recorder, "print"), logger(recorder, "warning")

	local returned: any
	local problem = step.run("load", "load", function()
		returned = spec.load(loader.create(host, globals), globals.print)
		-- TestEZ's form. Left uncalled, its tests would count as one pass.
		if type(returned) == "function" and #tests.root.children == 0 then
			returned = (returned :: () -> any)()
		end
	end)
	tests.close()
	if problem then
		recorder.test({ problem })
		table.clear(tests.root.children)
	elseif execution.isFiltered({}) then
		if #tests.root.children == 0 then
			recorder.count(0, 0, 1)
		end
	elseif not countReturned(recorder, returned) and #tests.root.children == 0 then
		recorder.test({})
	end
	execution.run(tests.root)
	step.close()
end

local function runAll(host: Host, specs: { Spec }, options: verdict.Options): verdict.Verdict
	local recorder = verdict.create(options)
	local stopListening = host.listenToLog and host.listenToLog(recorder.log)
	for _, spec in specs do
		if not recorder.halted() then
			runSpec(host, spec, recorder, options)
		end
	end
	if stopListening then
		stopListening()
	end
	return recorder.finish()
end

local runner = {}

-- Throws only if `options.path` names nothing.
function runner.run(host: Host, options: verdict.Options): verdict.Verdict
	local specs = {}
	for index, module in discovery.find(host.game, options.path) do
		specs[index] = {
			name = module:GetFullName(),
			load = function(modules)
				return modules.require(module)
			end,
		}
	end
	return runAll(host, specs, options)
end

-- Runs `code` as a spec of its own, and logs what it returns.
function runner.evaluate(host: Host, code: string, options: verdict.Options): verdict.Verdict
	local function load(modules: any, specPrint: (...any) -> ())
		local source = if loader.compile("return " .. code, "eval") then "return " .. code else code
		local returned = table.pack(modules.runSource(source, "eval"))
		if returned.n > 0 then
			specPrint(table.unpack(returned, 1, returned.n))
		end
	end
	return runAll(host, { { name = "eval", load = load } }, options)
end

return runner
