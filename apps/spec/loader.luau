--!strict
-- A `require` with its own cache, so that each module runs from its current source.

local format = require("./format")

export type Host = {
	game: Instance,
	task: { [string]: (...any) -> ...any },
	readSource: ((module: Instance) -> string)?,
}
type Entry = { loadingThread: thread?, value: any }

-- Follows Roblox's rules for a require by string.
local function resolve(root: Instance, from: Instance?, path: string): Instance?
	local names = path:split("/")
	local first = table.remove(names, 1)
	local parent = from and from.Parent
	local current = if first == "@game"
		then root
		elseif first == "@self" then from
		elseif first == "." then parent
		elseif first == ".." then parent and parent.Parent
		else nil
	for _, name in names do
		current = current
			and (if name == ".." then current.Parent else current:FindFirstChild(name))
	end
	return current
end

-- For a syntax error, Studio's `loadstring` returns the message and Lune's throws it.
local function compile(source: string, name: string): (((...any) -> ...any)?, string?)
	local ok, chunk, message = pcall(loadstring, source, "=" .. name)
	if ok then
		return chunk, message
	end
	return nil, format.thrown(chunk)
end

-- Each module sees `globals`, behind its own `script` and `require`.
local function create(host: Host, globals: { [string]: any })
	local loader = {}
	local cache: { [Instance]: Entry } = {}

	function loader.runSource(source: string, name: string, module: Instance?): ...any
		local chunk, syntaxError = compile(source, name)
		if not chunk then
			error(syntaxError, 0)
		end
		local environment = setmetatable({ script = module }, { __index = globals }) :: any
		function environment.require(target: any): any
			local found = if type(target) == "string"
				then resolve(host.game, module, target)
				else target
			if typeof(found) ~= "Instance" or not found:IsA("ModuleScript") then
				error(`cannot require {format.value(target)}: it is not a ModuleScript`, 2)
			end
			return loader.require(found)
		end
		setfenv(chunk, environment)
		return chunk()
	end

	function loader.require(module: Instance): any
		local entry = cache[module]
		while entry and entry.loadingThread and coroutine.status(entry.loadingThread) ~= "dead" do
			if entry.loadingThread == coroutine.running() then
				error(`{module:GetFullName()} requires itself, directly or through others`, 0)
			end
			host.task.wait()
			entry = cache[module]
		end
		if entry and not entry.loadingThread then
			return entry.value
		end
		cache[module] = { loadingThread = coroutine.running() }
		local source = if host.readSource then host.readSource(module) else (module :: any).Source
		local ok, value = pcall(loader.runSource, source, module:GetFullName(), module)
		cache[module] = if ok then { value = value } else nil :: any
		return if ok then value else error(value, 0)
	end

	return loader
end

return { create = create, compile = compile }
