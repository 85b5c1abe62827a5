--!strict
-- Reads from Studio's live instances what a file would hold of them.

local styleRule = require("./style_rule")
local terrain = require("../spec/golden/terrain")
local writer = require("../spec/golden/writer")

-- The services that hold a game. Studio has about a hundred more, which hold its own windows and
-- state, or which a plugin may not read.
local SERVICES = {
	"Chat",
	"Lighting",
	"LocalizationService",
	"MaterialService",
	"Players",
	"ReplicatedFirst",
	"ReplicatedStorage",
	"ServerScriptService",
	"ServerStorage",
	"SoundService",
	"StarterGui",
	"StarterPack",
	"StarterPlayer",
	"Teams",
	"TestService",
	"TextChatService",
	"Workspace",
}

local function readProperty(instance: any, name: string): any
	if name == "Scale" and instance:IsA("Model") then
		return instance:GetScale()
	elseif name == "WorldPivotData" then
		assert(not instance:IsA("Workspace"), "a workspace with no pivot looks like one with it")
		-- A primary part gives the model its own pivot, and hides the saved one.
		return if instance.PrimaryPart then nil else instance:GetPivot()
	elseif name == "MaterialColors" then
		return terrain.materialColors(instance, Enum.Material)
	elseif name == "Contents" and instance:IsA("LocalizationTable") then
		return instance:GetContents()
	elseif name == "Properties" and instance:IsA("StyleRule") then
		return styleRule.encode(instance:GetProperties())
	end
	assert(name ~= "ClockTime", "Studio saves the time as TimeOfDay")
	return instance[name]
end

local function isSaved(instance: Instance): boolean
	-- Even a look at one of Studio's own instances throws.
	local ok, isArchivable = pcall(function()
		return instance.Archivable
	end)
	return ok and isArchivable
end

local source: writer.Source = {
	readProperty = readProperty,
	computesPivots = true,
	livePlace = { services = SERVICES, isSaved = isSaved },
}

return source
