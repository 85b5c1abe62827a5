--# selene: allow(undefined_variable)

local function printed(verdict)
	local words = {}
	for _, entry in verdict.log do
		if entry.level == "print" then
			table.insert(words, entry.message)
		end
	end
	return table.concat(words, " ")
end

local function statuses(verdict)
	local words = {}
	for index, result in verdict.results do
		words[index] = `{result.path}={result.status}`
	end
	return table.concat(words, " ")
end

local SAY = "local function say(word) return function() print(word) end end\n"

describe("hooks", function()
	it("run in Jest's order", function()
		local verdict = runSpecs(SAY .. [[
			it("a", say("a"))
			beforeAll(say("all")) afterAll(say("/all"))
			beforeEach(say("each")) afterEach(say("/each"))
			describe("inner", function()
				print("declare")
				beforeAll(say("all2")) afterAll(say("/all2"))
				beforeEach(say("each2")) afterEach(say("/each2")) afterEach(say("/each3"))
				it("b", function() onTestFinished(say("f1")) onTestFinished(say("f2")) print("b") end)
			end)
			describe("unused", function() beforeAll(say("never")) it.skip("c", say("c")) end)
		]])
		expect(printed(verdict)).toBe(
			"declare all each a /each all2 each each2 b /each2 /each3 /each f2 f1 /all2 /all"
		)
	end)

	it("clean up after a failure, a timeout and a failed clean-up", function()
		local verdict = runSpecs(SAY .. [[
			afterEach(function() error("dirty") end) afterEach(say("/each")) afterAll(say("/all"))
			it("a", function() onTestFinished(say("f")) error("boom") end)
			it("b", function() onTestFinished(say("f")) coroutine.yield() end, 0.01)
		]])
		expect(printed(verdict)).toBe("/each f /each f /all")
		expect(verdict.failures[1].error).toBe(
			"Workspace.spec:3: boom\nafterEach: Workspace.spec:2: dirty"
		)
	end)

	it.each({ "beforeAll", "beforeEach" })("fail their tests when $1 fails", function(hook)
		local verdict = runSpecs(SAY .. hook .. [[(error) afterAll(say("/all"))
			it("a", say("a")) describe("d", function() it("b", say("b")) end)
		]])
		expect(statuses(verdict)).toBe("a=failed d > b=failed")
		expect(printed(verdict)).toBe("/all")
		expect(verdict.failures[1].kind).toBe("hook")
	end)

	it("fail the run when afterAll fails", function()
		local verdict = runSpecs("afterAll(error) it('a', print)")
		expect(verdict).toMatchObject({ ok = false, passed = 1, failed = 1 })
	end)
end)

describe("timeouts", function()
	it.each({
		"it('t', function() task.wait(100) end, 0.02)",
		"it('t', function() local stop = os.clock() + 0.05 repeat until os.clock() > stop end, 0.02)",
		"describe('d', function() beforeEach(coroutine.yield, 0.02) it('t', print) end)",
		"describe('d', function() it('t', coroutine.yield) end, 0.02)",
		"it.failing('t', coroutine.yield, 0.02)",
	})("fail $1", function(source)
		local verdict = runSpecs(source .. " it('next', print)")
		expect(verdict).toMatchObject({ passed = 1, failures = { { kind = "timeout" } } })
		expect(verdict.failures[1].error).toContain("timed out after 0.02 s")
	end)

	it("cover a spec's top level, and default to five seconds", function()
		local limits = {}
		local function watchdog(_, limit)
			table.insert(limits, limit)
			return false
		end
		runSpecs("it('t', print)", {}, { watchdog = watchdog })
		expect(limits).toEqual({ 5, 5 })
		expect(runSpecs("coroutine.yield()", { timeout = 0.02 }).failures[1].kind).toBe("timeout")
	end)

	it("end the test that overran", function()
		local verdict = runSpecs([[
			it("slow", function() task.wait(0.2) print("late") end, 0.001)
			it("waits", function() task.wait(0.3) print("done") end)
		]])
		expect(printed(verdict)).toBe("done")
	end)
end)

describe("threads", function()
	it("fail the test that started them", function()
		local verdict = runSpecs([[
			it("t", function() task.delay(0, function() expect(1).toBe(2) end) task.wait(100) end)
		]])
		expect(verdict.failures).toMatchObject({ { kind = "test", path = "t" } })
	end)

	it("fail the run if their test is over", function()
		local verdict = runSpecs([[
			it("a", function() task.defer(error, "late") end) it("b", function() task.wait(0.05) end)
		]])
		expect(verdict).toMatchObject({ ok = false, passed = 2, failures = { { kind = "thread" } } })
	end)

	it.each({
		"task.defer(error)",
		"spawn(error)",
		"task.spawn(coroutine.create(function() error('x') end))",
		[[local woke
		coroutine.wrap(function() task.wait() woke = true error('x') end)()
		repeat task.wait() until woke]],
	})("fail the run from the last test's $1", function(code)
		local verdict = runSpecs(`it("a", function() {code} end)`)
		expect(verdict.ok).toBe(false)
	end)

	it("leave an error to whoever resumed the coroutine", function()
		local thread = coroutine.create(function(first)
			error(`sum {first + coroutine.yield(first)}`)
		end)
		expect({ coroutine.resume(thread, 1) }).toEqual({ true, 1 })
		local ok, thrown = coroutine.resume(thread, 2)
		expect(ok).toBe(false)
		expect(thrown).toContain("sum 3")
	end)
end)

describe("selection", function()
	local FOCUSED = [[
		it("a", print) it.only("b", print)
		describe.only("d", function() it("c", print) it.skip("e", print) end)
		describe.skip("s", function() it.only("f", print) end)
	]]

	it("follows only and skip", function()
		expect(statuses(runSpecs(FOCUSED))).toBe(
			"a=skipped b=passed d > c=passed d > e=skipped s > f=skipped"
		)
	end)

	it("can forbid only", function()
		local verdict = runSpecs(FOCUSED, { forbidOnly = true })
		expect(verdict).toMatchObject({ ok = false, failures = { { kind = "only" } } })
	end)

	it("filters by plain text in the full name", function()
		local source = "describe('a.b', function() it('c', print) end) it('axb > c', print)"
		local verdict = runSpecs(source, { filter = "spec > a.b > c" })
		expect(statuses(verdict)).toBe("a.b > c=passed axb > c=skipped")
	end)

	it("halts on request", function()
		local verdict = runSpecs("it('a', error) it('b', print)", { haltOnFailure = true })
		expect(statuses(verdict)).toBe("a=failed b=skipped")
	end)

	it("inverts it.failing", function()
		local verdict = runSpecs("it.failing('a', error) it.failing('b', print)")
		expect(statuses(verdict)).toBe("a=passed b=failed")
	end)

	it("names each case", function()
		local verdict = runSpecs([[
			it.each({ { 1, "x" }, { 2, { 3 } } })("$1-$2", print)
			it.each({ { size = 5 } })("$size $other", function(case) print(case.size) end)
			it.skip.each({ "100%" })("$1", print)
		]])
		expect(statuses(verdict)).toBe("1-x=passed 2-{3}=passed 5 $other=passed 100%=skipped")
		expect(printed(verdict)).toBe("1 x 2 {3} 5")
	end)

	it("refuses a test inside a test", function()
		local verdict = runSpecs("it('a', function() it('b', print) end)")
		expect(verdict.failures[1].error).toContain("cannot be declared")
	end)
end)
