--!strict
-- Turns values and errors into text for messages.

local MAX_DEPTH = 3
local MAX_TABLE_SIZE = 80
local MAX_STRING_SIZE = 200

local format = {}

local function escapeByte(character: string): string
	return string.format("\\x%02X", string.byte(character))
end

-- Escapes control characters and invalid UTF-8, so that JSON, a terminal and a label accept it.
function format.printable(text: string): string
	local pieces, start = {}, 1
	while true do
		local _, invalid = utf8.len(text, start)
		if not invalid then
			break
		end
		table.insert(pieces, text:sub(start, invalid - 1) .. escapeByte(text:sub(invalid, invalid)))
		start = invalid + 1
	end
	table.insert(pieces, text:sub(start))
	local escaped = table.concat(pieces):gsub("[%z\1-\8\11-\31\127]", escapeByte)
	return (
		escaped:gsub("\194[\128-\159]", function(control)
			return string.format("\\u{%X}", utf8.codepoint(control))
		end)
	)
end

-- The step that leads to `key` in a path such as `.wheels[2]`.
function format.key(key: any): string
	if type(key) == "string" and string.match(key, "^[%a_][%w_]*$") then
		return "." .. key
	end
	return `[{format.value(key)}]`
end

-- Numbers first, then the rest by their text.
function format.sortedKeys(container: { [any]: any }): { any }
	local keys = {}
	for key in pairs(container) do
		table.insert(keys, key)
	end
	table.sort(keys, function(a: any, b: any): boolean
		if type(a) == "number" or type(b) == "number" then
			return type(a) == "number" and (type(b) ~= "number" or a < b)
		end
		return tostring(a) < tostring(b)
	end)
	return keys
end

local function describeTable(container: { [any]: any }, depth: number, maxSize: number): string
	if depth >= MAX_DEPTH then
		return "{...}"
	end
	local keys, items, size = format.sortedKeys(container), {}, 0
	for position, key in keys do
		if size > maxSize then
			table.insert(items, `... {#keys - #items} more`)
			break
		end
		local label = if key == position then "" else format.key(key):gsub("^%.", "") .. " = "
		table.insert(items, label .. format.value(container[key], depth + 1, maxSize))
		size += #items[position] + 2
	end
	return "{" .. table.concat(items, ", ") .. "}"
end

function format.value(value: any, depth: number?, maxTableSize: number?): string
	local kind = typeof(value)
	if kind == "string" then
		local quoted = string.format("%q", value:sub(1, MAX_STRING_SIZE)):gsub("\n", "n")
		local rest = if #value > MAX_STRING_SIZE then `... ({#value} bytes)` else ""
		return format.printable(quoted) .. rest
	elseif kind == "table" then
		return describeTable(value, depth or 0, maxTableSize or MAX_TABLE_SIZE)
	elseif kind == "Instance" then
		-- Lune refuses to name an instance that was destroyed.
		local ok, name = pcall(function()
			return value:GetFullName()
		end)
		return `{value.ClassName} {if ok then name else "(destroyed)"}`
	elseif kind == "function" or kind == "thread" then
		return `a {kind}`
	elseif kind == "nil" or kind == "boolean" or kind == "number" or kind == "EnumItem" then
		return tostring(value)
	end
	return `{kind}({tostring(value)})`
end

-- The items of a `table.pack`, with commas between them.
function format.list(values: { n: number, [number]: any }): string
	local items = {}
	for index = 1, values.n do
		items[index] = format.value(values[index])
	end
	return table.concat(items, ", ")
end

-- Lune throws userdata, whose text has no line but ends with a trace. There, the names of Lune's own
-- code start with `[` or `__`, and those of the kit's files have a slash.
local function describeLuneError(text: string): string
	local place = text:match("\n\t([^%[_/\n][^/\n]-:%d+): in ")
	local message = text:gsub("^runtime error: ", ""):gsub("\nstack traceback:.*", "")
	local property = message:match("^Failed to get property '(.-)' %- missing default value")
	if property then
		local advice = if property == "Position" then " Read CFrame.Position instead." else ""
		message = `under Lune an instance has only its saved properties, and no {property}.{advice}`
	end
	return if place then `{place}: {message}` else message
end

-- The text of anything that was thrown.
function format.thrown(thrown: any): string
	if type(thrown) == "string" then
		return thrown
	elseif type(thrown) == "table" then
		local message, metatable = rawget(thrown, "message"), getmetatable(thrown)
		if type(message) ~= "string" and type(metatable) == "table" and metatable.__tostring then
			message = select(2, pcall(tostring, thrown))
		end
		return if type(message) == "string" then message else format.value(thrown)
	end
	return describeLuneError(tostring(thrown))
end

return format
