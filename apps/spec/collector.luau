--!strict
-- `describe`, `it` and the hooks: they build a spec's tree of tests and run nothing.

local format = require("./format")
local property = require("./property")

type Body = (...any) -> ...any
export type Hook = { body: Body, timeout: number? }
-- A test has a `body`, and a block has `children`.
export type Node = {
	names: { string },
	skip: boolean?,
	only: boolean?,
	failing: boolean?,
	body: Body?,
	timeout: number?,
	generators: { property.Generator }?,
	children: { Node },
	hooks: { [string]: { Hook } },
}
export type Declare = (name: string, body: Body, timeout: number?) -> ()
export type Declarer = typeof(setmetatable(
	{} :: {
		skip: Declarer,
		only: Declarer,
		failing: Declarer,
		each: (cases: { any }) -> Declare,
		property: (...property.Generator) -> Declare,
	},
	{} :: { __call: (self: any, name: string, body: Body, timeout: number?) -> () }
))
export type AddHook = (body: Body, timeout: number?) -> ()
export type Collector = {
	root: Node,
	describe: Declarer,
	it: Declarer,
	hook: (kind: string) -> AddHook,
	close: () -> (),
}

local function newNode(names: { string }, marks: { [string]: any }): Node
	local node: any = table.clone(marks)
	node.names, node.children = names, {}
	node.hooks = { beforeAll = {}, afterAll = {}, beforeEach = {}, afterEach = {} }
	return node
end

local function with(marks: { [string]: any }, key: string, value: any): { [string]: any }
	local copy = table.clone(marks)
	copy[key] = value
	return copy
end

-- An array is spread over the parameters; any other case is the only argument.
local function argumentsOf(case: any): { any }
	return if type(case) == "table" and table.maxn(case) > 0 then case else { case }
end

local function nameOfCase(template: string, case: any): string
	return (
		template:gsub("%$([%w_]+)", function(key: string): string
			local value
			if key:match("^%d+$") then
				value = argumentsOf(case)[tonumber(key) :: number]
			elseif type(case) == "table" and rawget(case, key) ~= nil then
				value = case[key]
			else
				return "$" .. key
			end
			return if type(value) == "string" then value else format.value(value)
		end)
	)
end

local function checkBody(name: string, body: any, timeout: any)
	if type(body) ~= "function" then
		error(`{name} needs a function, but got {format.value(body)}`, 0)
	elseif timeout ~= nil and not (type(timeout) == "number" and timeout > 0) then
		error(`the timeout of {name} must be seconds above 0, not {format.value(timeout)}`, 0)
	end
end

local function create(): Collector
	local root = newNode({}, {})
	local open: Node? = root

	local function openBlock(): Node
		return open or error("tests and hooks cannot be declared once the tests are running", 0)
	end

	local function declare(isTest: boolean, marks: any, name: string, body: Body, timeout: number?)
		local word = if isTest then "it" else "describe"
		if type(name) ~= "string" then
			error(`{word} needs a name and a function`, 3)
		end
		checkBody(`{word}({format.value(name)})`, body, timeout)
		local parent = openBlock()
		local node = newNode(table.clone(parent.names), marks)
		table.insert(node.names, name)
		table.insert(parent.children, node)
		node.timeout = timeout or parent.timeout
		if isTest then
			node.body = body
		else
			open = node
			body()
			open = parent
		end
	end

	local function declarer(isTest: boolean, marks: { [string]: any }): Declarer
		-- A misplaced name or body must throw: a spec that declares nothing counts as a pass.
		local function each(cases: { any }, ...: any): Declare
			if type(cases) ~= "table" or select("#", ...) > 0 then
				error("write each(cases)(name, function), with an array of cases", 2)
			elseif #cases == 0 then
				error("each needs at least one case", 2)
			end
			return function(template, body, timeout)
				checkBody("each", body, timeout)
				for _, case in ipairs(cases) do
					local arguments = argumentsOf(case)
					declare(isTest, marks, nameOfCase(template, case), function()
						body(table.unpack(arguments, 1, table.maxn(arguments)))
					end, timeout)
				end
			end
		end
		local function forAll(...: property.Generator): Declarer
			for index = 1, math.max(select("#", ...), 1) do
				local generator: any = ({ ... })[index]
				if type(generator) ~= "table" or type(generator.at) ~= "function" then
					error(
						"write it.property(generators...)(name, function), as in gen.integers()",
						2
					)
				end
			end
			return declarer(isTest, with(marks, "generators", { ... }))
		end
		return setmetatable({}, {
			__call = function(_, name: string, body: Body, timeout: number?)
				declare(isTest, marks, name, body, timeout)
			end,
			__index = function(_, key: string): any
				if key == "skip" or key == "only" or (isTest and key == "failing") then
					return declarer(isTest, with(marks, key, true))
				elseif key == "each" then
					return each
				elseif isTest and key == "property" then
					return forAll
				end
				error(`{if isTest then "it" else "describe"} has no {format.value(key)}`, 2)
			end,
		}) :: any
	end

	return {
		root = root,
		describe = declarer(false, {}),
		it = declarer(true, {}),
		hook = function(kind)
			return function(body, timeout)
				checkBody(kind, body, timeout)
				local block = openBlock()
				table.insert(block.hooks[kind], { body = body, timeout = timeout or block.timeout })
			end
		end,
		close = function()
			open = nil
		end,
	}
end

return { create = create, checkBody = checkBody }
