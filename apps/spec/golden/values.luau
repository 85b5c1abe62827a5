--!strict
-- Names and values as docs/reference/golden-format.md spells them. The server reads this text back,
-- so it needs to be exact but not shortest.

local KEYWORDS: { [string]: boolean } = {}
for word in
	string.gmatch(
		"and break do else elseif end false for function if in local nil not or repeat return "
			.. "then true until while",
		"%a+"
	)
do
	KEYWORDS[word] = true
end

local ESCAPES: { [string]: string } = { ['"'] = '\\"', ["\\"] = "\\\\", ["\n"] = "\\n" }
for byte = 0, 255 do
	local character = string.char(byte)
	ESCAPES[character] = ESCAPES[character] or string.format("\\x%02X", byte)
end

local values = {}

-- Only ASCII goes out, so no step on the way to the server can change a string's bytes.
function values.quote(text: string): string
	return '"' .. text:gsub('[%c"\\\128-\255]', ESCAPES) .. '"'
end

-- A name that stands first: `Car`, or `["My Car"]`.
function values.name(name: string): string
	local isBare = name:match("^[%a_][%w_]*$") and not KEYWORDS[name]
	return if isBare then name else "[" .. values.quote(name) .. "]"
end

function values.childPath(parentPath: string?, name: string): string
	local step = values.name(name)
	return if parentPath and step == name then `{parentPath}.{step}` else (parentPath or "") .. step
end

-- C libraries disagree on how they print what is not finite.
local function number(value: number, pattern: string): string
	if value ~= value then
		return "nan"
	elseif math.abs(value) == math.huge then
		return if value > 0 then "inf" else "-inf"
	end
	return if value == 0 then "0" else string.format(pattern, value)
end

-- Nine digits identify a 32-bit float.
local function floats(...: number): string
	local items: { any } = { ... }
	for index, value in items do
		items[index] = number(value, "%.9g")
	end
	return table.concat(items, ", ")
end

local function integer(value: number): string
	-- The largest 64-bit integers round up to 2^63 on their way into Luau.
	return if value >= 2 ^ 63 then "9223372036854775807" else number(value, "%.0f")
end

local function flags(value: any, names: { string }): string
	local set = {}
	for _, name in names do
		if value[name] then
			table.insert(set, name)
		end
	end
	return table.concat(set, ", ")
end

local function keypoints(sequence: any, numbersOf: (any) -> ...number): string
	local items = {}
	for index, keypoint in sequence.Keypoints do
		items[index] = "{" .. floats(numbersOf(keypoint)) .. "}"
	end
	return table.concat(items, ", ")
end

-- What stands between the parentheses after a type's name.
local fields: { [string]: (any) -> string } = {}

function fields.Axes(v)
	return flags(v, { "X", "Y", "Z" })
end
function fields.BrickColor(v)
	return integer(v.Number)
end
function fields.CFrame(v)
	return floats(v:GetComponents())
end
function fields.ColorSequence(v)
	return keypoints(v, function(point)
		return point.Time, point.Value.R, point.Value.G, point.Value.B
	end)
end
function fields.Faces(v)
	return flags(v, { "Right", "Top", "Back", "Left", "Bottom", "Front" })
end
function fields.Font(v)
	return `{values.quote(v.Family)}, {v.Weight.Value}, {v.Style.Name}`
end
function fields.NumberRange(v)
	return floats(v.Min, v.Max)
end
function fields.NumberSequence(v)
	return keypoints(v, function(point)
		return point.Time, point.Value, point.Envelope
	end)
end
function fields.PhysicalProperties(v)
	local weights = floats(v.FrictionWeight, v.ElasticityWeight, v.AcousticAbsorption)
	return `{floats(v.Density, v.Friction, v.Elasticity)}, {weights}`
end
function fields.Ray(v)
	return `{fields.Vector3(v.Origin)}, {fields.Vector3(v.Direction)}`
end
function fields.Rect(v)
	return floats(v.Min.X, v.Min.Y, v.Max.X, v.Max.Y)
end
function fields.TweenInfo(v)
	local reverses = if v.Reverses then 1 else 0
	local easing = floats(v.EasingStyle.Value, v.EasingDirection.Value)
	return `{floats(v.Time, v.DelayTime)}, {integer(v.RepeatCount)}, {easing}, {reverses}`
end
function fields.UDim(v)
	return `{floats(v.Scale)}, {integer(v.Offset)}`
end
function fields.UDim2(v)
	return `{fields.UDim(v.X)}, {fields.UDim(v.Y)}`
end
function fields.Vector2(v)
	return floats(v.X, v.Y)
end
function fields.Vector3(v)
	return floats(v.X, v.Y, v.Z)
end
fields.Vector2int16, fields.Vector3int16 = fields.Vector2, fields.Vector3

-- `savedType` is the schema's word for a property, and nil for an attribute. Throws for a type
-- that has no spelling.
function values.spell(value: any, savedType: string?, reference: (Instance) -> string): string
	local kind = typeof(value)
	if kind == "boolean" then
		return tostring(value)
	elseif kind == "number" then
		return if savedType == "integer"
			then integer(value)
			else number(value, if savedType == "float" then "%.9g" else "%.17g")
	elseif kind == "string" then
		return values.quote(value)
	elseif kind == "EnumItem" then
		-- The item may be newer than the server's schema, which then needs the number.
		return `{tostring(value)}({value.Value})`
	elseif kind == "Color3" and savedType == "color3uint8" then
		local r, g, b = value.R * 255, value.G * 255, value.B * 255
		return `Color3({floats(math.round(r), math.round(g), math.round(b))})`
	elseif kind == "Color3" then
		return `Color3.new({floats(value.R, value.G, value.B)})`
	elseif kind == "Content" then
		local object = value.Object
		return if object then reference(object) else values.quote(value.Uri or "")
	elseif kind == "Instance" then
		-- Indexing an instance gives a child when the property does not exist.
		assert(savedType == "reference" or savedType == nil, "a child has this property's name")
		return reference(value)
	elseif kind == "InstanceHandle" then
		-- Studio wraps an attribute that refers to an instance.
		local target = value:Get()
		return if target then reference(target) else "nil"
	end
	local spellFields = fields[kind] or error(`a {kind} has no spelling`)
	return `{kind}({spellFields(value)})`
end

return values
