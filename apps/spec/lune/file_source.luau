--!strict
-- Reads Lune's instances, which hold just what their file did.

local roblox = require("@lune/roblox")

local terrain = require("../golden/terrain")
local writer = require("../golden/writer")

local function readProperty(instance: any, name: string): any
	if name == "MaterialColors" then
		return terrain.materialColors(instance, (roblox :: any).Enum.Material)
	end
	return instance[name]
end

local source: writer.Source = { readProperty = readProperty, computesPivots = false }

return source
