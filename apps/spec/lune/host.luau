--!strict
-- What the runner needs from Lune: a `game`, Roblox's globals, and a scheduler.

local roblox = require("@lune/roblox")
local task = require("@lune/task")

roblox.implementMethod("Instance", "WaitForChild", function(self: any, name: string, limit: number?)
	local deadline = os.clock() + (limit or math.huge)
	while not self:FindFirstChild(name) and os.clock() < deadline do
		task.wait()
	end
	return self:FindFirstChild(name)
end)

local function create(root: any)
	local globals: { [string]: any } = setmetatable({
		workspace = root:FindService("Workspace"),
		wait = task.wait,
		tick = os.time,
	}, { __index = getfenv() }) :: any
	for name, value in roblox :: any do
		-- The types and Enum. The rest of the library reaches the user's computer.
		if name:match("^%u") then
			globals[name] = value
		end
	end
	return { game = root, task = task, globals = globals }
end

return { create = create }
