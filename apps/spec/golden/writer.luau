--!strict
-- Writes the golden text of live instances, from what a script can read of them.

local values = require("./values")

-- For each class, its properties as {name, type, default's text}. It comes from the server.
export type Schema = { [string]: { { string } } }

local INSTANCES_BETWEEN_PAUSES = 1000

local function readProperty(instance: any, name: string): any
	if name == "Scale" and instance:IsA("Model") then
		-- Studio has only the method, and Lune only the property.
		local ok, scale = pcall(function()
			return instance:GetScale()
		end)
		if ok then
			return scale
		end
	end
	return instance[name]
end

-- Lune throws for a property that the file does not hold, and for an enum item that it does not
-- know. Both are answers, and taking them for unreadable would hide a change.
local function recover(thrown: string): (boolean, string?)
	local enum, number = thrown:match("(Enum%.[%w_]+) does not contain numeric value (%d+)")
	if enum then
		return true, `{enum}({number})`
	end
	return thrown:find("missing default value") ~= nil, nil
end

-- The instances in pre-order, their paths, and how a reference names each of them.
local function survey(
	roots: { Instance }
): ({ Instance }, { [Instance]: string }, (Instance) -> string)
	local order, pending = {}, {}
	local paths: { [Instance]: string }, ordinals: { [Instance]: number } = {}, {}
	local pathCounts: { [string]: number } = {}
	local function push(instances: { Instance }, parentPath: string?)
		for index = #instances, 1, -1 do
			paths[instances[index]] = values.childPath(parentPath, instances[index].Name)
			table.insert(pending, instances[index])
		end
	end
	push(roots, nil)
	while #pending > 0 do
		local instance = table.remove(pending) :: Instance
		local path = paths[instance]
		table.insert(order, instance)
		pathCounts[path] = (pathCounts[path] or 0) + 1
		ordinals[instance] = pathCounts[path]
		push(instance:GetChildren(), path)
	end
	return order,
		paths,
		function(target)
			local path = paths[target]
			if not path then
				return values.quote(`(outside) {target:GetFullName()}`)
			end
			return if pathCounts[path] > 1 then `-> {path} #{ordinals[target]}` else `-> {path}`
		end
end

local function className(instance: Instance): string
	local name = instance.ClassName
	return if values.name(name) == name then name else (values.quote(name):gsub(" ", "\\x20"))
end

-- A property that no instance of its class would give is named in an `ignore` option of the first
-- line, so that the comparison leaves it out and counts it. `pause` lets a long job yield.
local function write(roots: { Instance }, schema: Schema, pause: (() -> ())?): string
	local order, paths, reference = survey(roots)
	local lines = { "" }
	local wasRead: { [string]: { [string]: boolean } } = {}

	local function spellProperty(instance: Instance, property: { string }): string?
		local value = readProperty(instance, property[1])
		return if value == nil then nil else values.spell(value, property[2], reference)
	end

	for position, instance in order do
		if pause and position % INSTANCES_BETWEEN_PAUSES == 0 then
			pause()
		end
		local read = wasRead[instance.ClassName] or {}
		wasRead[instance.ClassName] = read
		table.insert(lines, `\n{className(instance)} {paths[instance]}`)

		for _, property in schema[instance.ClassName] or schema.Instance do
			local name = property[1]
			local ok, text = pcall(spellProperty, instance, property)
			if not ok then
				ok, text = recover(tostring(text))
			end
			if ok and text and text ~= property[3] then
				table.insert(lines, `  {values.name(name)}: {text}`)
			end
			read[name] = read[name] or ok
		end

		local tags = instance:GetTags()
		if #tags > 0 then
			for index, tag in tags do
				tags[index] = values.quote(tag)
			end
			table.insert(lines, "  Tags: {" .. table.concat(tags, ", ") .. "}")
		end

		for name, value in instance:GetAttributes() do
			local ok, text = pcall(values.spell, value, nil, reference)
			if ok then
				table.insert(lines, `  @{values.name(name)}: {text}`)
			end
			read["@" .. name] = read["@" .. name] or ok
		end
	end

	local ignored = {}
	for class, read in wasRead do
		for name, ok in read do
			if not ok then
				table.insert(ignored, " ignore=" .. values.quote(`{class}.{name}`))
			end
		end
	end
	table.sort(ignored)
	lines[1] = "#goldendiff 1 scriptable" .. table.concat(ignored)
	return table.concat(lines, "\n") .. "\n"
end

return { write = write }
