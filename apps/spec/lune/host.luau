--!strict
-- What the runner needs from Lune: a `game`, Roblox's globals, and a scheduler.

local roblox = require("@lune/roblox")
local task = require("@lune/task")

local linkedProperties = require("./linked_properties")

roblox.implementMethod("Instance", "WaitForChild", function(self: any, name: string, limit: number?)
	local deadline = os.clock() + (limit or math.huge)
	while not self:FindFirstChild(name) and os.clock() < deadline do
		task.wait()
	end
	return self:FindFirstChild(name)
end)

roblox.implementMethod("CollectionService", "GetTagged", function(self: any, tag: string)
	local tagged = {}
	for _, instance in self.Parent:GetDescendants() do
		if instance:HasTag(tag) then
			table.insert(tagged, instance)
		end
	end
	return tagged
end)

local CLOCK_START = os.time() - os.clock()

local function create(root: any)
	linkedProperties.reconcile(root, true)
	local builtIn = getfenv()
	local globals: { [string]: any } = setmetatable({
		tick = function(): number
			return CLOCK_START + os.clock()
		end,
	}, {
		-- A model has no Workspace, and gets one only if a spec asks for it.
		__index = function(_, name: string): any
			return if name == "workspace" then root:GetService("Workspace") else builtIn[name]
		end,
	}) :: any
	for name, value in roblox :: any do
		-- The types and Enum. The rest of the library reaches the user's computer.
		if name:match("^%u") then
			globals[name] = value
		end
	end
	return { game = root, task = task, globals = globals }
end

return { create = create }
