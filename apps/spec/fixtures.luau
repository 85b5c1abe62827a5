--!strict
-- Test doubles: spies and strict tables.

local format = require("./format")

export type Call = { n: number, [number]: any }
type Function = (...any) -> ...any

local callsBySpy: { [Function]: { Call } } = setmetatable({}, { __mode = "k" }) :: any

local fixtures = {}

-- A real function, so that it can go to `Connect` or `task.spawn`, and the list of its calls.
function fixtures.spy(implementation: Function?): (Function, { Call })
	local calls: { Call } = {}
	local function recorder(...: any): ...any
		table.insert(calls, table.pack(...))
		if implementation then
			return implementation(...)
		end
		return
	end
	callsBySpy[recorder] = calls
	return recorder, calls
end

-- Nil for anything but a spy.
function fixtures.callsOf(value: any): { Call }?
	return callsBySpy[value]
end

-- Replaces `owner[key]` with a spy, and hands `defer` the function that restores it.
function fixtures.spyOn(
	defer: (body: () -> (), timeout: number?) -> (),
	owner: any,
	key: any,
	replacement: Function?
): (Function, { Call })
	if type(owner) ~= "table" or table.isfrozen(owner) then
		error("spyOn needs a table that is not frozen", 3)
	elseif type(owner[key]) ~= "function" then
		error(`spyOn needs a function at {format.value(key)}`, 3)
	end
	-- An inherited method is restored by removing the spy, not by copying the method down.
	local own = rawget(owner, key)
	defer(function()
		rawset(owner, key, own)
	end)
	local recorder, calls = fixtures.spy(replacement or owner[key])
	rawset(owner, key, recorder)
	return recorder, calls
end

-- A copy of `fields` that throws when any other key is read or written.
function fixtures.strictTable<T>(fields: T & {}, name: string?): T
	local known = table.clone(fields :: any)
	local function check(key: any)
		if known[key] == nil then
			error(`{format.value(key)} is not a key of {name or "this strict table"}`, 3)
		end
	end
	return setmetatable(table.clone(known), {
		__index = function(_, key)
			check(key)
			return nil
		end,
		__newindex = function(self, key, value)
			check(key)
			rawset(self, key, value)
		end,
	}) :: any
end

return fixtures
