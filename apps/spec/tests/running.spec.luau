--# selene: allow(undefined_variable)

local function files(verdict)
	local names = {}
	for index, result in verdict.results do
		names[index] = result.file
	end
	return names
end

describe("discovery", function()
	local SOURCES = {
		["ServerScriptService/Tests/Deep/Door"] = "",
		["ServerScriptService/Main"] = "",
		["ReplicatedStorage/Shop.SPEC"] = "",
		["ReplicatedStorage/v1.0/Cart"] = "",
		["ReplicatedStorage/GoldendiffSpec/spec"] = "",
		["Workspace/unitTests"] = "",
	}

	it("goes by folder and by name, and leaves the kit out", function()
		expect(files(runSpecs(SOURCES))).toEqual({
			"ReplicatedStorage.Shop.SPEC",
			"ServerScriptService.Tests.Deep.Door",
			"Workspace.unitTests",
		})
	end)

	it.each({ "DoorSpec", "UITests", "door_test2", "SPECS", "TestDoor" })("runs $1", function(name)
		expect(#files(runSpecs({ ["Workspace/" .. name] = "" }))).toBe(1)
	end)

	it.each({ "Spectator", "Latest", "INSPECTOR", "doorspec" })(
		"runs $1 only if it uses the kit",
		function(name)
			local path = "Workspace/" .. name
			expect(runSpecs({ [path] = "-- Do it(!)\nreturn {}" }).specCount).toBe(0)
			expect(runSpecs({ [path] = "local x\n\tit('a', print)" }).specCount).toBe(1)
		end
	)

	it.each({
		"ReplicatedStorage.v1.0",
		"game.ReplicatedStorage.v1.0.Cart",
		'ReplicatedStorage["v1.0"]',
	})("takes the path $1", function(path)
		expect(files(runSpecs(SOURCES, { path = path }))).toEqual({ "ReplicatedStorage.v1.0.Cart" })
	end)

	it("refuses a path that names nothing", function()
		expect(function()
			runSpecs(SOURCES, { path = "Workspace.Nope" })
		end).toThrow("no instance at the path Workspace.Nope")
	end)
end)

describe("modules", function()
	it("run from their current source, afresh for each spec", function()
		local spec = [[
			local counter = require("./Counter")
			assert(counter == require(script.Parent.Counter) and counter.script.Name == "Counter")
			assert(_G.seen == nil and leaked == nil) _G.seen, leaked = true, true
			counter.value += 1 print(script.Name, counter.value)
		]]
		local place = placeOf({
			["Workspace/Counter"] = "return { value = 0, script = script }",
			["Workspace/a.spec"] = spec,
			["Workspace/b.spec"] = spec,
		})
		expect(runSpecs(place).log).toMatchObject({
			{ message = "a.spec 1" },
			{ message = "b.spec 1" },
		})
		place.Workspace.Counter.Source = "return { value = 10, script = script }"
		expect(runSpecs(place).log[1].message).toBe("a.spec 11")
	end)

	it.each({
		{ "require(script)", "requires itself" },
		{ "require(12345)", "cannot require 12345" },
		{ "require('@lune/fs')", "cannot require" },
		{ "local x =", "Workspace.spec:1:" },
		{ "error({ message = 'as a table' })", "as a table" },
		{ "error({ code = 4 })", "{code = 4}" },
		{ "error(setmetatable({}, { __tostring = function() return 'own' end }))", "own" },
		{ "return Instance.new('Part').Position", "Read CFrame.Position instead" },
		{ "it('t', print, { timeout = 1 })", "must be seconds above 0" },
		{ "beforeEach('name', print)", "beforeEach needs a function" },
		{ "it.each({ 1 }, 't', error)", "write each(cases)(name, function)" },
		{ "it.property('t', gen.booleans(), error)", "write it.property(generators...)" },
		{ "it.property(gen.booleans)('t', print)", "write it.property(generators...)" },
		{ "addMatcher({ toBeOdd = print })", "addMatcher needs a name" },
		{ "\nreturn game.Nope", "Workspace.spec:2: Nope is not a valid member" },
	})("explain $1", function(source, message)
		local verdict = runSpecs(source)
		expect(verdict).toMatchObject({ failed = 1, failures = { { kind = "load" } } })
		expect(verdict.failures[1].error).toContain(message)
	end)
end)

it.each({
	{ "return nil", 1, 0, 0 },
	{ "error('no')", 0, 1, 0 },
	{ "it('a', print) error('no')", 0, 1, 0 },
	{ "return { passed = 3, failed = 0 }", 3, 0, 0 },
	{ "return { passed = 3, failed = 2 }", 3, 2, 0 },
	{
		"return { successCount = 4, failureCount = 1, skippedCount = 2, errors = { 'x' } }",
		4,
		1,
		2,
	},
	{ "return { successCount = 4, failureCount = 0, errors = { 'x' } }", 4, 1, 0 },
	{ "return { passed = false }", 0, 1, 0 },
	{ "return { passed = 3, failed = { 'x' } }", 0, 1, 0 },
	{ "return { passed = 3, failed = -1 }", 0, 1, 0 },
	{ "return { passed = math.huge }", 0, 1, 0 },
	{ "return { failed = print }", 1, 0, 0 },
	{ "return function() it('a', print) it('b', error) end", 1, 1, 0 },
	{ "return strictTable({ helper = print })", 1, 0, 0 },
})("counts the spec: $1", function(source, passed, failed, skipped)
	expect(runSpecs(source)).toMatchObject({
		ok = failed == 0,
		passed = passed,
		failed = failed,
		skipped = skipped,
		total = passed + failed + skipped,
		specCount = 1,
	})
end)

it("reports TestEZ's errors", function()
	local verdict = runSpecs("return { successCount = 0, failureCount = 1, errors = { 'why' } }")
	expect(verdict.failures).toEqual({
		{ kind = "returned", file = "Workspace.spec", path = "", error = "1 failed\nwhy" },
	})
end)

it.each({ { {} }, { "it.skip('a', print)" }, { "return { passed = 0, failed = 0 }" } })(
	"fails an empty run unless that is allowed: $1",
	function(specs)
		expect(runSpecs(specs)).toMatchObject({ ok = false, failures = { { kind = "empty" } } })
		expect(runSpecs(specs, { passWithNoTests = true }).ok).toBe(true)
	end
)

describe("the warning gate", function()
	local SOURCE = "it('t', function() print('hello') warn('old API (v1)') end)"

	it("is open by default", function()
		expect(runSpecs(SOURCE).ok).toBe(true)
	end)

	it("fails the run, and names the test", function()
		expect(runSpecs(SOURCE, { strictWarnings = true, expectedWarnings = { "v2" } })).toMatchObject({
			ok = false,
			passed = 1,
			failures = {
				{ kind = "warning", path = "t", error = "unexpected warning: old API (v1)" },
			},
		})
	end)

	it("lets expected warnings through", function()
		expect(runSpecs(SOURCE, { strictWarnings = true, expectedWarnings = { "(v1)" } }).ok).toBe(
			true
		)
	end)

	it("hears the engine too", function()
		local stop = spy()
		local function listenToLog(listener)
			listener("warning", "Infinite yield possible")
			return stop
		end
		expect(runSpecs("", { strictWarnings = true }, { listenToLog = listenToLog }).ok).toBe(
			false
		)
		expect(stop).toHaveBeenCalledTimes(1)
	end)
end)

describe("the log", function()
	local SOURCE = "it('t', function() print(1, nil) warn('w') error('e', 0) end)"

	it("says where each entry came from", function()
		expect(runSpecs(SOURCE).log).toMatchObject({
			{ level = "print", message = "1 nil", file = "Workspace.spec", path = "t" },
			{ level = "warning", message = "w" },
			{ level = "error", message = "e" },
		})
	end)

	it("can be cut down to errors", function()
		expect(runSpecs(SOURCE, { errorsOnly = true }).log).toMatchObject({ { message = "e" } })
	end)

	it("says how much it left out", function()
		local log = runSpecs("for index = 1, 10005 do print(index) end error('e', 0)").log
		expect(log[10001].message).toBe("e")
		expect(log[10002].message).toBe("5 more log entries were left out")
	end)

	it("holds a printed table whole", function()
		expect(#runSpecs("print(table.create(500, 7))").log[1].message).toBe(1500)
	end)
end)

describe("under Lune", function()
	it("finds instances by their tag, and makes a Workspace for a model", function()
		local log = runSpecs({
			["ServerStorage/spec"] = [[
				print(game:FindService("Workspace"))
				for _, name in { "Pad", "Wall" } do
					local part = Instance.new("Part")
					part.Name, part.Parent = name, workspace
					part:AddTag(name)
				end
				print(game:GetService("CollectionService"):GetTagged("Pad"))
			]],
		}).log
		expect(log).toMatchObject({ { message = "nil" }, { message = "{Part Workspace.Pad}" } })
	end)

	it("can compare an instance that was destroyed", function()
		local part = Instance.new("Part")
		part:Destroy()
		expect(part).toBe(part)
	end)
end)
