--!strict
-- The built-in matchers. Each returns whether it holds, what it expects (words that follow
-- "expected VALUE" or "expected VALUE not"), and perhaps details of a mismatch. A matcher throws
-- when it is given the wrong kind of value, so that `.never` cannot pass by accident.

local equality = require("./equality")
local fixtures = require("./fixtures")
local format = require("./format")

export type Matcher = (actual: any, ...any) -> (boolean, ...string?)

local matchers: { [string]: Matcher } = {}

local function need(kind: string, value: any)
	if typeof(value) ~= kind then
		error(`needs a value of type {kind}, but got {format.value(value)}`, 0)
	end
end

function matchers.toBe(actual, expected)
	local holds = equality.same(actual, expected)
	local areTwoTables = not holds and type(actual) == "table" and type(expected) == "table"
	return holds,
		`to be {format.value(expected)}`,
		if areTwoTables then "they are two tables; toEqual compares what they hold" else nil
end

local function deepMatcher(verb: string, partial: boolean): Matcher
	return function(actual, expected)
		if partial then
			need("table", expected)
		end
		local found = equality.firstDifference(actual, expected, partial)
		local details = if found and found.path ~= "value"
			then `{found.path} is {format.value(found.actual)}, not {format.value(found.expected)}`
			else nil
		return found == nil, `{verb} {format.value(expected)}`, details
	end
end
matchers.toEqual = deepMatcher("to equal", false)
matchers.toMatchObject = deepMatcher("to match", true)

function matchers.toBeCloseTo(actual, expected, digits: number?)
	need("number", actual)
	need("number", expected)
	local margin = 10 ^ -(digits or 2) / 2
	return actual == expected or math.abs(actual - expected) < margin,
		`to be within {margin} of {expected}`
end

function matchers.toBeTruthy(actual)
	return not not actual, "to be truthy"
end

function matchers.toBeFalsy(actual)
	return not actual, "to be falsy"
end

function matchers.toBeNil(actual)
	return actual == nil, "to be nil"
end

function matchers.toBeDefined(actual)
	return actual ~= nil, "to be defined"
end

local function comparison(words: string, holds: (number, number) -> boolean): Matcher
	return function(actual, bound)
		need("number", actual)
		need("number", bound)
		return holds(actual, bound), `to be {words} {bound}`
	end
end
matchers.toBeGreaterThan = comparison("greater than", function(a, b)
	return a > b
end)
matchers.toBeGreaterThanOrEqual = comparison("at least", function(a, b)
	return a >= b
end)
matchers.toBeLessThan = comparison("less than", function(a, b)
	return a < b
end)
matchers.toBeLessThanOrEqual = comparison("at most", function(a, b)
	return a <= b
end)

function matchers.toContain(actual, item)
	local claim = `to contain {format.value(item)}`
	if type(actual) == "string" then
		need("string", item)
		return string.find(actual, item, 1, true) ~= nil, claim
	end
	need("table", actual)
	for _, value in pairs(actual) do
		if equality.same(value, item) then
			return true, claim
		end
	end
	return false, claim
end

function matchers.toThrow(actual, text: string?)
	need("function", actual)
	need("string", text or "")
	local claim = if text then `to throw {format.value(text)}` else "to throw"
	local returned, thrown = pcall(actual)
	if returned then
		return false, claim, "it returned"
	end
	local message = format.thrown(thrown)
	return text == nil or message:find(text, 1, true) ~= nil, claim, `it threw: {message}`
end

function matchers.toHaveAttribute(actual, name: string, expected)
	need("Instance", actual)
	local value = actual:GetAttribute(name)
	local claim = `to have the attribute {format.value(name)}`
	if expected == nil then
		return value ~= nil, claim
	end
	return equality.same(value, expected),
		`{claim} set to {format.value(expected)}`,
		`it is {format.value(value)}`
end

local function callsOf(actual: any): { fixtures.Call }
	return fixtures.callsOf(actual) or error(`needs a spy, but got {format.value(actual)}`, 0)
end

local function describeCalls(calls: { fixtures.Call }): string
	local last = if #calls > 0 then `, last with ({format.list(calls[#calls])})` else ""
	return `it was called {#calls} time(s){last}`
end

function matchers.toHaveBeenCalled(actual)
	local calls = callsOf(actual)
	return #calls > 0, "to have been called", describeCalls(calls)
end

function matchers.toHaveBeenCalledTimes(actual, count: number)
	need("number", count)
	local calls = callsOf(actual)
	return #calls == count, `to have been called {count} time(s)`, describeCalls(calls)
end

function matchers.toHaveBeenCalledWith(actual, ...)
	local calls, expected, found = callsOf(actual), table.pack(...), false
	for _, call in calls do
		found = found or equality.firstDifference(call, expected) == nil
	end
	return found, `to have been called with ({format.list(expected)})`, describeCalls(calls)
end

return matchers
