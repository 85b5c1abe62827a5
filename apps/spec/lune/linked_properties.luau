--!strict
-- In Studio some properties are two views of one value, such as SoundId and AudioContent. Lune
-- keeps each apart, and throws for the one that was never set. This brings them into step, so that
-- a spec can read either, and a golden misses no change to either.

local roblox: any = require("@lune/roblox")

type Convert = (value: any, instance: any) -> any
-- Goldens have `main`. With `toOther`, a spec may read `other` too.
type Link = { other: string, main: string, toMain: Convert, toOther: Convert?, saved: boolean? }

local function same(value: any): any
	return value
end

local function toContent(address: any): any
	if type(address) ~= "string" then
		-- From some XML, Lune reads an address as a Content already.
		return address
	end
	return if address == "" then roblox.Content.none else roblox.Content.fromUri(address)
end

local function toAddress(content: any): string
	return content.Uri or ""
end

local function savedAs(other: string, main: string, toMain: Convert?): Link
	return { other = other, main = main, toMain = toMain or same, saved = true }
end

local function assignedAs(other: string, main: string, toMain: Convert): Link
	return { other = other, main = main, toMain = toMain }
end

local POSITION = assignedAs("Position", "CFrame", function(position, instance)
	return instance.CFrame.Rotation + position
end)
local ORIENTATION = assignedAs("Orientation", "CFrame", function(degrees, instance)
	local x, y, z = math.rad(degrees.X), math.rad(degrees.Y), math.rad(degrees.Z)
	return roblox.CFrame.fromOrientation(x, y, z) + instance.CFrame.Position
end)
local FONT = assignedAs("Font", "FontFace", function(item)
	return roblox.Font.fromEnum(item)
end)
local BRICK_COLOR = assignedAs("BrickColor", "Color", function(brickColor)
	return brickColor.Color
end)

local LINKS: { [string]: { Link } } = {
	Attachment = { POSITION, ORIENTATION },
	BallSocketConstraint = { savedAs("MaxFrictionTorqueXml", "MaxFrictionTorque") },
	BasePart = { POSITION, ORIENTATION, BRICK_COLOR },
	CharacterMesh = {
		savedAs("OverlayTextureId", "OverlayTextureContent", function(id)
			return toContent(if id == 0 then "" else string.format("rbxassetid://%.0f", id))
		end),
	},
	DoubleConstrainedValue = { savedAs("value", "Value") },
	Humanoid = { savedAs("Health_XML", "Health") },
	IntConstrainedValue = { savedAs("value", "Value") },
	Sound = { savedAs("MaxDistance", "RollOffMaxDistance") },
	TextBox = { FONT },
	TextButton = { FONT },
	TextLabel = { FONT },
	TriangleMeshPart = { savedAs("FluidFidelityInternal", "FluidFidelity") },
	TrussPart = { savedAs("style", "Style") },
}

-- An address `X` or `XId` goes with `XContent`, apart from these.
local CONTENT_STEMS: { [string]: string } = {
	Asset = "Audio",
	Graphic = "Texture",
	SkyboxBk = "SkyboxBack",
	SkyboxDn = "SkyboxDown",
	SkyboxFt = "SkyboxFront",
	SkyboxLf = "SkyboxLeft",
	SkyboxRt = "SkyboxRight",
	SoundId = "Audio",
}

local database = roblox.getReflectionDatabase()
local linksByClass: { [string]: { Link } } = {}

local function linksOf(className: string?): { Link }
	if not className then
		return {}
	elseif linksByClass[className] then
		return linksByClass[className]
	end
	local class = database:GetClass(className)
	local links = table.clone(linksOf(class and class.Superclass))
	for _, link in ipairs(LINKS[className] or {}) do
		table.insert(links, link)
	end
	local properties = if class then class.Properties else {}
	for name, property in properties do
		local main = (CONTENT_STEMS[name] or name:gsub("I[dD]$", "")) .. "Content"
		if properties[main] and property.Datatype == "ContentId" then
			local link = savedAs(name, main, toContent)
			link.toOther = toAddress
			table.insert(links, link)
		end
	end
	linksByClass[className] = links
	return links
end

local function read(instance: any, name: string): any
	local ok, value = pcall(function()
		return instance[name]
	end)
	return if ok then value else nil
end

-- The last value of each `other`, by which an assignment to it is noticed.
local seen: { [Link]: { [any]: any } } = {}

local function follow(instance: any, link: Link)
	seen[link] = seen[link] or {}
	local other, last = read(instance, link.other), seen[link][instance]
	if other ~= nil and last == nil and read(instance, link.main) ~= nil then
		-- Lune's default for `other` must not replace a value that was set.
		last = read(roblox.Instance.new(instance.ClassName), link.other)
	end
	if other ~= nil and other ~= last then
		instance[link.main] = link.toMain(other, instance)
	elseif link.toOther then
		local main = read(instance, link.main)
		other = if main == nil then "" else link.toOther(main, instance)
		instance[link.other] = other
	end
	seen[link][instance] = other
end

-- `justLoaded` skips the properties that only a script can have set.
local function reconcile(root: any, justLoaded: boolean?)
	local instances = root:GetDescendants()
	table.insert(instances, root)
	for _, instance in instances do
		for _, link in linksOf(instance.ClassName) do
			if link.saved or not justLoaded then
				follow(instance, link)
			end
		end
	end
end

return { reconcile = reconcile }
