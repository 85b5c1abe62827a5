--# selene: allow(undefined_variable)
-- These check with `assert`, so that a broken matcher cannot vouch for itself.

local function failureOf(check)
	local passed, message = pcall(check)
	assert(not passed, "the check passed")
	return message
end

local function mentions(text, part)
	assert(text:find(part, 1, true), `{part} is not in: {text}`)
end

local part = Instance.new("Part")
part:SetAttribute("Speed", 40)
local unused, used = spy(), spy()
used(1, { a = 2 })
local function throws()
	error("boom")
end
local shared = {}

-- The matcher, then the value and arguments for which it holds, then those for which it does not.
describe.each({
	{ "toBe", { shared, shared }, { {}, {} } },
	{ "toBe", { math.sqrt(-1), math.sqrt(-1) }, { 1, "1" } },
	{ "toEqual", { { a = { 1 } }, { a = { 1 } } }, { { a = 1, b = 2 }, { a = 1 } } },
	{ "toEqual", { { Vector3.one }, { Vector3.new(1, 1, 1) } }, { { false }, {} } },
	{ "toMatchObject", { { a = 1, b = 2 }, { a = 1 } }, { { a = { 1, 2 } }, { a = { 1 } } } },
	{ "toMatchObject", { part, { Size = { X = 4 } } }, { part, { Anchored = true } } },
	{ "toBeCloseTo", { 0.1 + 0.2, 0.3 }, { 0.3, 0.301, 4 } },
	{ "toBeTruthy", { 0 }, { false } },
	{ "toBeFalsy", { false }, { "" } },
	{ "toBeNil", {}, { false } },
	{ "toBeDefined", { false }, {} },
	{ "toBeGreaterThan", { 2, 1 }, { 1, 1 } },
	{ "toBeGreaterThanOrEqual", { 1, 1 }, { 0, 1 } },
	{ "toBeLessThan", { 1, 2 }, { 1, 1 } },
	{ "toBeLessThanOrEqual", { 1, 1 }, { 2, 1 } },
	{ "toContain", { { 1, 2 }, 2 }, { { 1, 2 }, 3 } },
	{ "toContain", { "a.c", "." }, { "abc", "." } },
	{ "toThrow", { throws }, { function() end } },
	{ "toThrow", { throws, "boom" }, { throws, "bang" } },
	{ "toHaveAttribute", { part, "Speed" }, { part, "Mass" } },
	{ "toHaveAttribute", { part, "Speed", 40 }, { part, "Speed", 41 } },
	{ "toHaveBeenCalled", { used }, { unused } },
	{ "toHaveBeenCalledTimes", { used, 1 }, { used, 2 } },
	{ "toHaveBeenCalledWith", { used, 1, { a = 2 } }, { used, 1 } },
})("$1", function(name, holds, fails)
	it("passes and fails, and the other way round with never", function()
		expect(holds[1])[name](unpack(holds, 2))
		expect(fails[1]).never[name](unpack(fails, 2))
		mentions(
			failureOf(function()
				expect(fails[1])[name](unpack(fails, 2))
			end),
			"expected "
		)
		mentions(
			failureOf(function()
				expect(holds[1]).never[name](unpack(holds, 2))
			end),
			" not to "
		)
	end)
end)

it.each({
	{ "expect({a = {1, {b = 2}}}).toEqual({a = {1, {b = 3}}})", "value.a[2].b is 2, not 3" },
	{ "expect({a = 1, z = 1}).toEqual({a = 2, z = 2})", "value.a is 1, not 2" },
	{ "expect({['x y'] = 1}).toMatchObject({['x y'] = 2})", 'value["x y"] is 1, not 2' },
	{ "\nexpect(1).toBe(2)", "Workspace.spec:2: expected 1 to be 2" },
	{ "expect(1).never:toBe(1)", "expected 1 not to be 1" },
	{ "expect(1).toBee(1)", '"toBee" is not a matcher' },
	{ "expect('2').never.toBeGreaterThan(1)", 'needs a value of type number, but got "2"' },
	{ "expect(print).never.toHaveBeenCalled()", "needs a spy" },
	{ "expect('\\255\\27').toBeNil()", '"\\xFF\\x1B"' },
	{ "expect.assertions(2) expect(1).toBe(1)", "expected 2 assertion(s), but 1 ran" },
	{ "expect.hasAssertions()", "expected an assertion, but none ran" },
	{ "expect.soft(1).toBe(2) expect.soft(3).toBe(4)", "to be 2\nWorkspace.spec:1: expected 3" },
	{ "addMatcher('toBeOdd', function(n) return n % 2 == 1 end) expect(2).toBeOdd()", "toBeOdd" },
	{ "addMatcher('m', function() return { pass = false } end) expect(1).m()", "not a table" },
	{ "expect({}).toBe({})", "toEqual compares" },
	{ "addMatcher('toBe', print)", "already a matcher" },
	{ "local _ = strictTable({a = 1}, 'Config').b", '"b" is not a key of Config' },
	{ "strictTable({a = 1}).b = 2", '"b" is not a key' },
	{ "expect(game).toMatchGolden('x')", "needs the Studio plugin" },
})("fails with a clear message: $1", function(code, message)
	local verdict = runSpecs(`it('t', function() {code} end)`)
	assert(verdict.failed == 1 and not verdict.ok, "the test passed")
	mentions(verdict.failures[1].error, message)
end)

it("counts assertions, soft ones and added ones too", function()
	addMatcher("toBeEven", function(actual)
		return actual % 2 == 0, "to be even"
	end)
	expect.assertions(3)
	expect.hasAssertions()
	expect(2).toBeEven()
	expect(3).never.toBeEven()
	expect.soft(1).toBe(1)
end)

it("compares tables that hold themselves, and very deep ones", function()
	local function ring(value)
		local node = { value = value }
		node.next = node
		return node
	end
	local function chain()
		local node = {}
		for _ = 1, 20000 do
			node = { node }
		end
		return node
	end
	expect(ring(1)).toEqual(ring(1))
	expect(ring(1)).never.toEqual(ring(2))
	expect(chain()).toEqual(chain())
end)

it("lets a strict table's own keys change", function()
	local config = strictTable({ size = 1 })
	config.size = nil
	config.size = 2
	expect(config).toEqual({ size = 2 })
end)

describe("spyOn", function()
	local class = {}
	function class.double(number)
		return number * 2
	end
	local object = setmetatable({}, { __index = class })

	it.failing("calls through, in a test that then fails", function()
		local double = spyOn(object, "double")
		if object.double(4) == 8 then
			expect(double).never.toHaveBeenCalledWith(4)
		end
	end)

	it("was restored", function()
		assert(rawget(object, "double") == nil, "the spy is still there")
	end)

	it("can replace the function", function()
		local _, calls = spyOn(object, "double", math.abs)
		assert(object.double(-4) == 4 and calls[1][1] == -4, "the replacement did not run")
	end)
end)
