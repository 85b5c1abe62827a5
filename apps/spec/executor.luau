--!strict
-- Runs a spec's tree of tests with its hooks, in Jest's order.

local collector = require("./collector")
local expect = require("./expect")
local property = require("./property")
local steps = require("./steps")
local verdict = require("./verdict")

type Node = collector.Node
type Problem = verdict.Problem
-- A test, a block or the whole spec, with what must be undone at its end.
type Scope = { cleanups: { collector.Hook }, tally: expect.Tally? }

local DEFAULT_SEED = 1

local function hasFocus(node: Node): boolean
	for _, child in node.children do
		if not child.skip and (child.only or hasFocus(child)) then
			return true
		end
	end
	return false
end

local function countingError(tally: expect.Tally): string?
	if tally.exactly and tally.exactly ~= tally.count then
		return `expected {tally.exactly} assertion(s), but {tally.count} ran`
	end
	return if tally.atLeastOne and tally.count == 0
		then "expected an assertion, but none ran"
		else nil
end

local function create(
	file: string,
	step: steps.Steps,
	recorder: verdict.Recorder,
	options: verdict.Options
)
	local executor = {}
	local specScope: Scope = { cleanups = {} }
	local scope = specScope
	local selected: { [Node]: boolean } = {}

	local function isFiltered(names: { string }): boolean
		local fullName = table.concat({ file, table.unpack(names) }, " > ")
		return options.filter ~= nil and not fullName:find(options.filter, 1, true)
	end

	-- Marks the tests that will run, and the blocks that hold one.
	local function choose(node: Node): boolean
		local focused = hasFocus(node)
		selected[node] = node.body ~= nil and not isFiltered(node.names)
		for _, child in node.children do
			if not child.skip and (not focused or child.only or hasFocus(child)) then
				selected[node] = choose(child) or selected[node]
			end
		end
		return selected[node]
	end

	local function runHook(kind: string, hook: collector.Hook, node: Node, problems: { Problem })
		local id = `{kind} {table.concat(node.names, " > ")}`
		local problem = step.run(id, "hook", hook.body, hook.timeout)
		if problem then
			table.insert(problems, { kind = problem.kind, error = `{kind}: {problem.error}` })
		end
	end

	-- Set-up stops at the first problem, and clean-up never does.
	local function runHooks(kind: string, block: Node, node: Node, problems: { Problem })
		for _, hook in block.hooks[kind] do
			if #problems == 0 or kind:sub(1, 5) == "after" then
				runHook(kind, hook, node, problems)
			end
		end
	end

	local function cleanUp(node: Node, problems: { Problem })
		while #scope.cleanups > 0 do
			runHook("onTestFinished", table.remove(scope.cleanups) :: any, node, problems)
		end
	end

	local function runBody(test: Node, tally: expect.Tally): { Problem }
		local problem = step.run(`it {table.concat(test.names, " > ")}`, "test", function()
			local body = test.body :: any
			if test.generators then
				local seed = options.seed or DEFAULT_SEED
				property.check(test.generators, seed, body, tally.softFailures)
			else
				body()
			end
		end, test.timeout)
		local problems = {}
		for index, message in tally.softFailures do
			problems[index] = { kind = "test", error = message }
		end
		table.clear(tally.softFailures)
		local miscount = countingError(tally)
		if problem or miscount then
			table.insert(problems, problem or { kind = "test", error = miscount :: string })
		end
		if not test.failing or (problem and problem.kind == "timeout") then
			return problems
		end
		return if #problems > 0 then {} else { { kind = "test", error = "it.failing passed" } }
	end

	local function runTest(test: Node, blocks: { Node })
		local outer, problems = scope, {}
		local tally: expect.Tally = { count = 0, softFailures = {} }
		scope = { cleanups = {}, tally = tally }
		for _, block in blocks do
			runHooks("beforeEach", block, test, problems)
		end
		if #problems == 0 then
			problems = runBody(test, tally)
		end
		for index = #blocks, 1, -1 do
			runHooks("afterEach", blocks[index], test, problems)
		end
		cleanUp(test, problems)
		for _, message in tally.softFailures do
			table.insert(problems, { kind = "hook", error = message })
		end
		scope = outer
		recorder.test(problems)
	end

	-- `inherited` holds the problem of an enclosing `beforeAll`, which fails every test below it.
	local function runBlock(block: Node, enclosing: { Node }, inherited: { Problem })
		local outer, blocks, setUp = scope, table.clone(enclosing), table.clone(inherited)
		local entered = selected[block] and #inherited == 0 and not recorder.halted()
		table.insert(blocks, block)
		scope = if #enclosing == 0 then specScope else { cleanups = {} }
		if entered then
			runHooks("beforeAll", block, block, setUp)
		end
		for _, child in block.children do
			recorder.enter(child.names)
			if not child.body then
				runBlock(child, blocks, setUp)
			elseif not selected[child] or recorder.halted() then
				recorder.count(0, 0, 1)
			elseif #setUp > 0 then
				recorder.test(setUp)
			else
				runTest(child, blocks)
			end
		end
		local tearDown = {}
		recorder.enter(block.names)
		if entered then
			runHooks("afterAll", block, block, tearDown)
		end
		cleanUp(block, tearDown)
		if #tearDown > 0 then
			recorder.test(tearDown)
		end
		scope = outer
	end

	function executor.currentTally(): expect.Tally?
		return scope.tally
	end

	-- Runs `body` when the current test ends; outside a test, when its block or spec does.
	function executor.defer(body: () -> (), timeout: number?)
		collector.checkBody("onTestFinished", body, timeout)
		table.insert(scope.cleanups, { body = body, timeout = timeout })
	end

	executor.isFiltered = isFiltered

	function executor.run(root: Node)
		if options.forbidOnly and hasFocus(root) then
			recorder.fail("only", "this spec has a .only, which this run forbids")
		end
		choose(root)
		runBlock(root, {}, {})
	end

	return executor
end

return { create = create }
