--!strict
-- The bytes in which a file saves the properties that a StyleRule sets. Scripts get them only as a
-- table, and the layout is that of attributes.

local function floats(...: number): string
	return string.pack("<" .. string.rep("f", select("#", ...)), ...)
end

local function keypoints(sequence: any, numbersOf: (any) -> ...number): string
	local bytes = string.pack("<I4", #sequence.Keypoints)
	for _, keypoint in sequence.Keypoints do
		bytes ..= floats(numbersOf(keypoint))
	end
	return bytes
end

-- Each gives the type's id, and then the value.
local encoders: { [string]: (any) -> string } = {}

function encoders.string(v)
	return string.pack("<Bs4", 0x02, v)
end
function encoders.boolean(v)
	return string.char(0x03, if v then 1 else 0)
end
function encoders.number(v)
	return string.pack("<Bd", 0x06, v)
end
function encoders.UDim(v)
	return string.pack("<Bfi4", 0x09, v.Scale, v.Offset)
end
function encoders.UDim2(v)
	return string.pack("<Bfi4fi4", 0x0A, v.X.Scale, v.X.Offset, v.Y.Scale, v.Y.Offset)
end
function encoders.BrickColor(v)
	return string.pack("<BI4", 0x0E, v.Number)
end
function encoders.Color3(v)
	return string.char(0x0F) .. floats(v.R, v.G, v.B)
end
function encoders.Vector2(v)
	return string.char(0x10) .. floats(v.X, v.Y)
end
function encoders.Vector3(v)
	return string.char(0x11) .. floats(v.X, v.Y, v.Z)
end
function encoders.EnumItem(v)
	return string.pack("<Bs4I4", 0x15, tostring(v):split(".")[2], v.Value)
end
function encoders.NumberSequence(v)
	return string.char(0x17)
		.. keypoints(v, function(point)
			return point.Envelope, point.Time, point.Value
		end)
end
function encoders.ColorSequence(v)
	return string.char(0x19)
		.. keypoints(v, function(point)
			return 0, point.Time, point.Value.R, point.Value.G, point.Value.B
		end)
end
function encoders.NumberRange(v)
	return string.char(0x1B) .. floats(v.Min, v.Max)
end
function encoders.Rect(v)
	return string.char(0x1C) .. floats(v.Min.X, v.Min.Y, v.Max.X, v.Max.Y)
end
function encoders.Font(v)
	return string.pack("<BI2Bs4s4", 0x21, v.Weight.Value, v.Style.Value, v.Family, "")
end

-- Throws for a type that has no encoder.
local function encode(properties: { [string]: any }): string
	local names = {}
	for name in properties do
		table.insert(names, name)
	end
	table.sort(names)
	local bytes = string.pack("<I4", #names)
	for _, name in names do
		local value = properties[name]
		local encoder = encoders[typeof(value)] or error(`a {typeof(value)} has no encoder`)
		bytes ..= string.pack("<s4", name) .. encoder(value)
	end
	return bytes
end

return { encode = encode }
