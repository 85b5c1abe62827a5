--!strict
-- `expect` and `addMatcher`, made anew for each spec.

local builtIn = require("./matchers")
local format = require("./format")

-- What the running test has asserted.
export type Tally = {
	count: number,
	softFailures: { string },
	exactly: number?,
	atLeastOne: boolean?,
}
-- Returns the diff against the named golden, empty when equal. Throws if it cannot compare.
export type CompareGolden = (instance: Instance, name: string, mayWrite: boolean) -> string
export type Expectation = { never: Expectation, [string]: (...any) -> () }
export type Expect = typeof(setmetatable(
	{} :: {
		soft: (actual: any) -> Expectation,
		assertions: (count: number) -> (),
		hasAssertions: () -> (),
	},
	{} :: { __call: (self: any, actual: any) -> Expectation }
))
export type AddMatcher = (name: string, matcher: builtIn.Matcher) -> ()

local USAGE = "Write expect(x).toBe(y), or expect(x).never.toBe(y)."

local function goldenMatcher(compare: CompareGolden?, negated: boolean): builtIn.Matcher
	return function(actual, name)
		if typeof(actual) ~= "Instance" or type(name) ~= "string" then
			error("needs an Instance and the name of its golden", 0)
		end
		local compareGolden = compare or error("needs the Studio plugin or `goldendiff spec`", 0)
		local report = compareGolden(actual, name, not negated)
		return report == "",
			`to match the golden {format.value(name)}`,
			if report == "" then nil else report:gsub("\n$", "")
	end
end

-- `currentTally` returns nil outside a test, where a soft failure throws like any other.
local function create(currentTally: () -> Tally?, compare: CompareGolden?): (Expect, AddMatcher)
	local matchers = table.clone(builtIn)

	local function expectation(actual: any, soft: boolean, negated: boolean): Expectation
		local function index(self: any, name: string): any
			if name == "never" then
				return expectation(actual, soft, not negated)
			end
			local matcher = if name == "toMatchGolden"
				then goldenMatcher(compare, negated)
				else matchers[name] or error(
					`{format.value(name)} is not a matcher. {USAGE}`,
					2
				)
			return function(...: any)
				local tally = currentTally()
				if tally then
					tally.count += 1
				end
				-- A call with a colon must not take the expectation for the expected value.
				local first = if rawequal((...), self) then 2 else 1
				local ran, holds, claim, details = pcall(matcher, actual, select(first, ...))
				if not ran then
					error(`{name}: {format.thrown(holds)}`, 2)
				elseif type(holds) == "table" then
					-- Jest's `{ pass = false }` is truthy, and would hold for ever.
					error(`{name} must return whether it holds, not a table`, 2)
				elseif (not holds) == negated then
					return
				end
				local message = `expected {format.value(actual)} {if negated then "not " else ""}`
					.. (if type(claim) == "string" then claim else `to satisfy {name}`)
					.. (if type(details) == "string" then "\n" .. details else "")
				if not (soft and tally) then
					error(message, 2)
				end
				local source, line = debug.info(2, "sl")
				table.insert(tally.softFailures, `{source}:{line}: {message}`)
			end
		end
		return setmetatable({}, { __index = index }) :: any
	end

	local function tallyOfTest(): Tally
		return currentTally() or error("assertions can be counted only inside a test", 3)
	end

	local expect = setmetatable({
		soft = function(actual: any): Expectation
			return expectation(actual, true, false)
		end,
		assertions = function(count: number)
			tallyOfTest().exactly = count
		end,
		hasAssertions = function()
			tallyOfTest().atLeastOne = true
		end,
	}, {
		__call = function(_: any, actual: any): Expectation
			return expectation(actual, false, false)
		end,
	})

	local function addMatcher(name: string, matcher: builtIn.Matcher)
		if type(name) ~= "string" or type(matcher) ~= "function" then
			error("addMatcher needs a name and a function", 2)
		elseif matchers[name] or name == "never" or name == "toMatchGolden" then
			error(`{format.value(name)} is already a matcher`, 2)
		end
		matchers[name] = matcher
	end

	return expect, addMatcher
end

return { create = create }
